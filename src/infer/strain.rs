//! What the values say against a shape that fits: it puts unlike values in one column, overlooks a
//! tree, or uses its counts in another order than they came in.

use super::cost::{Cost, ODD, UNUSUAL, when};
use super::evidence::Evidence;
use super::example::Example;
use super::roles::{Roles, Type};
use super::shape::{Column, Expr, Shape};
use crate::statement::Mention;

/// For each letter of an alphabet. Without it, every row of a grid would get one of its own.
const LETTER: Cost = 2.0;
/// The sizes of numbers only settle what is otherwise a tie.
const WEIGHT_OF_NUMBERS: f64 = 0.1;

pub fn of(shape: &Shape, examples: &[Example], mentions: &[Mention]) -> Cost {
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
