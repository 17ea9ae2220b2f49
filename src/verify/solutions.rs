//! Judges a problem's solutions, and compares each with what the problem says of it.

use crate::error::{Error, Result};
use crate::judge::{Judgement, Suite, pool};
use crate::language::UNKNOWN_LANGUAGE;
use crate::problem::KnownSolution;
use crate::verdict::Verdict;

pub struct Verified {
    pub submission: Judgement,
    /// The verdicts and the score that the problem states for it.
    pub stated: KnownSolution,
}

impl Verified {
    pub fn is_surprising(&self) -> bool {
        self.has_unexpected_verdict() || self.has_unexpected_score()
    }

    pub fn has_unexpected_score(&self) -> bool {
        self.verdict().is_some() && !self.stated.may_score(self.submission.score)
    }

    pub fn has_unexpected_verdict(&self) -> bool {
        // Partial credit on one test may hide a failure on a later one.
        let fails = (self.submission.tests.iter()).any(|it| !it.outcome.verdict.earns_credit());
        let is_hidden =
            |verdict| verdict == Verdict::PartialCredit && self.stated.is_accepted() && fails;
        (self.verdict()).is_some_and(|it| !self.stated.expected.contains(&it) || is_hidden(it))
    }

    /// A failure of the judge says nothing of the solution.
    fn verdict(&self) -> Option<Verdict> {
        (self.submission.verdict).filter(|it| *it != Verdict::JudgeError)
    }
}

pub fn check_solutions(suite: &Suite) -> Result<Vec<Verified>> {
    let machine = suite.judge.machine;
    let problem = suite.judge.problem;
    let steps = problem.solutions.len() * suite.tests.len();
    let activity = format!("Judging the solutions of {}", problem.name);
    machine.begin(&activity, Some(steps as u64));
    let jobs = pool::share(machine.jobs, problem.solutions.len());
    pool::map(machine.jobs, problem.solutions.iter(), |solution| {
        let mut stated = solution.clone();
        // With a faulty test left out, a score means nothing.
        (stated.score).take_if(|_| suite.tests.len() < problem.tests.len());
        let fail_fast =
            !stated.is_accepted() && stated.score.is_none() && !problem.needs_every_test();
        let source = suite.judge.source(&solution.source);
        let mut submission = suite.judge(&source, fail_fast, jobs)?;
        // As with a missing compiler, the problem is not at fault.
        if source.is_in_unknown_language(&machine.compiler.languages) {
            submission.notes = vec![UNKNOWN_LANGUAGE.to_owned()];
            submission.error = Some(Error::judge(UNKNOWN_LANGUAGE).in_file(&source.location));
        }
        Ok(Verified { submission, stated })
    })
}
