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

    /// The limits that somebody chose for this language and test. The others are defaults.
    pub(super) fn chosen_limits(&self, language: &Language, of_test: OwnLimits) -> OwnLimits {
        let own = self.problem.limits.for_language(&language.name);
        OwnLimits {
            time: own.time.or(of_test.time).or(self.time),
            memory: own.memory.or(of_test.memory).or(self.problem.limits.memory),
        }
    }

    /// A Kattis package may leave its time limit to be worked out from its accepted solutions.
    pub(super) fn measure_time_limit(&mut self) -> Result<()> {
        let problem = self.problem;
        problem.limits.require_known()?;
        let (None, Some(multiplier)) = (self.time, problem.limits.time_multiplier) else {
            return Ok(());
        };
        if problem.checked_tests()?.is_empty() {
            return Err(Suite::no_tests(self));
        }
        self.time = Some(Duration::from_secs(60));
        let mut tests = Vec::from_iter(&problem.tests);
        tests.retain(|it| Suite::missing_answer(self, it).is_none());
        let sources = Vec::from_iter(problem.accepted_solutions().map(|it| self.source(it)));
        let suite = Suite::unchecked(self, tests);
        let mut judged = suite.judge_each(&sources, !problem.needs_every_test())?;
        judged.retain(|it| it.verdict.is_some_and(Verdict::earns_credit));
        let slowest = judged.iter().map(|it| it.slowest()).max();
        let seconds = slowest.map(|it| (it.as_secs_f64() * multiplier).ceil().max(1.0));
        self.time = seconds.map(|it| Duration::from_secs(it as u64));
        self.time.map(drop).ok_or(Error::usage(NOTHING_TO_MEASURE))
    }
}
