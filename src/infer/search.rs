//! Finds the cheapest shape that fits some examples, by growing the cheapest unfinished one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::cost::{Cost, RARE, UNUSUAL, when};
use super::example::Example;
use super::gap::{Attempt, Gap, Move};
use super::outline::Outline;
use super::shape::{Part, Shape};
use super::strain;
use super::traversal::{Halt, Traversal};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::statement::Facts;
use crate::text::{excerpt, printable_line};

/// About twelve lines of spec.
const DEAREST: Cost = 18.0 * RARE;
/// A shape this much dearer than the cheapest may still suit the values better.
const RIVALRY: Cost = RARE + UNUSUAL;
/// A shape is dropped when one this much cheaper has read as far.
const HOPELESS: Cost = 5.0 * RARE;
/// Shapes that have read the same lines differ only in their names, so a few will do.
const MOST_ALIKE: usize = 6;
/// Large examples leave no doubt, so only those of up to so many bytes have rival shapes.
const SMALL: usize = 10_000;
// These bound the time and the memory of one attempt.
const MOST_RIVALS: usize = 40;
const MOST_SHAPES: usize = 8000;
/// A statement leads straight to the shape, or else is of little help.
const MOST_SHAPES_AS_TOLD: usize = 1000;
const MOST_LINES_READ: usize = 50_000_000;

/// The most lines that a shape has read, and the example and the line at which it had to stop.
type Furthest = (usize, usize, usize);

/// An error names the first line that could not be explained.
pub fn cheapest(examples: &[Example], facts: &Facts) -> Result<Shape> {
    // A format of many sections can use up `MOST_SHAPES`, so a second attempt drops shapes sooner.
    // Lines without a count explain nearly anything, so they are the last resort.
    let (none, mut furthest) = (Facts::default(), (0, 0, 0));
    let told = [HOPELESS, RARE].map(|it| (Outline(facts), it, facts.is_open_ended));
    let told = told.into_iter().filter(|_| !facts.mentions.is_empty());
    let untold = [(HOPELESS, false), (2.0 * RARE, false), (HOPELESS, true)];
    for attempt in told.chain(untold.map(|it| (Outline(&none), it.0, it.1))) {
        if let Some(shape) = grow(examples, attempt, &mut furthest)? {
            return Ok(shape);
        }
    }
    Err(unexplained(&examples[furthest.1], furthest.2))
}

/// Of the shapes that fit and cost about the least, the one that suits the values best.
fn grow(examples: &[Example], attempt: Attempt, furthest: &mut Furthest) -> Result<Option<Shape>> {
    let (Outline(facts), hopeless, _) = attempt;
    let rivalry = when(examples.iter().all(|it| it.size() <= SMALL), RIVALRY);
    let (mut fitting, mut dearest) = (Vec::new(), DEAREST);
    // Each is a shape, its gap, and what is to fill that. The bits of a cost sort as it does.
    let mut offers = vec![(Rc::new(Shape::default()), 0, Move::default())];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    // The cost at which each new record of lines read was set.
    let (mut records, mut alike, mut work) = (Vec::new(), HashMap::new(), 0);
    let is_told = !facts.mentions.is_empty();
    for _ in 0..[MOST_SHAPES, MOST_SHAPES_AS_TOLD][usize::from(is_told)] {
        interrupt::check()?;
        let Some(Reverse((bits, index))) = queue.pop() else {
            break;
        };
        let (parent, at, Move(_, parts, mentions)) = &offers[index];
        let cost = Cost::from_bits(bits);
        if cost > dearest || work > MOST_LINES_READ || fitting.len() == MOST_RIVALS {
            break;
        }
        let place = |shape: Shape, (at, part): (usize, &Part)| shape.with(at, part.clone());
        let mut shape = (*at..).zip(parts).fold(Shape::clone(parent), place);
        shape.mentions.extend(mentions);
        let shape = Rc::new(shape);
        let read = |example| Traversal::new(&shape, example, &mut ());
        let traversals: Vec<Traversal> = examples.iter().map(read).collect();
        let places: Vec<usize> = traversals.iter().map(|it| it.at).collect();
        let lines_read = places.iter().sum();
        work += lines_read;

        let misfit = traversals.iter().position(|it| it.halt == Halt::Misfit);
        let is_closed = shape.enclosing(shape.parts.len()).is_empty();
        match misfit.or_else(|| traversals.iter().position(|it| !it.fits(&shape))) {
            None if is_closed && !shape.parts.contains(&Part::Unseen) => {
                let cost = cost + Outline(facts).left_over(&shape);
                dearest = dearest.min(cost + rivalry);
                let strain = (rivalry > 0.0).then(|| strain::of(&shape, examples, &facts.mentions));
                fitting.push((cost + strain.unwrap_or(0.0), Shape::clone(&shape)));
                continue;
            }
            Some(it) if lines_read > furthest.0 => *furthest = (lines_read, it, places[it]),
            _ => {}
        }
        let is_outdone = |it: &(Cost, usize)| it.0 + hopeless < cost && it.1 >= lines_read;
        if misfit.is_some() || records.iter().any(is_outdone) {
            continue;
        }
        let Some(gap) = Gap::first(&shape, &traversals, attempt) else {
            continue;
        };
        if is_closed && gap.at == shape.parts.len() {
            if records.last().is_none_or(|&(_, lines)| lines < lines_read) {
                records.push((cost, lines_read));
            }
            let seen = alike.entry(places).or_insert(0);
            *seen += 1;
            if *seen > MOST_ALIKE {
                continue;
            }
        }
        for filling in gap.moves().into_iter().filter(|it| cost + it.0 <= dearest) {
            queue.push(Reverse(((cost + filling.0).to_bits(), offers.len())));
            offers.push((Rc::clone(&shape), gap.at, filling));
        }
    }
    let best = fitting.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    Ok(best.map(|it| it.1))
}

fn unexplained(example: &Example, index: usize) -> Error {
    let what = match example.lines.get(index) {
        Some(line) => {
            let text = excerpt(&String::from_utf8_lossy(example.text(line)), 1, 40);
            format!("nothing explains the line \"{}\"", printable_line(&text))
        }
        None => "the input ends where more was expected".to_owned(),
    };
    let message = format!(
        "no spec fits the tests: {what}; correct the test, or write the spec and give it with --spec"
    );
    let error = Error::usage(message).in_file(example.name);
    error.at_line(example.line_number(index))
}
