//! Finds where an output first goes wrong, by the scan that its rule calls for.

use std::io;

use super::in_text::{self, WrongNumber};
use super::number::Tolerance;
use super::rules::Comparison;
use super::scan::{Difference, Pair};
use crate::files::Content;

pub enum Finding {
    Right,
    /// Right, because the tolerance let another number pass for an integer of the answer's.
    Excused,
    Text(Difference),
    Number(WrongNumber),
}

pub fn accepts(rule: Comparison, answer: &Content, output: &Content) -> io::Result<bool> {
    let finding = examine(rule, answer, output)?;
    Ok(matches!(finding, Finding::Right | Finding::Excused))
}

pub fn examine(rule: Comparison, answer: &Content, output: &Content) -> io::Result<Finding> {
    let mut tolerance = Tolerance::of(rule);
    let pair = Pair::new(answer, output, rule);
    let fault = match rule {
        Comparison::Numbers(_) if in_text::has_number(answer)? => {
            in_text::first_wrong(&mut tolerance, answer, output)?.map(Finding::Number)
        }
        Comparison::Exact => pair.by_bytes()?.map(Finding::Text),
        Comparison::Lines | Comparison::CaselessLines => pair.by_lines()?.map(Finding::Text),
        _ => pair.by_tokens(&mut tolerance)?.map(Finding::Text),
    };
    let excused = tolerance.excused_an_integer.then_some(Finding::Excused);
    Ok(fault.or(excused).unwrap_or(Finding::Right))
}
