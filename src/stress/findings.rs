//! What a search has found, and how much it has covered.

use std::time::Duration;

use super::guess::Guesswork;
use super::trace::Unreached;
use super::{Counterexample, Fate, HuntKind, Played, WorstCase};
use crate::error::Error;
use crate::judge::{Diagnosis, Variety};

#[derive(Default)]
pub struct Findings {
    /// All that the budget counts, whether or not the solution was run.
    pub rounds: u64,
    /// What each kind of hunt did.
    pub tallies: [Tally; HuntKind::ALL.len() + 1],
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
    pub guesswork: Guesswork,
    pub unreached: Vec<Unreached>,
    pub worst_cases: Vec<WorstCase>,
    /// Where the reference's sizes stopped growing, and the spec's largest, if the two differ.
    pub sizes_reached: Option<(u64, u64)>,
    pub elapsed: Duration,
    /// The first time that the reference was too slow to answer.
    pub(super) too_hard: Option<Error>,
    /// What cut the search short. The rest is what was found until then.
    pub error: Option<Error>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub had_a_turn: bool,
    pub(super) time_by_clock: Duration,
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
        self.total(|it| it.runs)
    }

    pub fn unanswered(&self) -> u64 {
        self.total(|it| it.unanswered)
    }

    /// After every input, the sanitizers only repeat them.
    fn total(&self, part: fn(&Tally) -> u64) -> u64 {
        let repeated = match self.exhaustive {
            true => part(&self.tallies[HuntKind::Sanitizers as usize]),
            false => 0,
        };
        self.tallies.iter().map(part).sum::<u64>() - repeated
    }

    /// Says whether the solution got a verdict.
    pub(super) fn count(&mut self, hunt: HuntKind, played: &Played) -> bool {
        self.note(&played.faults);
        self.too_hard = self.too_hard.take().or(played.too_hard.clone());
        self.rounds += 1;
        self.skipped += played.rejected + u64::from(matches!(played.fate, Fate::Invalid));
        self.reference_crashes += u64::from(matches!(played.fate, Fate::ReferenceCrashed));
        self.failures += u64::from(matches!(played.fate, Fate::Failed(_)));
        let is_judged = matches!(played.fate, Fate::Passed { .. } | Fate::Failed(_));
        let tally = &mut self.tallies[hunt as usize];
        tally.rounds += 1;
        tally.runs += u64::from(is_judged);
        tally.unanswered += u64::from(is_judged && !played.is_answered);
        tally.largest_size = tally.largest_size.max(played.size);
        is_judged
    }

    fn note(&mut self, faults: &[Diagnosis]) {
        for fault in faults {
            if self.harmless.iter().all(|it| it.place != fault.place) {
                self.harmless.push(fault.clone());
            }
        }
    }

    /// Adds the findings of a search that came after. An earlier counterexample stands.
    pub fn absorb(&mut self, mut later: Self) {
        for (sum, tally) in later.tallies.iter_mut().zip(&self.tallies) {
            sum.had_a_turn |= tally.had_a_turn;
            sum.rounds += tally.rounds;
            sum.runs += tally.runs;
            sum.unanswered += tally.unanswered;
            sum.largest_size = sum.largest_size.max(tally.largest_size);
        }
        if let Some(found) = &mut later.counterexample {
            found.round += self.rounds;
        }
        later.note(&self.harmless);
        *self = Self {
            rounds: self.rounds + later.rounds,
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
