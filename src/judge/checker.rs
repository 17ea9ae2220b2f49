//! Says whether an output is right: by comparing it with the answer, or by asking the checker.

use super::referee::Referee;
use super::{Case, Judge, Outcome, Start};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub struct Checker<'a> {
    judge: &'a Judge<'a>,
    start: Start,
    /// Built when the first output is checked.
    program: Option<Referee<'a>>,
    /// Of the last check.
    pub was_warm: bool,
}

impl<'a> Checker<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Self {
        Self {
            judge,
            start,
            program: None,
            was_warm: false,
        }
    }

    pub fn check(&mut self, case: &Case, output: &Content) -> Result<Outcome> {
        if self.program.is_none() {
            self.program = Referee::checker(self.judge, self.start)?;
        }
        let Some(program) = &mut self.program else {
            return self.compare(case, output);
        };
        let run = program.run_on(case, output)?;
        self.was_warm = run.usage.was_warm;
        program.ruling(case, &run)
    }

    /// `check`, with a try on wrong outputs now and then until the checker has rejected something.
    /// Where no tests are stored, it can be tried only on the inputs that come up.
    pub(super) fn check_warily(&mut self, case: &Case, output: &Content) -> Result<Outcome> {
        let outcome = self.check(case, output)?;
        let evidence = &self.judge.evidence;
        if let Some(program) = &mut self.program
            && (!outcome.verdict.is_accepted()
                || evidence.note_acceptance() && !program.is_lenient(std::slice::from_ref(case))?)
        {
            evidence.note_rejection();
        }
        Ok(outcome)
    }

    fn compare(&self, case: &Case, output: &Content) -> Result<Outcome> {
        let warn = |warning: &str| warn(About::Problem, warning);
        let Some(mismatch) = case.comparison.compare(&case.answer, output, warn)? else {
            return Ok(Outcome::accepted());
        };
        if self.judge.problem.checking.has_several_answers {
            return Err(Error::usage(format!(
                "an output differs from the answer ({}), but the statement allows several answers, \
                 so a checker is needed; give --checker FILE, or --compare tokens if only one is right",
                mismatch.message
            )));
        }
        let verdict = match mismatch.only_spacing {
            true => Verdict::PresentationError,
            false => Verdict::WrongAnswer,
        };
        Ok(Outcome {
            diff: mismatch.diff,
            ..Outcome::new(verdict, mismatch.message)
        })
    }
}
