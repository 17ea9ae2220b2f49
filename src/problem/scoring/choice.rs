//! Gives the subtasks of `problem.toml` their tests, once it is known which tests there are.

use super::grading::Scoring;
use super::group::{Aggregate, Group};
use crate::problem::model::Problem;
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
    let fits = unscored.is_empty() && subtasks.iter().all(|it| !it.tests.is_empty());
    problem.scoring = Scoring::default();
    if are_given && !fits && !subtasks.is_empty() {
        problem.drop_scoring();
        return problem.warn(
            "the subtasks do not fit the names in --tests, so the score is the share of tests passed",
        );
    }
    if let (Some(&first), false) = (unscored.first(), are_given) {
        let (count, first) = (counted(unscored.len(), "test"), &problem.tests[first].name);
        problem.warn(format!(
            "the subtasks leave out {count}, starting with {first}, which cannot change a score; \
             add a pattern under [[subtasks]]"
        ));
    }
    problem.scoring.set_subtasks(subtasks);
}

fn with_tests(subtask: Group, problem: &Problem) -> Group {
    let takes = |at: &usize| {
        (subtask.patterns.as_ref()).is_some_and(|it| it.matches(&problem.tests[*at].name))
    };
    let tests = Vec::from_iter((0..problem.tests.len()).filter(takes));
    Group {
        members: Group::worth("", subtask.points, Aggregate::Min, &tests).members,
        tests,
        ..subtask
    }
}
