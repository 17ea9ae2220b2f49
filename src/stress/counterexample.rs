//! An input that fails a solution.

use super::{HuntKind, Run};
use crate::files::Content;
use crate::judge::{Case, Diagnosis, Outcome, Trial};
use crate::verdict::Verdict;

#[derive(Clone, Default)]
pub struct Counterexample {
    pub case: Case,
    /// If not, no reference was asked, and the case's answer is empty.
    pub is_answered: bool,
    pub actual: Content,
    pub outcome: Outcome,
    /// It has been seen to pass on the same input.
    pub flaky: bool,
    /// The program was stopped at a limit, and did not just miss it.
    pub was_stopped: bool,
    /// What it takes to show the failure.
    pub run: Run,
    /// Its line, where the sanitizers have seen one.
    pub diagnosis: Option<Diagnosis>,
    /// Of an input with several cases: the first that fails, counted from 1, and their number.
    pub failing_case: Option<(usize, usize)>,
    /// The name of the stored test that it is.
    pub test: Option<String>,
    pub hunt: HuntKind,
    /// Counted from 1.
    pub round: u64,
    pub shrink_runs: u64,
    /// Time ran out before shrinking was done.
    pub is_partly_shrunk: bool,
    /// What the generator gave, if that was then shrunk under a guessed spec.
    pub original: Option<Case>,
}

impl Counterexample {
    pub fn new(case: Case, is_answered: bool, trial: Trial) -> Self {
        Self {
            case,
            is_answered,
            actual: trial.output,
            outcome: trial.outcome,
            was_stopped: trial.usage.stopped.is_some(),
            ..Self::default()
        }
    }

    /// Keeps how it was found.
    pub(super) fn replace_with(&mut self, other: Self) {
        *self = Self {
            hunt: self.hunt,
            round: self.round,
            shrink_runs: self.shrink_runs,
            is_partly_shrunk: self.is_partly_shrunk,
            original: self.original.take(),
            ..other
        };
    }

    /// Whether the same search would end in the same input.
    pub fn is_repeatable(&self) -> bool {
        !self.flaky && !self.is_partly_shrunk && !self.is_about_limits()
    }

    /// Whether it is too slow or too large, which another run may measure otherwise.
    pub fn is_about_limits(&self) -> bool {
        [Verdict::TimeLimit, Verdict::MemoryLimit].contains(&self.outcome.verdict)
    }
}
