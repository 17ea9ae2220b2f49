//! Holds the reference to the stored answers, before any answer of its own is stored or trusted.

use std::time::{Duration, Instant};

use super::reference::{Answer, DECLINED, Reference, with_input};
use super::{Case, Checker, Judge, Start, Suite, pool};
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::Test;
use crate::spec::Range;
use crate::warning::{About, warn};

/// A brute force that is too slow for this many tests is not tried on larger ones.
const MOST_TOO_SLOW: u32 = 3;
const EXCUSE: &str = "and is trusted only because that is outside the spec or --range";

/// How the reference does on one stored test.
pub enum Agreement {
    Agrees,
    Differs(Error),
    /// It says that the input does not count, or cannot read it.
    Declines(Error),
    TooHard(Error),
    Crashes(Error),
}

/// One worker's reference, and the checker for its answers.
pub struct ReferenceTrial<'a> {
    suite: &'a Suite<'a>,
    reference: Reference<'a>,
    checker: Checker<'a>,
}

impl<'a> ReferenceTrial<'a> {
    pub fn new(suite: &'a Suite, start: Start) -> Result<Self> {
        Ok(Self {
            suite,
            reference: Reference::new(suite.judge, start)?,
            checker: Checker::new(suite.judge, start),
        })
    }

    pub fn on(&mut self, index: usize) -> Result<Agreement> {
        let test = self.suite.tests[index];
        let case = self.suite.case(index)?;
        let blame = |error| with_input(error, &test.input.to_string(), &case.input);
        let declines = |error: Error| Agreement::Declines(error.in_file(&test.input));
        Ok(match self.reference.try_answer(&case.input) {
            Ok(Answer::Given { text, .. }) => self.compare(test, &case, &text)?,
            Ok(Answer::Declined) => declines(Error::usage(DECLINED)),
            Ok(Answer::TooHard(error)) => Agreement::TooHard(blame(error)),
            Err(error) => match error.kind {
                ErrorKind::Usage => declines(error),
                ErrorKind::Judge => Agreement::Crashes(blame(error)),
                ErrorKind::Interrupted => return Err(error),
            },
        })
    }

    fn compare(&mut self, test: &Test, case: &Case, answer: &Content) -> Result<Agreement> {
        let outcome = self.checker.check(case, answer)?;
        if outcome.verdict.is_accepted() {
            return Ok(Agreement::Agrees);
        }
        let program = self.reference.program();
        let name = program.map_or("it".into(), |it| it.source.location.to_string());
        let error = Error::usage(format!(
            "the reference does not agree with this answer ({}); correct {name}, or replace the \
             answer with `minijudge solve --write --force`",
            outcome.message
        ));
        let file = test.answer.as_ref().unwrap_or(&test.input);
        Ok(Agreement::Differs(error.in_file(file)))
    }
}

impl Judge<'_> {
    /// Whether the reference can be held to this test's answer. An interactor may read the stored
    /// answer, and one that a package lacked has only just come from the reference.
    pub fn tests_reference(&self, test: &Test) -> bool {
        let problem = self.problem;
        let answer = &test.answer;
        problem.reference.is_some()
            && problem.checking.interactor.is_none()
            && answer.is_some()
            && test.input.path().exists()
            && !(problem.storage.unmade.iter()).any(|it| it.answer == *answer)
    }

    /// Refuses a reference that gets one of `tests` wrong, or crashes on it. It may be a brute
    /// force, so it may be too slow; and if it passes some test, it may fail those that it will not
    /// be asked about, outside the spec or `ranges`. A run ends at a solution's time limit, and the
    /// check after about `patience`.
    pub fn check_reference<'t>(
        &self,
        tests: impl IntoIterator<Item = &'t Test>,
        ranges: &[Range],
        patience: Option<Duration>,
    ) -> Result<()> {
        let tests = tests.into_iter().filter(|it| self.tests_reference(it));
        let suite = Suite::smallest_first(self, tests.collect());
        let asked = (self.problem.inputs.spec.as_ref()).and_then(|it| it.narrowed(ranges).ok());
        let patience = patience.unwrap_or(Duration::MAX);
        let prepare = |start| -> Result<_> {
            let mut trial = ReferenceTrial::new(&suite, start)?;
            if let Reference::Program(solution) = &mut trial.reference {
                let limit = self.limits(&solution.runner.program.language).time;
                solution.request.time = Some(limit.min(patience));
            }
            Ok(trial)
        };
        let cold = |index| prepare(Start::Cold)?.on(index);
        let attempt = |trial: &mut ReferenceTrial, index| match trial.on(index)? {
            Agreement::Differs(_) | Agreement::Crashes(_) => Ok((index, cold(index)?)),
            agreement => Ok((index, agreement)),
        };
        let mut started = None;
        let mut passed = 0;
        let mut too_slow = 0;
        let mut excusable = None;
        let take_in = |(index, agreement)| {
            match agreement {
                Agreement::Agrees => passed += 1,
                Agreement::Declines(_) => {}
                Agreement::TooHard(_) => too_slow += 1,
                Agreement::Differs(error) | Agreement::Crashes(error) => {
                    let input = suite.case(index)?.input;
                    if (asked.as_ref()).is_none_or(|it| it.validate(&mut input.reader()).is_ok()) {
                        return Err(error);
                    }
                    excusable.get_or_insert((&suite.tests[index].input, error));
                }
            }
            // The time that it takes to build the reference does not count.
            let is_late = started.get_or_insert_with(Instant::now).elapsed() > patience;
            Ok(pool::stop_if(too_slow == MOST_TOO_SLOW || is_late))
        };
        let warm = || prepare(Start::Warm);
        let tests = 0..suite.tests.len();
        pool::run(self.machine.jobs, tests, warm, attempt, take_in)?;
        let excuse = |input| format!("the reference fails {input}, {EXCUSE}");
        match excusable {
            Some((_, error)) if passed == 0 => return Err(error),
            Some((input, _)) => warn(About::Problem, excuse(input)),
            None => {}
        }
        Ok(())
    }
}
