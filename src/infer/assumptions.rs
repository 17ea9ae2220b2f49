//! A reading, and the ways in which it can be widened beyond what the examples show.

use std::ops::Range;

use super::cost::Cost;
use super::draft::{Basis, Draft, Rule, Side};
use super::shape::Column;
use super::writing::{Comments, write};
use crate::error::{Error, Result};
use crate::spec::Spec;
use crate::statement::Term;

pub struct Inferred {
    /// With comments that mark what was guessed.
    pub text: String,
    pub spec: Spec,
    /// Not every name, count and bound came from a statement.
    pub guessed: bool,
    /// The statement's sentences about the input that were of no use.
    pub unread: Vec<String>,
    /// The likeliest first, ring by ring. One may include an earlier one of the same target.
    pub assumptions: Vec<Assumption>,
    /// Of inputs like the examples.
    pub(super) draft: Draft,
}

/// How far from the examples an assumption leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ring {
    /// Probably allowed.
    Near,
    /// Probably forbidden.
    Far,
    /// To the sizes and values that contests use.
    Contest,
}

#[derive(Clone)]
pub struct Assumption {
    pub ring: Ring,
    /// Such as "n can be 1".
    pub condition: String,
    /// As `--range` names it.
    pub target: String,
    pub is_size: bool,
    /// Orders it within its ring.
    pub(super) doubt: Cost,
    /// The printed spec makes it.
    pub(super) is_printed: bool,
    /// Indexes of the draft's rules.
    pub(super) drops: Range<usize>,
    pub(super) adds: Vec<Rule>,
}

impl Inferred {
    /// With no assumption taken, it allows only inputs like the examples.
    pub fn assuming(&self, taken: &[usize]) -> Result<Spec> {
        let taken = taken.iter().map(|&it| &self.assumptions[it]);
        Spec::parse(&write(&widened(&self.draft, taken), Comments::Seen))
    }

    /// Puts a range in place of what was guessed of a target's bounds.
    pub fn widen(&mut self, target: &str, low: i128, high: i128) -> Result<()> {
        let is_target = |&column: &Column| self.draft.spelled(&Term::Name(column)) == target;
        let columns = Vec::from_iter((0..self.draft.values.len()).filter(is_target));
        let ends = [(Side::Low, low), (Side::High, high)];
        // The rules keep their places, by which assumptions know them.
        for (rule, basis) in &mut self.draft.rules {
            if let (Rule::Bound(column, side, limit @ Term::Number(_)), Basis::Guessed) =
                (rule, basis)
                && columns.contains(column)
            {
                *limit = Term::Number(ends[*side as usize].1);
            }
        }
        self.assumptions
            .retain(|it| it.target != target || it.adds.is_empty());
        let printed = (0..self.assumptions.len()).filter(|&it| self.assumptions[it].is_printed);
        let spec = self.assuming(&Vec::from_iter(printed));
        self.spec = spec.map_err(|_| {
            Error::usage(format!(
                "{target} cannot be in {low}..{high}; give another range"
            ))
        })?;
        Ok(())
    }
}

pub fn widened<'a>(draft: &Draft, taken: impl Iterator<Item = &'a Assumption> + Clone) -> Draft {
    let mut wider = draft.clone();
    let is_kept = |it: &(usize, _)| {
        !taken
            .clone()
            .any(|assumption| assumption.drops.contains(&it.0))
    };
    wider.rules = wider
        .rules
        .into_iter()
        .enumerate()
        .filter(is_kept)
        .map(|it| it.1)
        .collect();
    wider.add(taken.flat_map(|it| it.adds.clone()), Basis::Guessed);
    wider
}
