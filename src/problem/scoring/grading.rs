//! Walks the tree of groups as Kattis's default grader does, from the tests' results upward.

use std::collections::HashMap;

use super::group::{Credit, Group, GroupRule, Member, ROUNDING, VerdictMode, is_within};
use crate::error::{Error, Result};
use crate::problem::model::Problem;
use crate::text;
use crate::verdict::Verdict::{self, *};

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
    pub(super) verdict: Verdict,
    /// The share of the test earned, from 0 to 1.
    pub(super) credit: f64,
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
pub struct Grade {
    pub verdict: Verdict,
    pub score: f64,
}

/// Runs the package's own grader with these arguments on this input, and gives what it printed.
pub type RunGrader<'a> = &'a dyn Fn(&[String], String) -> Result<String>;

pub struct Grading<'a> {
    problem: &'a Problem,
    run_grader: RunGrader<'a>,
    /// Empty for a test that was not run.
    results: &'a [Option<TestScore>],
    /// The tests that were reached.
    pub reached: Vec<usize>,
    /// The score of each group below the root that was reached. Two may have one name.
    pub scores: HashMap<*const Group, f64>,
    /// A score that breaks the package's own bounds.
    pub fault: Option<Error>,
}

impl<'a> Grading<'a> {
    pub fn new(problem: &'a Problem, results: &'a [Option<TestScore>], run: RunGrader<'a>) -> Self {
        Self {
            problem,
            run_grader: run,
            results,
            reached: Vec::new(),
            scores: HashMap::new(),
            fault: None,
        }
    }

    pub fn grade(&mut self, group: &'a Group) -> Grade {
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
        let mut grade = combined(rule, &grades);
        if let Some(arguments) = &rule.grader_args {
            match self.ask_grader(arguments, &grades) {
                Ok(own) => grade = own,
                Err(fault) => _ = self.fault.get_or_insert(fault),
            }
        }
        if let (Some((range, place)), Accepted) = (&rule.range, grade.verdict)
            && !is_within(grade.score, range)
        {
            let message = format!("{} scores {}, but {place}", group.name, grade.score);
            self.fault.get_or_insert(Error::judge(message));
        }
        grade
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
            // The format has no JE, PE or PC.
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
        let credit = self.problem.scoring.credit;
        let is_legacy = self.problem.scoring.gives_verdict;
        let test = self.results[at].unwrap_or(TestScore::new(WrongAnswer, 0.0, None));
        let score = match test.points.filter(|_| credit != Credit::Share) {
            _ if !test.verdict.earns_credit() => rule.reject_score,
            Some(points) if is_legacy || (0.0..=worth + ROUNDING).contains(&points) => points,
            // The score of a test that is worth nothing, such as a sample, is ignored.
            Some(points) if worth > 0.0 => {
                let name = &self.problem.tests[at].name;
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

/// Fails each of the parent's groups that depends on one that failed.
fn bar_dependents(parent: &Group, grades: &mut [Grade]) {
    // Another judge's subtask may depend on a later one, so one pass may not be enough.
    for _ in parent.groups().filter(|it| !it.depends_on.is_empty()) {
        for (at, group) in parent.groups().enumerate() {
            if (group.depends_on.iter()).any(|&other| grades[other].verdict != Accepted) {
                grades[at].verdict = WrongAnswer;
                grades[at].score = 0.0;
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
