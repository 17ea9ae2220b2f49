//! Checks a problem: its inputs, its answers, and the verdicts and scores of its solutions.
//!
//! A fault or a surprise fails the problem. What only makes it weaker or harder to keep, such as a
//! bound that no test reaches or a tight time limit, is a warning or advice, and fails nothing.

mod answers;
pub mod bounds;
mod inputs;
mod timing;
mod upkeep;

use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Rules, Start, Status, Submission, Suite, Validator, pool};
use crate::language::UNKNOWN_LANGUAGE;
use crate::problem::{KnownSolution, Problem, Test};
use crate::verdict::Verdict;
use bounds::SpecBounds;
pub use timing::{Advice, Timed, Timing};

#[derive(Default)]
pub struct Verification {
    pub problem: String,
    pub test_count: usize,
    /// Whether anything could check the inputs, and the answers.
    pub inputs_checked: bool,
    pub answers_checked: bool,
    /// Bad inputs and stale answers.
    pub faults: Vec<Error>,
    pub solutions: Vec<Verified>,
    pub timing: Option<Timing>,
    /// A validator, checker or reference that failed.
    pub errors: Vec<Error>,
}

pub struct Verified {
    pub submission: Submission,
    /// The verdicts and the score that the problem states for it.
    pub stated: KnownSolution,
}

impl Verified {
    pub fn is_surprising(&self) -> bool {
        self.has_unexpected_verdict() || self.has_unexpected_score()
    }

    pub fn has_unexpected_score(&self) -> bool {
        let was_scored = self
            .submission
            .verdict
            .is_some_and(|it| it != Verdict::JudgeError);
        was_scored && !self.stated.may_score(self.submission.score)
    }

    pub fn has_unexpected_verdict(&self) -> bool {
        self.submission.verdict.is_some_and(|verdict| {
            verdict != Verdict::JudgeError && !self.stated.expected.contains(&verdict)
        })
    }
}

impl Verification {
    pub fn holds(&self) -> bool {
        self.faults.is_empty() && !self.solutions.iter().any(Verified::is_surprising)
    }

    /// Carries on past the failure of a helper program, which leaves the rest worth checking.
    fn attempt<T>(&mut self, check: Result<T>) -> Result<Option<T>> {
        match check {
            Err(error) if error.kind == ErrorKind::Judge => {
                self.errors.push(error);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Gives the tests that solutions can be judged on: nobody is to blame for failing a test
    /// that is itself at fault.
    fn check_inputs<'a>(&mut self, rules: &Rules<'a>) -> Result<Vec<&'a Test>> {
        let problem = rules.problem;
        let bounds = problem.spec.as_ref().map(SpecBounds::new);
        let Some(mut inspected) = self.attempt(inputs::inspect(rules, bounds.as_ref()))? else {
            return Ok(problem.tests.iter().collect());
        };
        self.inputs_checked = bounds.is_some() || !Validator::new(rules, Start::Cold)?.is_empty();
        let faults = inspected
            .iter()
            .flat_map(|it| it.fault.iter().chain(&it.out_of_range));
        self.faults.extend(faults.cloned());
        inspected.retain(|it| it.fault.is_none());
        upkeep::warn_of_duplicates(rules, &inspected)?;
        // A faulty test may be the one that was meant to reach a bound.
        if let Some(bounds) = bounds.filter(|_| self.faults.is_empty()) {
            bounds.warn_of_unreached(rules, &Vec::from_iter(inspected.iter().map(|it| &it.reach)));
        }
        Ok(inspected.iter().map(|it| it.test).collect())
    }
}

pub fn verify(rules: &Rules) -> Result<Verification> {
    let (judge, problem) = (rules.judge, rules.problem);
    let test_count = problem.checked_tests()?.len();
    if test_count == 0 {
        return Err(Suite::no_tests(rules));
    }
    let mut found = Verification {
        problem: problem.name.clone(),
        test_count,
        ..Default::default()
    };
    let begin = |what: &str, steps: usize| {
        judge.begin(
            &format!("Checking the {what} of {}", problem.name),
            Some(steps as u64),
        );
    };

    begin("tests", test_count);
    let suite = Suite::unchecked(rules, found.check_inputs(rules)?);
    upkeep::warn_of_stale_tests(rules)?;
    // An interactor may read the stored answer, so there only the solutions can check it.
    if problem.reference.is_some() && problem.interactor.is_none() {
        begin("answers", suite.tests.len());
        let stale = found.attempt(answers::stale_answers(&suite))?;
        found.answers_checked = stale.is_some();
        found.faults.extend(stale.unwrap_or_default());
    }
    if !suite.tests.is_empty() {
        found.solutions = check_solutions(&suite)?;
        found.timing = timing::timing(&suite, &found.solutions)?;
    }
    let submissions = found.solutions.iter().map(|it| &it.submission);
    let mut judged = submissions.filter(|it| it.status == Status::Judged);
    found.errors.extend(judged.find_map(|it| it.error.clone()));
    if !found.inputs_checked
        && !found.answers_checked
        && problem.solutions.is_empty()
        && found.errors.is_empty()
    {
        let message =
            "nothing here can be verified; add a spec, a reference or solutions to the problem";
        return Err(problem
            .folder
            .iter()
            .fold(Error::usage(message), Error::in_file));
    }
    Ok(found)
}

fn check_solutions(suite: &Suite) -> Result<Vec<Verified>> {
    let (judge, problem) = (suite.rules.judge, suite.rules.problem);
    let steps = problem.solutions.len() * suite.tests.len();
    judge.begin(
        &format!("Judging the solutions of {}", problem.name),
        Some(steps as u64),
    );
    let jobs = pool::share(judge.jobs, problem.solutions.len());
    pool::map(judge.jobs, problem.solutions.iter(), |solution| {
        let mut stated = solution.clone();
        // With a faulty test left out, a score means nothing.
        stated
            .score
            .take_if(|_| suite.tests.len() < problem.tests.len());
        let fail_fast =
            !stated.is_accepted() && stated.score.is_none() && !problem.needs_every_test();
        let source = suite.rules.source(&solution.source);
        let mut submission = suite.judge(&source, fail_fast, jobs)?;
        // As with a missing compiler, the problem is not at fault.
        if source.is_in_unknown_language(&judge.compiler.languages) {
            submission.notes = vec![UNKNOWN_LANGUAGE.to_owned()];
            submission.error = Some(Error::judge(UNKNOWN_LANGUAGE).in_file(&source.location));
        }
        Ok(Verified { submission, stated })
    })
}

/// For a warning, which may be one of several problems'.
fn subject(problem: &Problem) -> &str {
    match problem.name.as_str() {
        "" => "this problem",
        name => name,
    }
}
