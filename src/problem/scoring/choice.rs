//! Gives the subtasks of `problem.toml` their tests, once it is known which tests there are.

use super::grading::Scoring;
use super::group::{Aggregate, Group};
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
        return problem.warn(
            "the subtasks do not fit the tests in --tests, so the score is the share of tests passed",
        );
    }
    if let Some(Group { name, .. }) = empty {
        let advice = "add one, as with `minijudge gen --all`";
        let fault = Error::usage(format!(
            "no test fits the range of subtask {name}; {advice}"
        ));
        problem.blame_tests(problem.folder.iter().fold(fault, Error::in_file));
    }
    if let (Some(&first), false) = (unscored.first(), are_given) {
        let (count, first) = (counted(unscored.len(), "test"), &problem.tests[first].name);
        problem.warn(format!(
            "the subtasks leave out {count}, starting with {first}, which cannot change a score; \
             widen a pattern or a range under [[subtasks]]"
        ));
    }
    problem.scoring.set_subtasks(subtasks);
}

/// With no patterns, a subtask takes every test that fits its ranges.
fn with_tests(subtask: Group, problem: &mut Problem) -> Group {
    let mut tests = Vec::new();
    for (at, test) in problem.tests.iter().enumerate() {
        match &subtask.patterns {
            Some(patterns) if patterns.is_empty() => match problem.fits(test, &subtask.ranges) {
                Ok(fits) => tests.extend(fits.then_some(at)),
                Err(fault) => _ = problem.storage.fault.get_or_insert(fault),
            },
            Some(patterns) if patterns.matches(&test.name) => tests.push(at),
            _ => {}
        }
    }
    Group {
        members: Group::worth("", subtask.points, Aggregate::Min, &tests).members,
        tests,
        ..subtask
    }
}

impl Problem {
    /// Whether the spec allows the test's input within these ranges.
    pub(in crate::problem) fn fits(&self, test: &Test, ranges: &[Range]) -> Result<bool> {
        let Some(spec) = &self.inputs.spec else {
            return Ok(true);
        };
        let input = Content::load(&test.input)?.cleaned()?;
        match spec.narrowed(ranges)?.validate(&mut input.reader()) {
            Err(error) if error.kind != ErrorKind::Usage => Err(error),
            form => Ok(form.is_ok()),
        }
    }
}
