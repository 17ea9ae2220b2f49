//! Scores a submission, and says where that overrules its first failing test.

use std::ptr;

use super::grading::{Grading, RunGrader, TestScore};
use super::group::{Group, ROUNDING};
use crate::error::Error;
use crate::problem::model::Problem;
use crate::verdict::Verdict;

#[derive(Default)]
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
    /// The groups that people see. Kattis keeps them under `secret`.
    pub fn subtasks(&self) -> Vec<&Group> {
        let mut subtasks = Vec::new();
        for top in self.scored_root().into_iter().flat_map(Group::groups) {
            let holds_only_groups = top.groups().count() == top.members.len().max(1);
            match top.name == "secret" && holds_only_groups {
                true => subtasks.extend(top.groups()),
                false => subtasks.push(top),
            }
        }
        subtasks
    }

    pub fn max_score(&self) -> f64 {
        self.scored_root().map_or(100.0, |it| rounded(it.points))
    }

    /// Whether a score or a verdict can still change after the first failing test.
    pub fn needs_every_test(&self) -> bool {
        self.scoring.root.is_some()
    }

    /// What a checker's points for this test are out of, where the package says.
    pub fn full_points(&self, test: &str) -> Option<f64> {
        self.scoring.full_points.get(test).copied()
    }

    /// For when the tests are no longer those that the scoring describes.
    pub fn drop_scoring(&mut self) {
        self.scoring.root = None;
        (self.solutions.iter_mut()).for_each(|solution| solution.score = None);
    }

    /// `results` has a place for each of the problem's tests, empty if it was not run. Without
    /// subtasks, the score is the share of the `chosen` tests that passed.
    pub fn score(&self, results: &[Option<TestScore>], chosen: usize, grader: RunGrader) -> Score {
        let mut score = Score::default();
        if let Some(root) = &self.scoring.root {
            let mut grading = Grading::new(self, results, grader);
            let grade = grading.grade(root);
            let verdict = self.scoring.gives_verdict.then_some(grade.verdict);
            let counts = verdict.is_none_or(Verdict::is_accepted);
            let paid = |it: Option<&f64>| it.filter(|_| counts).map_or(0.0, |it| rounded(*it));
            let subtasks = self.subtasks().into_iter().map(|it| SubtaskScore {
                name: it.name.clone(),
                score: paid(grading.scores.get(&ptr::from_ref(it))),
                max_score: it.points,
            });
            score.subtasks = subtasks.collect();
            score.points = paid(Some(&grade.score));
            let was_all_run = grading.reached.iter().all(|&at| results[at].is_some());
            score.verdict = verdict.filter(|_| was_all_run);
            score.fault = grading.fault;
        }
        if self.scored_root().is_none() {
            let earned: f64 = results.iter().flatten().map(|it| it.credit).sum();
            score.points = rounded(100.0 * earned / chosen.max(1) as f64);
        }
        let passes = |it: &Option<TestScore>| it.is_some_and(|it| it.verdict.is_accepted());
        let falls_short = score.points < self.max_score() - ROUNDING;
        if score.fault.is_some() {
            score.verdict = Some(Verdict::JudgeError);
        } else if falls_short && !results.is_empty() && results.iter().all(passes) {
            score.verdict = Some(Verdict::PartialCredit);
        } else if falls_short && self.scored_root().is_some() {
            // Kattis accepts a partial score. The first failing test says more, as with subtasks.
            score.verdict.take_if(|it| it.is_accepted());
        }
        score
    }

    /// Whether an earlier failure has ended the test's group, so that it cannot change a score.
    pub fn is_skipped(&self, at: usize, results: &[Option<TestScore>]) -> bool {
        let Some(root) = &self.scoring.root else {
            return false;
        };
        // Whatever is still open is taken to pass.
        let pass = TestScore::new(Verdict::Accepted, 1.0, None);
        let hoped = Vec::from_iter(results.iter().map(|it| it.or(Some(pass))));
        let mut grading = Grading::new(self, &hoped, &|_, _| Ok("AC 0".to_owned()));
        grading.grade(root);
        root.tests.contains(&at) && !grading.reached.contains(&at)
    }

    fn scored_root(&self) -> Option<&Group> {
        (self.scoring.root.as_ref()).filter(|_| !self.scoring.is_pass_fail)
    }
}

/// To six decimals. Adding 0 turns `-0` into `0`.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}
