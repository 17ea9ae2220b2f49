//! Finds the simplest shape that fits some examples, by growing the cheapest unfinished one.
//!
//! A few samples fit many shapes, so the prices in `moves` decide: they say how unusual each part
//! is in real problems.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::example::Example;
use super::moves::{Gap, Price};
use super::shape::{Part, Shape};
use super::strain;
use super::traversal::{Halt, Traversal};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::text::{excerpt, printable_line};

/// About twelve lines of spec.
const DEAREST: Price = 360;
/// A shape this much dearer than the cheapest may still suit the values better.
const RIVALRY: Price = 30;
const MOST_RIVALS: usize = 40;
const MOST_SHAPES: usize = 20_000;
const MOST_LINES_READ: usize = 50_000_000;
/// Shapes that have read the same lines differ only in their names, so a few will do.
const MOST_ALIKE: u32 = 6;

struct Attempt {
    /// A shape is dropped when one this much cheaper has read as far.
    hopeless: Price,
    /// Whether lines may go without a count.
    uncounted: bool,
}

/// A format of many sections can use up `MOST_SHAPES`, so the second attempt drops shapes sooner.
/// Lines without a count explain nearly anything, so they are the last resort.
#[rustfmt::skip]
const ATTEMPTS: [Attempt; 3] = [
    Attempt { hopeless: 90, uncounted: false },
    Attempt { hopeless: 45, uncounted: false },
    Attempt { hopeless: 90, uncounted: true },
];

/// Where the shape that explained most had to stop.
#[derive(Default)]
struct Furthest {
    lines_read: usize,
    example: usize,
    line: usize,
}

/// An error names the first line that could not be explained.
pub fn simplest(examples: &[Example]) -> Result<Shape> {
    let mut furthest = Furthest::default();
    for attempt in &ATTEMPTS {
        let fitting = grow(examples, attempt, &mut furthest)?.into_iter();
        let strain = |shape: &Shape| match are_small(examples) {
            true => strain::of(shape, examples),
            false => 0.0,
        };
        let scored = fitting.map(|(price, shape)| (f64::from(price) + strain(&shape), shape));
        if let Some((_, shape)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) {
            return Ok(shape);
        }
    }
    Err(unexplained(&examples[furthest.example], furthest.line))
}

/// Large examples leave no doubt.
fn are_small(examples: &[Example]) -> bool {
    examples.iter().all(|it| it.size() <= 10_000)
}

/// The cheapest shape that fits, and its rivals.
fn grow(
    examples: &[Example],
    attempt: &Attempt,
    furthest: &mut Furthest,
) -> Result<Vec<(Price, Shape)>> {
    let (mut fitting, mut dearest) = (Vec::new(), DEAREST);
    let mut shapes = vec![Shape::default()];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    // The price at which each new record of lines read was set.
    let (mut records, mut alike, mut work) = (Vec::new(), HashMap::new(), 0);
    for _ in 0..MOST_SHAPES {
        interrupt::check()?;
        let Some(Reverse((price, index))) = queue.pop() else {
            break;
        };
        if price > dearest || work > MOST_LINES_READ || fitting.len() == MOST_RIVALS {
            break;
        }
        let shape = std::mem::take(&mut shapes[index]);
        let read = |example| Traversal::new(&shape, example, &mut ());
        let traversals: Vec<Traversal> = examples.iter().map(read).collect();
        let places: Vec<usize> = traversals.iter().map(|it| it.at).collect();
        let lines_read = places.iter().sum();
        work += lines_read;

        let misfit = traversals.iter().position(|it| it.halt == Halt::Misfit);
        let is_closed = shape.enclosing(shape.parts.len()).is_empty();
        match misfit.or_else(|| traversals.iter().position(|it| !it.fits(&shape))) {
            None if is_closed && !shape.parts.contains(&Part::Unseen) => {
                dearest = dearest.min(price + if are_small(examples) { RIVALRY } else { 0 });
                fitting.push((price, shape));
                continue;
            }
            Some(example) if lines_read > furthest.lines_read => {
                let line = places[example];
                *furthest = Furthest {
                    lines_read,
                    example,
                    line,
                };
            }
            _ => {}
        }
        let Some(gap) =
            Gap::first(&shape, &traversals, attempt.uncounted).filter(|_| misfit.is_none())
        else {
            continue;
        };
        let is_outdone = |&(cheaper, further): &(Price, usize)| {
            cheaper + attempt.hopeless < price && further >= lines_read
        };
        if records.iter().any(is_outdone) {
            continue;
        }
        if is_closed && gap.at == shape.parts.len() {
            if records.last().is_none_or(|&(_, lines)| lines < lines_read) {
                records.push((price, lines_read));
            }
            let seen = alike.entry(places).or_insert(0);
            *seen += 1;
            if *seen > MOST_ALIKE {
                continue;
            }
        }
        for (more, grown) in gap.moves() {
            if price + more <= dearest {
                queue.push(Reverse((price + more, shapes.len())));
                shapes.push(grown);
            }
        }
    }
    Ok(fitting)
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
    Error::usage(message)
        .in_file(example.name)
        .at_line(example.line_number(index))
}
