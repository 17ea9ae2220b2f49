//! A reading, and the ways in which it can be widened beyond what the examples show.

use super::cost::Cost;
use super::draft::{Basis, Draft, Rule};
use super::writing::write;
use crate::error::Result;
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
    /// The index of one of the draft's rules.
    pub drops: Option<usize>,
    pub(super) adds: Vec<Rule>,
}

impl Inferred {
    /// With no assumption taken, it allows only inputs like the examples.
    pub fn assuming(&self, taken: &[usize]) -> Result<Spec> {
        let taken = Vec::from_iter(taken.iter().map(|&it| &self.assumptions[it]));
        Spec::parse(&widened(&self.draft, &taken))
    }

    /// Puts a range in place of what was guessed of a target's bounds.
    pub fn widen(&mut self, target: &str, low: i128, high: i128) -> Result<()> {
        let mut columns = Vec::from_iter(0..self.draft.shape.columns);
        columns.retain(|&it| self.draft.target(it) == target);
        // The rules keep their places, by which assumptions know them.
        for rule in &mut self.draft.rules {
            if let (Rule::Bound(column, side, Term::Number(limit)), Basis::Guessed) = rule
                && columns.contains(column)
            {
                *limit = side.pick(low, high);
            }
        }
        let is_left = |it: &Assumption| it.target != target || it.drops.is_some();
        self.assumptions.retain(is_left);
        self.spec = Spec::parse(&printed(&self.draft, &self.assumptions))?;
        Ok(())
    }
}

pub fn printed(draft: &Draft, all: &[Assumption]) -> String {
    let taken = Vec::from_iter(all.iter().filter(|it| it.is_printed));
    widened(draft, &taken)
}

/// The text of the spec.
pub fn widened(draft: &Draft, taken: &[&Assumption]) -> String {
    let mut wider = draft.clone();
    let mut indexes = 0..;
    let is_kept = |index| taken.iter().all(|it| it.drops != index);
    wider.rules.retain(|_| is_kept(indexes.next()));
    wider.add(taken.iter().flat_map(|it| it.adds.clone()), Basis::Guessed);
    write(&wider)
}
