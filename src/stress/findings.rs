//! What a search has found, and how much it has covered.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::plan::HuntKind;
use super::trace::Unreached;
use super::worst_case::WorstCase;
use crate::error::Error;
use crate::judge::{Diagnosis, Variety};

#[derive(Default)]
pub struct Findings {
    /// All that the budget counts, whether or not the solution was run.
    pub rounds: u64,
    /// What each hunt did, in the order of the plan.
    pub tallies: Vec<Tally>,
    /// Inputs that a validator or the reference turned down.
    pub skipped: u64,
    /// Inputs that were skipped because the reference crashed.
    pub reference_crashes: u64,
    pub failures: u64,
    /// Every input within the ranges was run.
    pub exhaustive: bool,
    /// Of a generator program's inputs.
    pub variety: Variety,
    pub counterexample: Option<Counterexample>,
    /// The clock decided nothing, so the seed and the number of rounds give the same again.
    pub is_repeatable: bool,
    /// Undefined behaviour that changed no output: the first on each line.
    pub harmless: Vec<Diagnosis>,
    pub unreached: Vec<Unreached>,
    pub worst_cases: Vec<WorstCase>,
    /// Where the reference's sizes stopped growing, and the spec's largest, if the two differ.
    pub sizes_reached: Option<(u64, u64)>,
    pub elapsed: Duration,
    /// What cut the search short. The rest is what was found until then.
    pub error: Option<Error>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub hunt: HuntKind,
    /// It cannot work on this problem or this solution.
    pub is_unsuited: bool,
    pub rounds: u64,
    /// Inputs on which the solution got a verdict.
    pub runs: u64,
    /// Of those, the ones that the reference did not answer.
    pub unanswered: u64,
    /// Of its random inputs.
    pub largest_size: Option<u64>,
}

impl Findings {
    pub fn runs(&self) -> u64 {
        self.of_new_inputs().map(|it| it.runs).sum()
    }

    pub fn unanswered(&self) -> u64 {
        self.of_new_inputs().map(|it| it.unanswered).sum()
    }

    pub fn runs_of(&self, hunt: HuntKind) -> u64 {
        let tally = self.tallies.iter().find(|it| it.hunt == hunt);
        tally.map_or(0, |it| it.runs)
    }

    fn of_new_inputs(&self) -> impl Iterator<Item = &Tally> {
        let is_repeated = |it: &Tally| self.exhaustive && it.hunt == HuntKind::Sanitizers;
        self.tallies.iter().filter(move |it| !is_repeated(it))
    }

    pub(super) fn note(&mut self, faults: Vec<Diagnosis>) {
        for fault in faults {
            if self.harmless.iter().all(|it| it.place != fault.place) {
                self.harmless.push(fault);
            }
        }
    }

    pub(super) fn tally(&mut self, hunt: HuntKind) -> &mut Tally {
        let known = self.tallies.iter().position(|it| it.hunt == hunt);
        let index = known.unwrap_or(self.tallies.len());
        if known.is_none() {
            self.tallies.push(Tally {
                hunt,
                ..Tally::default()
            });
        }
        &mut self.tallies[index]
    }

    /// Adds the findings of a search that came after. An earlier counterexample stands.
    pub fn absorb(&mut self, mut later: Self) {
        for tally in &later.tallies {
            let sum = self.tally(tally.hunt);
            sum.rounds += tally.rounds;
            sum.is_unsuited = tally.is_unsuited && sum.rounds == 0;
            sum.largest_size = sum.largest_size.max(tally.largest_size);
            sum.runs += tally.runs;
            sum.unanswered += tally.unanswered;
        }
        if let Some(found) = &mut later.counterexample {
            found.round += self.rounds;
        }
        self.note(std::mem::take(&mut later.harmless));
        *self = Self {
            harmless: std::mem::take(&mut self.harmless),
            rounds: self.rounds + later.rounds,
            tallies: std::mem::take(&mut self.tallies),
            skipped: self.skipped + later.skipped,
            reference_crashes: self.reference_crashes + later.reference_crashes,
            failures: self.failures + later.failures,
            counterexample: self.counterexample.take().or(later.counterexample),
            is_repeatable: self.rounds == 0 && later.is_repeatable,
            elapsed: self.elapsed + later.elapsed,
            error: self.error.take().or(later.error),
            ..later
        };
    }
}
