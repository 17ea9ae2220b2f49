//! Groups of tests that earn points together.

use super::{Aggregate, Grading, Score, SubtaskScore, TestScore};
use crate::error::Error;
use crate::problem::model::{Problem, Test};
use crate::problem::patterns::Patterns;
use crate::spec::Range;
use crate::units::counted;
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    pub points: f64,
    /// Positions in `Problem::tests`.
    pub tests: Vec<usize>,
    /// What each of its tests must keep to, beyond the spec.
    pub ranges: Vec<Range>,
    /// Positions of other subtasks. It earns nothing unless each of them is passed in full.
    pub depends_on: Vec<usize>,
    /// Finds its tests again after `--tests`. Another judge's subtask has none.
    pub(in crate::problem) patterns: Patterns,
    pub(in crate::problem) aggregate: Aggregate,
    /// What each test is worth. If empty, each is worth `points`.
    pub(in crate::problem) worths: Vec<f64>,
    /// A test's partial credit is rounded down to whole points.
    pub(in crate::problem) whole_points: bool,
}

impl Subtask {
    /// It earns the lowest share among its tests.
    pub(in crate::problem) fn new(name: String, points: f64, tests: Vec<usize>) -> Self {
        Self {
            name,
            points,
            tests,
            ranges: Vec::new(),
            depends_on: Vec::new(),
            patterns: Patterns::default(),
            aggregate: Aggregate::Min,
            worths: Vec::new(),
            whole_points: false,
        }
    }

    /// In a sum, the tests share the points equally.
    pub(in crate::problem) fn aggregating(
        name: String,
        points: f64,
        tests: Vec<usize>,
        aggregate: Aggregate,
    ) -> Self {
        let sharers = if aggregate == Aggregate::Sum {
            tests.len()
        } else {
            1
        };
        Self {
            aggregate,
            worths: vec![points / sharers as f64; tests.len()],
            ..Self::new(name, points, tests)
        }
    }

    /// Each test comes with what it is worth.
    pub(in crate::problem) fn weighted(
        name: String,
        tests: Vec<(usize, f64)>,
        aggregate: Aggregate,
    ) -> Self {
        let (tests, worths): (_, Vec<f64>) = tests.into_iter().unzip();
        let points = aggregate.of(worths.iter().copied());
        Self {
            aggregate,
            worths,
            ..Self::new(name, points, tests)
        }
    }

    pub(in crate::problem) fn tests_with_worths(&self) -> impl Iterator<Item = (usize, f64)> {
        let worths = self.worths.iter().chain(std::iter::repeat(&self.points));
        self.tests.iter().copied().zip(worths.copied())
    }

    fn earned(&self, results: &[Option<TestScore>]) -> f64 {
        if self.tests.is_empty() || self.points == 0.0 {
            return self.points;
        }
        let earned = |(at, worth): (usize, f64)| match results[at] {
            Some(TestScore {
                points: Some(points),
                ..
            }) => points,
            Some(test) if self.whole_points && test.credit < 1.0 => (worth * test.credit).floor(),
            Some(test) => worth * test.credit,
            None => 0.0,
        };
        self.aggregate.of(self.tests_with_worths().map(earned))
    }
}

pub(super) fn score(problem: &Problem, results: &[Option<TestScore>]) -> Score {
    let subtasks = &problem.subtasks;
    // Where a checker states scores, as on Kattis, any test that it accepts is passed.
    let is_pass = match problem.grading.checker_states_scores {
        true => Verdict::earns_credit,
        false => Verdict::is_accepted,
    };
    let passes = |at: &usize| results[*at].is_some_and(|it| is_pass(it.verdict));
    let mut passed: Vec<bool> = subtasks
        .iter()
        .map(|it| it.tests.iter().all(passes))
        .collect();
    let is_barred = |it: &Subtask, passed: &[bool]| it.depends_on.iter().any(|&at| !passed[at]);
    // Another judge's subtask may depend on a later one.
    while let Some(at) =
        (0..passed.len()).find(|&at| passed[at] && is_barred(&subtasks[at], &passed))
    {
        passed[at] = false;
    }
    let scored = subtasks.iter().map(|it| SubtaskScore {
        name: it.name.clone(),
        score: if is_barred(it, &passed) {
            0.0
        } else {
            it.earned(results)
        },
        max_score: it.points,
    });
    let scored = Vec::from_iter(scored);
    // The score of a test that is worth nothing, such as a sample, is ignored.
    let overpaid = |(at, worth): (usize, f64)| {
        let points = results[at]?
            .points
            .filter(|it| worth > 0.0 && !(0.0..=worth + 1e-6).contains(it))?;
        Some(Error::judge(format!(
            "the checker gives {} a score of {points}, where 0 to {worth} is allowed; correct it",
            problem.tests[at].name
        )))
    };
    Score {
        points: scored.iter().map(|it| it.score).sum(),
        subtasks: scored,
        verdict: None,
        fault: (subtasks.iter().flat_map(Subtask::tests_with_worths)).find_map(overpaid),
    }
}

pub fn warn_of_unscored_tests(problem: &mut Problem) {
    if problem.subtasks.iter().all(|it| it.patterns.is_empty()) {
        return;
    }
    let unscored = unscored(problem);
    if let Some(first) = unscored.first() {
        let (count, first) = (counted(unscored.len(), "test"), &first.name);
        problem.warn(format!(
            "the subtasks leave out {count}, starting with {first}, which cannot change a score; \
             add a pattern under [[subtasks]]"
        ));
    }
}

/// After the tests were replaced, the subtasks stay only if they describe the new ones.
pub fn refit(problem: &mut Problem) {
    problem.grading = Grading::default();
    for subtask in &mut problem.subtasks {
        subtask.tests = subtask.patterns.select(&problem.tests);
    }
    let fits =
        problem.subtasks.iter().all(|it| !it.tests.is_empty()) && unscored(problem).is_empty();
    if !fits && !problem.subtasks.is_empty() {
        problem.drop_scoring();
        let warning = "the subtasks do not fit the names in --tests, \
                       so the score is the share of tests passed";
        problem.warn(warning.to_owned());
    }
}

fn unscored(problem: &Problem) -> Vec<&Test> {
    let is_scored = |at| (problem.subtasks.iter()).any(|it| it.tests.binary_search(&at).is_ok());
    let positions = (0..problem.tests.len()).filter(|&at| !is_scored(at));
    positions.map(|at| &problem.tests[at]).collect()
}
