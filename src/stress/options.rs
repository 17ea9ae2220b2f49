//! What the `stress` command is asked to do.

use std::path::Path;

use super::HuntKind::{Every, WorstMemory, WorstTime};
use super::Plan;
use crate::infer::Inferred;
use crate::spec::Range;

pub struct StressOptions<'a> {
    pub plan: Plan,
    pub ranges: &'a [Range],
    /// To be tried in place of any hunt.
    pub input: Option<&'a Path>,
    /// From `guess_spec`.
    pub guess: Option<&'a Inferred>,
    /// Whatever the sanitizers report fails the solution.
    pub debug: bool,
    /// The folder in which the counterexample becomes a test.
    pub save: Option<&'a Path>,
    /// The folder whose tests a plain `check` runs, if one can be added there.
    pub home: Option<&'a Path>,
    pub solution: &'a Path,
    /// It came from stdin, so a replay needs a copy.
    pub is_statement_pasted: bool,
}

impl StressOptions<'_> {
    pub fn is_exhaustive(&self) -> bool {
        self.plan.hunts == [Every]
    }

    pub fn seeks_worst(&self) -> bool {
        matches!(self.plan.hunts, [WorstTime | WorstMemory])
    }
}
