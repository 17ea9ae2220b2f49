//! Finds the cheapest shape that fits some examples, by growing the cheapest unfinished one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::cost::{Cost, ODD, RARE, UNUSUAL, when};
use super::evidence::Evidence;
use super::example::Example;
use super::gap::{Attempt, Gap, Move};
use super::outline::Outline;
use super::roles::{Roles, Type};
use super::shape::{Column, Expr, Part, Shape};
use super::traversal::{Halt, Traversal};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::statement::{Facts, Mention};
use crate::text::{excerpt, printable_line};

/// About twelve lines of spec.
const DEAREST: Cost = 18.0 * RARE;
/// A shape this much dearer than the cheapest may still suit the values better.
const RIVALRY: Cost = RARE + UNUSUAL;
/// The usual `Attempt::hopeless`.
const HOPELESS: Cost = 5.0 * RARE;
/// With this in its place, a first case, which pays for all the cases, need only be plain.
const STRICTEST: Cost = RARE;
/// Shapes that have read the same lines differ only in their names, so a few will do.
const MOST_ALIKE: usize = 6;
/// Large examples leave no doubt, so only those of up to so many bytes have rival shapes.
const SMALL: usize = 10_000;
/// For each letter of an alphabet. Without it, every row of a grid would get one of its own.
const LETTER: Cost = 2.0;
/// The sizes of numbers only settle what is otherwise a tie.
const WEIGHT_OF_NUMBERS: f64 = 0.1;
// These bound the time and the memory of one attempt.
const MOST_PLAIN_ROWS: usize = 3;
const MOST_RIVALS: usize = 40;
const MOST_SHAPES: usize = 8000;
/// A statement leads straight to the shape, or else is of little help.
const MOST_AS_TOLD: usize = 1000;
const MOST_LINES_READ: usize = 50_000_000;

/// The most lines that a shape has read, and the example and the line at which it had to stop.
type Furthest = (usize, usize, usize);

/// An error names the first line that could not be explained.
pub fn cheapest(examples: &[Example], facts: &Facts) -> Result<Shape> {
    let none = Facts::default();
    let attempt = |facts, hopeless, allows_uncounted| Attempt {
        outline: Outline { facts },
        hopeless,
        allows_uncounted,
    };
    // A format of many sections can use up `MOST_SHAPES`, so later attempts drop shapes sooner.
    let mut attempts = Vec::new();
    if !facts.mentions.is_empty() {
        attempts.extend([HOPELESS, STRICTEST].map(|it| attempt(facts, it, facts.is_open_ended)));
    }
    attempts.extend([HOPELESS, 2.0 * STRICTEST, STRICTEST].map(|it| attempt(&none, it, false)));
    // Lines without a count explain nearly anything, so they are the last resort.
    attempts.push(attempt(&none, HOPELESS, true));
    let mut furthest = Furthest::default();
    for attempt in attempts {
        if let Some(shape) = grow(examples, attempt, &mut furthest)? {
            return Ok(shape);
        }
    }
    let (_, example, line) = furthest;
    Err(unexplained(&examples[example], line))
}

/// Of the shapes that fit and cost about the least, the one that suits the values best.
fn grow(examples: &[Example], attempt: Attempt, furthest: &mut Furthest) -> Result<Option<Shape>> {
    let mentions = &attempt.outline.facts.mentions;
    let rivalry = when(examples.iter().all(|it| it.bytes.len() <= SMALL), RIVALRY);
    let mut fitting = Vec::new();
    let mut dearest = DEAREST;
    // Each is a shape, its gap, and what is to fill that. The bits of a cost sort as it does.
    let mut offers = vec![(Rc::new(Shape::default()), 0, Move::default())];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    // The cost at which each new record of lines read was set.
    let mut records = Vec::new();
    let mut alike = HashMap::new();
    let mut work = 0;
    let is_told = !mentions.is_empty();
    for _ in 0..if is_told { MOST_AS_TOLD } else { MOST_SHAPES } {
        interrupt::check()?;
        let Some(Reverse((bits, index))) = queue.pop() else {
            break;
        };
        let cost = Cost::from_bits(bits);
        if cost > dearest || work > MOST_LINES_READ || fitting.len() == MOST_RIVALS {
            break;
        }
        let (parent, at, filling) = &offers[index];
        let shape = Rc::new(filling.applied(parent, *at));
        let read = |example| Traversal::new(&shape, example, &mut ());
        let traversals: Vec<Traversal> = examples.iter().map(read).collect();
        let places: Vec<usize> = traversals.iter().map(|it| it.at).collect();
        let lines_read = places.iter().sum();
        work += lines_read;

        let misfit = traversals.iter().position(|it| it.halt == Halt::Misfit);
        let open = shape.enclosing(shape.parts.len());
        match misfit.or_else(|| traversals.iter().position(|it| !it.fits(&shape))) {
            None if open.is_empty() && !shape.parts.contains(&Part::Unseen) => {
                let cost = cost + attempt.outline.left_over(&shape);
                dearest = dearest.min(cost + rivalry);
                let strain = (rivalry > 0.0).then(|| strain(&shape, examples, mentions));
                fitting.push((cost + strain.unwrap_or(0.0), Shape::clone(&shape)));
                continue;
            }
            Some(at) if lines_read > furthest.0 => *furthest = (lines_read, at, places[at]),
            _ => {}
        }
        let is_in_case = attempt.hopeless == STRICTEST && !is_told && open.first() == Some(&1);
        let is_outdone =
            |&(best, lines): &(Cost, usize)| best + attempt.hopeless < cost && lines >= lines_read;
        if misfit.is_some() || !is_in_case && records.iter().any(is_outdone) {
            continue;
        }
        let Some(gap) = Gap::first(&shape, &traversals, attempt) else {
            continue;
        };
        if open.is_empty() && gap.at == shape.parts.len() {
            if records.last().is_none_or(|&(_, lines)| lines < lines_read) {
                records.push((cost, lines_read));
            }
            let seen = alike.entry(places).or_insert(0);
            *seen += 1;
            if *seen > MOST_ALIKE {
                continue;
            }
        }
        let is_wanted =
            |it: &Move| cost + it.cost <= dearest && (!is_in_case || is_plain(&gap, &it.parts));
        for filling in gap.moves().into_iter().filter(is_wanted) {
            queue.push(Reverse(((cost + filling.cost).to_bits(), offers.len())));
            offers.push((Rc::clone(&shape), gap.at, filling));
        }
    }
    let best = fitting.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    Ok(best.map(|it| it.1))
}

/// Whether a case is still only a few rows, with these added.
fn is_plain(gap: &Gap, parts: &[Part]) -> bool {
    // The count of the cases and their repeat come first.
    let rows = gap.at - 2;
    matches!(parts, [Part::End]) || matches!(parts, [Part::Row(_)]) && rows < MOST_PLAIN_ROWS
}

fn unexplained(example: &Example, index: usize) -> Error {
    let what = match example.lines.get(index) {
        Some(line) => {
            let text = excerpt(&String::from_utf8_lossy(example.text(line)), 1, 40);
            format!("nothing explains the line \"{}\"", printable_line(&text))
        }
        None => "the input ends where more was expected".to_owned(),
    };
    let way_out = "correct the test, or write the spec and give it with --spec";
    let error = Error::usage(format!("no spec fits the tests: {what}; {way_out}"));
    (error.in_file(example.name)).at_line(example.line_number(index))
}

/// What the values say against a shape that fits: it puts unlike values in one column, overlooks a
/// tree, or uses its counts in another order than they came in.
fn strain(shape: &Shape, examples: &[Example], mentions: &[Mention]) -> Cost {
    let evidence = Evidence::of(shape, examples);
    let roles = Roles::new(shape, &evidence, mentions);
    // What the statement tells apart needs no help from the values.
    let unnamed = (evidence.declared.iter()).filter(|&&it| roles.mention(it).is_none());
    let trees = (0..shape.parts.len()).filter(|&at| roles.could_be_tree(at));
    let of_layout = UNUSUAL * out_of_turn(shape) as f64 - ODD * trees.count() as f64;
    unnamed.map(|&it| variety(&roles, it)).sum::<Cost>() + when(mentions.is_empty(), of_layout)
}

/// About the logarithm of how many ways there are to fill the column.
fn variety(roles: &Roles, column: Column) -> Cost {
    let tally = &roles[column].tally;
    let letters = tally.alphabet().len() as f64;
    let spelling = tally.letter_count() as f64 * letters.ln() + LETTER * letters;
    let is_uneven = roles.lengths[column].is_none() && tally.lengths.only().is_none();
    match roles.types[column] {
        Type::Integer => {
            let breadth = tally.numbers.most.max(0) - tally.numbers.least.min(0) + 1;
            WEIGHT_OF_NUMBERS * tally.seen as f64 * (breadth as f64).ln()
        }
        Type::Decimal => 0.0,
        other => spelling + when(other == Type::Word && is_uneven, ODD),
    }
}

/// How often a repeat is counted by an earlier name than the repeat before it.
fn out_of_turn(shape: &Shape) -> usize {
    let counts = (0..shape.parts.len()).filter_map(|at| shape.count_of(at));
    let names = Vec::from_iter(counts.flat_map(Expr::names));
    names.windows(2).filter(|it| it[0] > it[1]).count()
}
