//! An input that fails a solution.

use super::plan::HuntKind;
use crate::files::Content;
use crate::judge::{Case, Outcome, Trial};
use crate::verdict::Verdict;

#[derive(Clone)]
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
            flaky: false,
            was_stopped: trial.usage.stopped.is_some(),
            hunt: HuntKind::Given,
            round: 0,
            shrink_runs: 0,
            is_partly_shrunk: false,
            original: None,
        }
    }

    /// Whether the same search would end in the same input.
    pub fn is_repeatable(&self) -> bool {
        !self.flaky && !self.is_partly_shrunk && !self.is_about_limits()
    }

    /// Whether it is too slow or too large, which another run may measure otherwise.
    pub fn is_about_limits(&self) -> bool {
        matches!(
            self.outcome.verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit
        )
    }
}
