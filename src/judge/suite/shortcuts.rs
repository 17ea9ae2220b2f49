//! Spares one solution the tests that can tell nothing new: those that repeat an earlier one, and
//! those in a group that a failure has ended.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::error::Result;
use crate::judge::judgement::TestResult;
use crate::problem::{Problem, TestScore};

pub struct Shortcuts<'a> {
    problem: &'a Problem,
    /// For each of the problem's tests, the position of the first that is just like it.
    twins: &'a [usize],
    results: Vec<OnceLock<Result<TestResult>>>,
    scores: Mutex<Vec<Option<TestScore>>>,
}

impl<'a> Shortcuts<'a> {
    pub fn new(problem: &'a Problem, twins: &'a [usize]) -> Self {
        Self {
            problem,
            twins,
            results: twins.iter().map(|_| OnceLock::new()).collect(),
            scores: Mutex::new(vec![None; twins.len()]),
        }
    }

    /// `None` if the test is known to be skipped.
    pub fn result(
        &self,
        at: usize,
        run: impl FnOnce() -> Result<TestResult>,
    ) -> Result<Option<TestResult>> {
        if !self.counts(at, None) {
            return Ok(None);
        }
        let mut result = self.results[self.twins[at]].get_or_init(run).clone()?;
        result.name = self.problem.tests[at].name.as_str().into();
        Ok(Some(result))
    }

    /// Whether the results so far leave the test in play. If so, notes its own. Results come in
    /// order, so that none depends on how far other workers had got.
    pub fn counts(&self, at: usize, result: Option<&TestResult>) -> bool {
        let mut scores = self.scores.lock().unwrap_or_else(PoisonError::into_inner);
        let counts = !self.problem.is_skipped(at, &scores);
        scores[at] = result.filter(|_| counts).map(TestResult::score);
        counts
    }
}
