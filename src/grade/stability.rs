//! Finds the results that might be different on another day.
//!
//! Building everyone's program twice would double the time that a class takes. So each program is
//! only run again, on its quick tests, where fresh addresses change what uninitialised memory holds.
//! One that the compiler warned of is also built again, with its variables filled with a pattern.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use crate::compare::Comparison;
use crate::compile::{Flavor, Program, Source};
use crate::error::{ErrorKind, Result};
use crate::judge::{Judgement, SolutionRunner, Start, Suite, TestResult};
use crate::units::show_time;
use crate::verdict::Verdict;

/// Tests are run again up to this many times in all, while they take little beside a compilation.
const MOST_RUNS: usize = 24;
const FEWEST_RUNS: usize = 4;
const RUNS_TIME: Duration = Duration::from_millis(50);
/// GCC 12 and Clang 8 know it.
const FILL_WITH_PATTERN: &str = "-ftrivial-auto-var-init=pattern";

pub struct Instability {
    pub cause: Cause,
    /// The name of the test that showed it, if one did.
    pub test: Option<String>,
    /// The compiler's, of an uninitialised variable.
    pub warning: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Uninitialised,
    Varies,
    NearLimit(Duration),
}

pub fn check(suite: &Suite, source: &Source, first: &Judgement) -> Result<Option<Instability>> {
    if first.tests.is_empty() || first.error.is_some() {
        return Ok(None);
    }

    match find_cause(suite, source, first) {
        // The mark is made, and a failure to double-check it does not unmake it.
        Err(error) if error.kind != ErrorKind::Interrupted => Ok(None),
        found => found,
    }
}

fn find_cause(suite: &Suite, source: &Source, first: &Judgement) -> Result<Option<Instability>> {
    let is_cause = |line: &&str| line.contains("warning: ") && line.ends_with("uninitialized]");
    let warning = first.compile_output.lines().find(is_cause);
    let found = |cause, test: Option<&TestResult>| Instability {
        cause,
        test: test.map(|it| it.name.to_string()),
        warning: warning.map(str::to_owned),
    };
    let cause = warning.map_or(Cause::Varies, |_| Cause::Uninitialised);
    let mut filled = source.clone();
    filled.flags.push(FILL_WITH_PATTERN.to_owned());
    for source in [source].into_iter().chain(warning.map(|_| &filled)) {
        let Some(program) = suite.judge.machine.build(source, Flavor::Plain)?.program else {
            // With an older compiler, the warning is all that there is to go by.
            return Ok(warning.map(|_| found(cause, None)));
        };
        if let Some(at) = first_change(suite, &program, first)? {
            return Ok(Some(found(cause, first.tests.get(at))));
        }
    }
    // A wrong answer is wrong however quickly it comes.
    let hangs_on_time = |TestResult { outcome: it, .. }: &TestResult| {
        it.near_limit && (it.verdict.earns_credit() || it.verdict == Verdict::TimeLimit)
    };
    let near = first.tests.iter().find(|it| hangs_on_time(it));
    Ok(near.map(|it| found(Cause::NearLimit(it.outcome.cpu), near)))
}

/// The position of a test that ends otherwise when it is run again.
fn first_change(suite: &Suite, program: &Program, first: &Judgement) -> Result<Option<usize>> {
    let mut solution = SolutionRunner::new(suite.judge, program, Start::Cold)?;
    for at in sample(&first.tests, suite.judge.limits(&program.language).time) {
        let case = suite.case(at)?;
        let second = suite.result(at, &case, solution.judge(&case)?);
        // Wording is forgiven only for all the tests together, so the outputs must speak for themselves.
        let differs = match case.comparison {
            Comparison::Answers(_) => first.tests[at].actual != second.actual,
            _ => differ(&first.tests[at], &second),
        };
        if differs {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// The failed tests come first: a test that was lost by chance will most likely pass now.
fn sample(tests: &[TestResult], limit: Duration) -> Vec<usize> {
    let outcomes = Vec::from_iter(tests.iter().map(|it| &it.outcome));
    // One that slept for long is no quicker to run again than one that worked.
    let mut quick = Vec::from_iter(0..outcomes.len());
    quick.retain(|&at| outcomes[at].cpu.max(outcomes[at].wall / 10) <= limit / 4);
    quick.sort_by_key(|&at| outcomes[at].verdict.is_accepted());
    let mut sample = Vec::new();
    let mut spent = Duration::ZERO;
    for &at in quick.iter().cycle().take(MOST_RUNS) {
        spent += outcomes[at].cpu;
        if spent > RUNS_TIME && sample.len() >= FEWEST_RUNS {
            break;
        }
        sample.push(at);
    }
    sample
}

/// A wrong output counts if it is wrong in another way, for by chance it may be right.
fn differ(first: &TestResult, second: &TestResult) -> bool {
    let one = &first.outcome;
    let other = &second.outcome;
    // A checker gives no diff, and may say the same of every wrong output.
    let is_wrong_otherwise = match one.diff.is_empty() {
        true => first.actual != second.actual,
        false => one.diff != other.diff,
    };
    one.verdict != other.verdict
        || one.credit != other.credit
        || one.verdict == Verdict::WrongAnswer
            && (is_wrong_otherwise || one.message != other.message)
}

impl Cause {
    /// For JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Uninitialised => "uninitialised",
            Self::Varies => "varies",
            Self::NearLimit(_) => "time",
        }
    }

    /// It tells nothing of any test, so a student may read it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Uninitialised => "the result depends on a variable that was never given a value",
            Self::Varies => {
                "the result changes from run to run, as with uninitialised memory or random numbers"
            }
            Self::NearLimit(_) => "the time is near the limit",
        }
    }
}

impl Display for Instability {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(self.cause.words())?;
        if let Cause::NearLimit(took) = self.cause {
            write!(out, ", at {}", show_time(took))?;
        }
        if let Some(test) = &self.test {
            write!(out, " (test {test})")?;
        }
        (self.warning.iter()).try_for_each(|warning| write!(out, "\n{warning}"))
    }
}
