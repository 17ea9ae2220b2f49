//! What speaks against a shape that fits, in the units of a price: it puts unlike values in one
//! column, overlooks a tree, or uses its counts in another order than they came in.

use super::evidence::Evidence;
use super::example::Example;
use super::roles::Roles;
use super::shape::{Column, Count, Shape};
use super::types::Type;

const TREE: f64 = -30.0;
const OUT_OF_TURN: f64 = 5.0;
const UNEVEN_WORDS: f64 = 10.0;
/// For each letter of an alphabet. Without it, every row of a grid would get one of its own.
const LETTER: f64 = 2.0;
/// The sizes of numbers only settle what is otherwise a tie.
const WEIGHT_OF_NUMBERS: f64 = 0.1;

pub fn of(shape: &Shape, examples: &[Example]) -> f64 {
    let evidence = Evidence::of(shape, examples);
    let roles = Roles::new(shape, &evidence);
    let columns = evidence.declared.iter().map(|&it| variety(&roles, it));
    let trees = (0..shape.parts.len()).filter(|&at| roles.is_tree(at));
    columns.sum::<f64>() + TREE * trees.count() as f64 + OUT_OF_TURN * out_of_turn(shape) as f64
}

/// About the logarithm of how many ways there are to fill the column.
fn variety(roles: &Roles, column: Column) -> f64 {
    let tally = &roles.evidence[column].tally;
    let letters = tally.alphabet().len() as f64;
    let spelling = tally.letter_count() as f64 * letters.ln() + LETTER * letters;
    match roles.types[column] {
        Type::Integer => {
            let breadth = tally.numbers.most.max(0) - tally.numbers.least.min(0) + 1;
            WEIGHT_OF_NUMBERS * tally.seen as f64 * (breadth as f64).ln()
        }
        Type::Decimal => 0.0,
        Type::Word(None) if tally.lengths.only().is_none() => spelling + UNEVEN_WORDS,
        _ => spelling,
    }
}

/// How often a repeat is counted by an earlier name than the repeat before it.
fn out_of_turn(shape: &Shape) -> usize {
    let counts = (0..shape.parts.len()).filter_map(|at| shape.count_of(at));
    let names = Vec::from_iter(counts.flat_map(Count::columns));
    names.windows(2).filter(|it| it[0] > it[1]).count()
}
