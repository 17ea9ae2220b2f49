//! Finds where an output first goes wrong, by the scan that its rule calls for.

use super::in_text::{self, WrongNumber};
use super::number::Tolerance;
use super::rules::{Comparison, Quirks};
use super::scan::{self, Difference};
use crate::error::Result;
use crate::files::Content;

pub enum Fault {
    Text(Difference),
    Number(WrongNumber),
}

pub fn accepts(rule: Comparison, answer: &Content, output: &Content) -> Result<bool> {
    Ok(first_fault(rule, answer, output, &mut tolerance(rule))?.is_none())
}

pub fn tolerance(rule: Comparison) -> Tolerance {
    let quirks = match rule {
        Comparison::Kattis(_) => Quirks::Kattis,
        _ => Quirks::None,
    };
    Tolerance::new(rule.token_rules(), quirks)
}

pub fn first_fault(
    rule: Comparison,
    answer: &Content,
    output: &Content,
    tolerance: &mut Tolerance,
) -> Result<Option<Fault>> {
    use Comparison::*;
    let difference = match rule {
        Numbers(_) if in_text::has_number(answer)? => {
            return Ok(in_text::first_wrong(tolerance, answer, output)?.map(Fault::Number));
        }
        Tokens(rules) | Numbers(rules) | Answers(rules) | Kattis(rules) => {
            scan::tokens(rules, false, tolerance, answer, output)?
        }
        TokensByLine(rules) => scan::tokens(rules, true, tolerance, answer, output)?,
        Lines => scan::lines(false, answer, output)?,
        CaselessLines => scan::lines(true, answer, output)?,
        Exact => scan::exact(answer, output)?,
    };
    Ok(difference.map(Fault::Text))
}
