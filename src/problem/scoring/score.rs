//! Scores a submission. The tree of groups is walked as Kattis's default grader walks it.

use std::collections::HashMap;
use std::ptr;

use super::group::{Credit, Group, GroupRule, Member, VerdictMode};
use crate::error::{Error, Result};
use crate::problem::model::Problem;
use crate::text;
use crate::verdict::Verdict::{self, *};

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
            match top.name == "secret" && top.groups().count() == top.members.len().max(1) {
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
    /// subtasks, the score is the share of the `selected` tests that passed.
    pub fn score(
        &self,
        results: &[Option<TestScore>],
        selected: usize,
        grader: RunGrader,
    ) -> Score {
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
            (score.points, score.subtasks) = (paid(Some(&grade.score)), subtasks.collect());
            let was_all_run = grading.reached.iter().all(|&at| results[at].is_some());
            score.verdict = verdict.filter(|_| was_all_run);
            score.fault = grading.fault;
        }
        if self.scored_root().is_none() {
            let earned: f64 = results.iter().flatten().map(|it| it.credit).sum();
            score.points = rounded(100.0 * earned / selected.max(1) as f64);
        }
        let passes = |it: &Option<TestScore>| it.is_some_and(|it| it.verdict.is_accepted());
        let falls_short = score.points < self.max_score() - 1e-6;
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
        // Whatever is still open is taken to pass.
        let pass = TestScore::new(Verdict::Accepted, 1.0, None);
        let hoped = Vec::from_iter(results.iter().map(|it| it.or(Some(pass))));
        let mut grading = Grading::new(self, &hoped, &|_, _| Ok("AC 0".to_owned()));
        self.scoring.root.as_ref().is_some_and(|root| {
            grading.grade(root);
            root.tests.contains(&at) && !grading.reached.contains(&at)
        })
    }

    fn scored_root(&self) -> Option<&Group> {
        (self.scoring.root.as_ref()).filter(|_| !self.scoring.is_pass_fail)
    }
}

fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

/// The order in which `worst_error` chooses.
const WORST_FIRST: [Verdict; 8] = [
    JudgeError,
    RuntimeError,
    MemoryLimit,
    TimeLimit,
    OutputLimit,
    WrongAnswer,
    PresentationError,
    PartialCredit,
];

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

#[derive(Clone, Copy)]
struct Grade {
    verdict: Verdict,
    score: f64,
}

/// Runs the package's own grader with these arguments on this input, and gives what it printed.
pub type RunGrader<'a> = &'a dyn Fn(&[String], String) -> Result<String>;

struct Grading<'a> {
    problem: &'a Problem,
    run_grader: RunGrader<'a>,
    /// Empty for a test that was not run.
    results: &'a [Option<TestScore>],
    /// The tests that were reached.
    reached: Vec<usize>,
    /// The score of each group below the root that was reached. Two may have one name.
    scores: HashMap<*const Group, f64>,
    /// A score that breaks the package's own bounds.
    fault: Option<Error>,
}

impl<'a> Grading<'a> {
    fn new(problem: &'a Problem, results: &'a [Option<TestScore>], run: RunGrader<'a>) -> Self {
        Self {
            problem,
            run_grader: run,
            results,
            reached: Vec::new(),
            scores: HashMap::new(),
            fault: None,
        }
    }

    fn grade(&mut self, group: &'a Group) -> Grade {
        let rule = &group.rule;
        let mut grades = Vec::new();
        for member in &group.members {
            let grade = match member {
                Member::Test(at, worth) => self.grade_test(*at, *worth, rule),
                Member::Group(inner) => self.grade(inner),
            };
            grades.push(grade);
            if grade.verdict != Accepted && rule.stops_at_failure {
                break;
            }
        }
        bar_dependents(group, &mut grades);
        for (member, grade) in group.members.iter().zip(&grades) {
            if let Member::Group(inner) = member {
                self.scores.insert(&**inner, grade.score);
            }
        }
        let own = (rule.grader_args.as_ref()).map(|it| self.ask_grader(it, &grades));
        let own = own.and_then(|it| it.map_err(|fault| self.fault.get_or_insert(fault)).ok());
        let Grade { verdict, score } = own.unwrap_or_else(|| combined(rule, &grades));
        if let (Some((range, place)), Accepted) = (&rule.range, verdict)
            && !(range.start() - 1e-6..=range.end() + 1e-6).contains(&score)
        {
            let message = format!("{} scores {score}, but {place}", group.name);
            self.fault.get_or_insert(Error::judge(message));
        }
        Grade { verdict, score }
    }

    fn ask_grader(&self, arguments: &[String], grades: &[Grade]) -> Result<Grade> {
        let line = |Grade { verdict, score }: &Grade| match verdict {
            Accepted | TimeLimit => format!("{} {score}\n", verdict.code()),
            RuntimeError | MemoryLimit | OutputLimit => format!("RTE {score}\n"),
            _ => format!("WA {score}\n"),
        };
        let printed = (self.run_grader)(arguments, grades.iter().map(line).collect())?;
        let read = || {
            let (code, score) = printed.trim().split_once([' ', '\t'])?;
            let code = if code == "RTE" { "RE" } else { code };
            let mut verdicts = WORST_FIRST[1..6].iter().chain([&Accepted]);
            let verdict = *verdicts.find(|it| it.code() == code)?;
            let score: f64 = score.trim().parse().ok()?;
            score.is_finite().then_some(Grade { verdict, score })
        };
        let printed = text::excerpt(&printed, 1, 60);
        let due = "where a verdict and a score are due, as in `AC 25`; correct it";
        read().ok_or_else(|| Error::judge(format!("the grader printed {printed:?}, {due}")))
    }

    fn grade_test(&mut self, at: usize, worth: f64, rule: &GroupRule) -> Grade {
        self.reached.push(at);
        let scoring = &self.problem.scoring;
        let name = &self.problem.tests[at].name;
        let credit = scoring.credit;
        let is_legacy = scoring.gives_verdict;
        let test = self.results[at].unwrap_or(TestScore::new(WrongAnswer, 0.0, None));
        let score = match test.points.filter(|_| credit != Credit::Share) {
            _ if !test.verdict.earns_credit() => rule.reject_score,
            Some(points) if is_legacy || (0.0..=worth + 1e-6).contains(&points) => points,
            // The score of a test that is worth nothing, such as a sample, is ignored.
            Some(points) if worth > 0.0 => {
                let cause = format!("the checker gives {name} a score of {points}");
                let message = format!("{cause}, where 0 to {worth} is allowed; correct it");
                self.fault.get_or_insert(Error::judge(message));
                points
            }
            _ if credit == Credit::Hydro && test.credit < 1.0 => (worth * test.credit).floor(),
            _ => worth * test.credit,
        };
        let passes = test.verdict.earns_credit() && (is_legacy || credit == Credit::Kattis);
        let verdict = if passes { Accepted } else { test.verdict };
        Grade { verdict, score }
    }
}

fn bar_dependents(parent: &Group, grades: &mut [Grade]) {
    // Another judge's subtask may depend on a later one, so one pass may not be enough.
    for _ in parent.groups().filter(|it| !it.depends_on.is_empty()) {
        for (at, group) in parent.groups().enumerate() {
            if (group.depends_on.iter()).any(|&other| grades[other].verdict != Accepted) {
                (grades[at].verdict, grades[at].score) = (WrongAnswer, 0.0);
            }
        }
    }
}

fn combined(rule: &GroupRule, grades: &[Grade]) -> Grade {
    let mut verdicts = grades.iter().map(|it| it.verdict);
    let has = |verdict: &Verdict| grades.iter().any(|it| it.verdict == *verdict);
    let failure = match rule.verdict {
        _ if rule.accepts_if_any_does && has(&Accepted) => None,
        VerdictMode::AlwaysAccept => None,
        VerdictMode::WorstError => WORST_FIRST.into_iter().find(has),
        VerdictMode::FirstError => verdicts.find(|it| *it != Accepted),
    };
    let score = rule.aggregate.of(grades.iter().map(|it| it.score));
    let verdict = failure.unwrap_or(Accepted);
    Grade { verdict, score }
}
