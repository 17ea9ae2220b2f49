//! Gives the subtasks of `problem.toml` their tests, once it is known which tests there are.

use super::group::{Aggregate, Group, Scoring};
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::model::{Problem, Test};
use crate::spec::Range;
use crate::units::counted;

/// If the tests `are_given` in place of the problem's own, the subtasks stay only if they
/// describe them.
pub fn choose_tests(problem: &mut Problem, are_given: bool) {
    let stated = Vec::from_iter(problem.subtasks().into_iter().cloned());
    if !are_given && stated.iter().all(|it| it.patterns.is_none()) {
        return;
    }
    let subtasks = Vec::from_iter(stated.into_iter().map(|it| with_tests(it, problem)));
    let is_scored = |at| (subtasks.iter()).any(|it| it.tests.binary_search(&at).is_ok());
    let unscored = Vec::from_iter((0..problem.tests.len()).filter(|&at| !is_scored(at)));
    let empty = subtasks.iter().find(|it| it.tests.is_empty());
    problem.scoring = Scoring::default();
    if are_given && !subtasks.is_empty() && (empty.is_some() || !unscored.is_empty()) {
        problem.drop_scoring();
        let cause = "the subtasks do not fit the tests in --tests";
        let message = format!("{cause}, so the score is the share of tests passed");
        return problem.warn(message);
    }
    if let Some(Group { name, .. }) = empty {
        let advice = "add one, as with `minijudge gen --all`";
        let message = format!("no test fits the range of subtask {name}; {advice}");
        problem.blame_tests(problem.error(message));
    }
    if let Some(&first) = unscored.first().filter(|_| !are_given) {
        let count = counted(unscored.len(), "test");
        let first = &problem.tests[first].name;
        problem.warn(format!(
            "the subtasks leave out {count}, starting with {first}, which cannot change a score; \
             widen a pattern or a range under [[subtasks]]"
        ));
    }
    problem.scoring.set_subtasks(subtasks);
}

/// With no patterns, a subtask takes every test that fits its ranges.
fn with_tests(mut subtask: Group, problem: &mut Problem) -> Group {
    subtask.tests.clear();
    for (at, test) in problem.tests.iter().enumerate() {
        let is_taken = match subtask.patterns.as_deref() {
            Some([]) => problem.fits(test, &subtask.ranges),
            Some(patterns) => Ok(patterns.iter().any(|it| it.matches(&test.name))),
            None => Ok(false),
        };
        match is_taken {
            Ok(is_taken) => subtask.tests.extend(is_taken.then_some(at)),
            Err(fault) => _ = problem.storage.fault.get_or_insert(fault),
        }
    }
    subtask.members = Group::worth("", subtask.points, Aggregate::Min, &subtask.tests).members;
    subtask
}

impl Problem {
    /// Whether the spec allows the test's input within these ranges.
    pub(in crate::problem) fn fits(&self, test: &Test, ranges: &[Range]) -> Result<bool> {
        let input = || Content::load(&test.input)?.cleaned();
        Ok(self.inputs.spec.is_none() || self.misfit(&input()?, ranges)?.is_none())
    }

    /// Why the spec does not allow this input within these ranges.
    pub fn misfit(&self, input: &Content, ranges: &[Range]) -> Result<Option<Error>> {
        let Some(spec) = &self.inputs.spec else {
            return Ok(None);
        };
        match spec.narrowed(ranges)?.validate(&mut input.reader()) {
            Err(error) if error.kind != ErrorKind::Usage => Err(error),
            form => Ok(form.err()),
        }
    }
}
