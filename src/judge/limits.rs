//! The limits that each program of a problem runs under.

use std::time::Duration;

use super::{Judge, Suite};
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::language::Language;
use crate::problem::{DEFAULT_MEMORY, DEFAULT_OUTPUT, DEFAULT_TIME, OwnLimits};
use crate::process::Limits;
use crate::units::GB;
use crate::verdict::Verdict;

const NOTHING_TO_MEASURE: &str = "the package's time limit depends on an accepted solution, and \
    none passes here; give --time-limit";

impl Judge<'_> {
    pub fn time_limit(&self) -> Duration {
        self.time.unwrap_or(DEFAULT_TIME)
    }

    /// With the language's allowance, unless the problem sets limits for that language.
    pub fn limits(&self, language: &Language) -> Limits {
        self.limits_on_test(language, OwnLimits::default())
    }

    pub(super) fn limits_on_test(&self, language: &Language, of_test: OwnLimits) -> Limits {
        let given = &self.problem.limits;
        let own = given.for_language(&language.name);
        let (time_factor, extra_memory) = match given.no_allowances {
            true => (1.0, 0),
            false => (language.time_factor, language.extra_memory),
        };
        let time = of_test.time.unwrap_or(self.time_limit());
        let memory = of_test.memory.or(given.memory).unwrap_or(DEFAULT_MEMORY);
        Limits {
            time: own.time.unwrap_or(time.mul_f64(time_factor)),
            memory: own.memory.unwrap_or(memory + extra_memory),
            output: given.output.unwrap_or(DEFAULT_OUTPUT),
        }
    }

    /// For the programs that judging relies on: they only must not run away.
    pub fn generous_limits(&self) -> Limits {
        let given = &self.problem.limits;
        let time = (self.time_limit() * 10).max(Duration::from_secs(10));
        let memory = (given.memory.unwrap_or(0) * 2).max(2 * GB);
        Limits {
            time: time.max(given.helpers.time.unwrap_or_default()),
            memory: memory.max(given.helpers.memory.unwrap_or_default()),
            output: LARGEST_TEST,
        }
    }

    /// The option to give, if this verdict came from a limit that nobody chose.
    pub(super) fn default_behind(
        &self,
        verdict: Verdict,
        language: &Language,
        of_test: OwnLimits,
    ) -> Option<&'static str> {
        let given = &self.problem.limits;
        let own = given.for_language(&language.name);
        let has_time = self.time.or(own.time).or(of_test.time).is_some();
        let has_memory = given.memory.or(own.memory).or(of_test.memory).is_some();
        match verdict {
            Verdict::TimeLimit if !has_time => Some("--time-limit"),
            Verdict::MemoryLimit if !has_memory => Some("--memory-limit"),
            _ => None,
        }
    }

    /// A Kattis package may leave its time limit to be worked out from its accepted solutions.
    pub(super) fn measure_time_limit(&mut self) -> Result<()> {
        let (machine, problem) = (self.machine, self.problem);
        problem.limits.require_known()?;
        let (None, Some(multiplier)) = (self.time, problem.limits.time_multiplier) else {
            return Ok(());
        };
        self.time = Some(Duration::from_secs(60));
        let mut tests = Vec::from_iter(&problem.tests);
        tests.retain(|it| Suite::missing_answer(self, it).is_none());
        let steps = problem.accepted_solutions().count() * tests.len();
        machine.begin("Measuring the time limit", Some(steps as u64));
        let (suite, fail_fast) = (Suite::unchecked(self, tests), !problem.needs_every_test());
        let mut slowest = None;
        for solution in problem.accepted_solutions() {
            let submission = suite.judge(&self.source(solution), fail_fast, machine.jobs)?;
            if submission.verdict.is_some_and(|it| it.earns_credit()) {
                slowest = slowest.max(Some(submission.slowest()));
            }
        }
        let seconds = slowest.map(|it| (it.as_secs_f64() * multiplier).ceil().max(1.0));
        self.time = seconds.map(|it| Duration::from_secs(it as u64));
        self.time.map(drop).ok_or(Error::usage(NOTHING_TO_MEASURE))
    }
}
