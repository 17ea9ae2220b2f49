//! From each test's result to a submission's score.
//!
//! Subtasks serve every format but one: a Kattis package may hold a tree of groups, whose rules
//! decide the verdict as well.

pub(super) mod groups;
pub(super) mod subtasks;

use std::collections::BTreeMap;

use super::model::Problem;
use crate::error::Error;
use crate::verdict::Verdict;
use groups::TestGroup;

/// What another judge's package says about scores, beyond its subtasks.
#[derive(Clone, Debug, Default)]
pub struct Grading {
    pub(super) groups: Option<TestGroup>,
    /// The number that a checker states for an accepted test is that test's score.
    pub(super) checker_states_scores: bool,
    /// By a test's name, what a testlib checker's points are out of.
    pub(super) full_points: BTreeMap<String, f64>,
}

#[derive(Clone, Copy)]
pub struct TestScore {
    verdict: Verdict,
    /// The share of the test earned, from 0 to 1.
    credit: f64,
    /// The number that the checker stated, if it stated one.
    points: Option<f64>,
}

impl TestScore {
    pub fn new(verdict: Verdict, credit: f64, points: Option<f64>) -> Self {
        Self {
            verdict,
            credit,
            points,
        }
    }
}

pub struct Score {
    pub points: f64,
    pub subtasks: Vec<SubtaskScore>,
    /// Set where the problem's own rules overrule the first failing test.
    pub verdict: Option<Verdict>,
    /// Why the verdict is JE: the score breaks the package's own bounds.
    pub fault: Option<Error>,
}

pub struct SubtaskScore {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
}

impl Problem {
    pub fn subtasks(&self) -> Vec<&subtasks::Subtask> {
        self.subtasks.iter().collect()
    }

    pub fn max_score(&self) -> f64 {
        match (self.scored_groups(), self.subtasks.as_slice()) {
            (Some(root), _) => rounded(root.max_score()),
            (None, []) => 100.0,
            (None, subtasks) => rounded(subtasks.iter().map(|it| it.points).sum()),
        }
    }

    /// Whether a score or a verdict can still change after the first failing test.
    pub fn needs_every_test(&self) -> bool {
        !self.subtasks.is_empty() || self.grading.groups.is_some()
    }

    /// What a checker's points for this test are out of, where the package says.
    pub fn full_points(&self, test: &str) -> Option<f64> {
        self.grading.full_points.get(test).copied()
    }

    /// For when the tests are no longer those that the scoring describes.
    pub fn drop_scoring(&mut self) {
        self.subtasks.clear();
        self.grading.groups = None;
        (self.solutions.iter_mut()).for_each(|solution| solution.score = None);
    }

    /// `results` has a place for each of the problem's tests, empty if it was not run. Without
    /// subtasks, the score is the share of the `selected` tests that passed.
    pub fn score(&self, results: &[Option<TestScore>], selected: usize) -> Score {
        let mut results = results.to_vec();
        if !self.grading.checker_states_scores {
            results.iter_mut().flatten().for_each(|it| it.points = None);
        }
        let earned: f64 = results.iter().flatten().map(|it| it.credit).sum();
        let mut score = match (self.scored_groups(), self.subtasks.as_slice()) {
            (Some(root), _) => root.score(&results),
            (None, []) => Score {
                points: 100.0 * earned / selected.max(1) as f64,
                subtasks: Vec::new(),
                verdict: (self.grading.groups.as_ref()).and_then(|it| it.verdict(&results)),
                fault: None,
            },
            (None, _) => subtasks::score(self, &results),
        };
        score.points = rounded(score.points);
        (score.subtasks.iter_mut()).for_each(|it| it.score = rounded(it.score));
        let passes = |it: &Option<TestScore>| it.is_some_and(|it| it.verdict.is_accepted());
        let falls_short = score.points < self.max_score() - 1e-6;
        if score.fault.is_some() {
            score.verdict = Some(Verdict::JudgeError);
        } else if falls_short && !results.is_empty() && results.iter().all(passes) {
            score.verdict = Some(Verdict::PartialCredit);
        } else if falls_short && self.scored_groups().is_some() {
            // Kattis accepts a partial score. The first failing test says more, as with subtasks.
            score.verdict.take_if(|it| it.is_accepted());
        }
        score
    }

    fn scored_groups(&self) -> Option<&TestGroup> {
        (self.grading.groups.as_ref()).filter(|_| !self.subtasks.is_empty())
    }
}

fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

/// How the scores of several tests or groups become one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aggregate {
    Sum,
    Average,
    Min,
    Max,
}

impl Aggregate {
    pub fn of(self, scores: impl IntoIterator<Item = f64>) -> f64 {
        let scores = Vec::from_iter(scores);
        let combine = match self {
            Self::Sum | Self::Average => |a, b| a + b,
            Self::Min => f64::min,
            Self::Max => f64::max,
        };
        let combined = scores.iter().copied().reduce(combine).unwrap_or(0.0);
        match self {
            Self::Average => combined / scores.len().max(1) as f64,
            _ => combined,
        }
    }
}
