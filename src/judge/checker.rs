//! Says whether an output is right: by comparing it with the answer, or by asking the checker.

use super::case::Case;
use super::outcome::Outcome;
use super::prepared::Judge;
use super::protocol::{ANSWER, INPUT, OUTPUT, Ruling};
use super::runner::{Call, Runner, Start};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::problem::Protocol;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub struct Checker<'a> {
    judge: &'a Judge<'a>,
    start: Start,
    runner: Option<Runner<'a>>,
    /// Of the last check.
    pub was_warm: bool,
}

impl<'a> Checker<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Self {
        Self {
            judge,
            start,
            runner: None,
            was_warm: false,
        }
    }

    pub fn check(&mut self, case: &Case, output: &Content) -> Result<Outcome> {
        let judge = self.judge;
        let Some(helper) = &judge.problem.checking.checker else {
            return self.compare(case, output);
        };
        let runner = match &mut self.runner {
            Some(runner) => runner,
            none => none.insert(judge.helper_runner(
                "checker",
                &helper.source,
                &judge.checker,
                self.start,
            )?),
        };
        let ruling = Ruling {
            role: "checker",
            helper,
            case,
            credit: judge.problem.scoring.credit,
        };
        // It gets copies, since it may read no other files.
        let files = [
            (INPUT, &case.input),
            (ANSWER, &case.answer),
            (OUTPUT, output),
        ];
        let reads_stdin = helper.protocol == Protocol::Kattis;
        let run = runner.run(&Call {
            request: ruling.request(),
            stdin: reads_stdin.then_some(output),
            files: &files[..if reads_stdin { 2 } else { 3 }],
        })?;
        self.was_warm = run.usage.was_warm;
        ruling.read(&run, runner)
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
