//! An input that fails a solution.

use crate::files::Content;
use crate::judge::{Case, Outcome, Trial};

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
    /// Counted from 1.
    pub round: u64,
    pub shrink_runs: u64,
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
            round: 0,
            shrink_runs: 0,
            original: None,
        }
    }
}
