//! Whether the time limit keeps clear of both the right solutions and those that are too slow.
//!
//! Times are compared as shares of each solution's own limit, since languages have allowances.

use std::time::Duration;

use super::solutions::Verified;
use crate::compile::Flavor;
use crate::error::Result;
use crate::judge::{SolutionRunner, Start, Suite, pool};
use crate::process::Limits;
use crate::verdict::Verdict;

/// The margins that the Kattis problem format asks for by default.
const RIGHT_MARGIN: f64 = 2.0;
const SLOW_MARGIN: f64 = 1.5;

pub struct Timing {
    pub limit: Duration,
    pub slowest_right: Option<Timed>,
    pub fastest_slow: Option<Timed>,
}

/// A solution, on the test that takes it longest.
pub struct Timed {
    pub path: String,
    pub time: Duration,
    pub limit: Duration,
    /// It was stopped at `time`, and needs more.
    pub stopped: bool,
}

pub enum Advice {
    Safe,
    RaiseTo(Duration),
    LowerTo(Duration),
    /// The right and the slow are too close for any limit.
    NoRoom,
}

impl Timed {
    pub fn share(&self) -> f64 {
        self.time.div_duration_f64(self.limit)
    }
}

impl Timing {
    pub fn advice(&self) -> Advice {
        let least = (self.slowest_right.as_ref()).map_or(0.0, |it| it.share() * RIGHT_MARGIN);
        let slow = self.fastest_slow.as_ref().filter(|it| !it.stopped);
        let most = slow.map_or(f64::INFINITY, |it| it.share() / SLOW_MARGIN);
        match () {
            _ if least > most => Advice::NoRoom,
            _ if least > 1.0 => Advice::RaiseTo(self.limit.mul_f64(least)),
            _ if most < 1.0 => Advice::LowerTo(self.limit.mul_f64(most)),
            _ => Advice::Safe,
        }
    }
}

/// `None` if no solution says anything of time.
pub fn timing(suite: &Suite, solutions: &[Verified]) -> Result<Option<Timing>> {
    let should_pass = |it: &&Verified| it.stated.is_accepted();
    let right = (solutions.iter().filter(should_pass)).filter_map(as_judged);
    let slow = solutions.iter().filter(|solution| {
        let expected = &solution.stated.expected;
        let may_be = |verdict| expected.contains(&verdict);
        match solution.submission.verdict {
            Some(Verdict::TimeLimit) => may_be(Verdict::TimeLimit) && !may_be(Verdict::Accepted),
            Some(Verdict::Accepted) => expected == &[Verdict::TimeLimit],
            _ => false,
        }
    });
    let slow = pool::map(suite.judge.machine.jobs, slow, |solution| {
        let timed = as_judged(solution);
        (timed.map(|it| with_more_time(suite, solution, it))).transpose()
    })?;
    let by_share = |a: &Timed, b: &Timed| a.share().total_cmp(&b.share());
    let timing = Timing {
        limit: suite.judge.time_limit(),
        slowest_right: right.max_by(by_share),
        fastest_slow: slow.into_iter().flatten().min_by(by_share),
    };
    Ok(Some(timing).filter(|it| it.slowest_right.is_some() || it.fastest_slow.is_some()))
}

fn as_judged(solution: &Verified) -> Option<Timed> {
    let submission = &solution.submission;
    let stopped = submission.verdict == Some(Verdict::TimeLimit);
    let timed = Timed {
        path: submission.path.clone()?,
        time: submission.slowest(),
        limit: submission.limits?.time,
        stopped,
    };
    (stopped || submission.is_accepted()).then_some(timed)
}

/// Judging stopped a slow solution at the limit, on the first test that it failed. This goes on
/// from there until a test takes it past the margin.
fn with_more_time(suite: &Suite, solution: &Verified, mut timed: Timed) -> Result<Timed> {
    let judge = suite.judge;
    let source = judge.source(&solution.stated.source);
    let mut tests = solution.submission.tests.iter();
    let first = tests.find(|it| it.outcome.verdict == Verdict::TimeLimit);
    let first = first.and_then(|it| suite.position(it));
    let program = judge.machine.build(&source, Flavor::Plain)?.program;
    let (Some(first), Some(program)) = (first, program) else {
        return Ok(timed);
    };
    let limits = Limits {
        time: timed.limit.mul_f64(SLOW_MARGIN),
        ..judge.limits(&program.language)
    };
    let mut running = SolutionRunner::with_limits(judge, &program, limits, Start::Cold)?;
    timed.time = Duration::ZERO;
    for test in first..suite.tests.len() {
        let outcome = running.execute(&suite.case(test)?.input)?.outcome;
        timed.time = timed.time.max(outcome.cpu);
        timed.stopped = outcome.verdict == Verdict::TimeLimit;
        if timed.stopped {
            timed.time = limits.time;
            break;
        }
    }
    Ok(timed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_leaves_twice_the_right_time_and_two_thirds_of_the_slow() {
        let ms = Duration::from_millis;
        let advice = |right, slow, stopped| {
            let timed = |time, stopped| {
                Some(Timed {
                    path: String::new(),
                    // As for a language with an allowance.
                    time: ms(time) * 3,
                    limit: ms(3000),
                    stopped,
                })
            };
            let timing = Timing {
                limit: ms(1000),
                slowest_right: timed(right, false),
                fastest_slow: timed(slow, stopped),
            };
            timing.advice()
        };
        assert!(matches!(advice(500, 1500, true), Advice::Safe));
        assert!(matches!(advice(750, 1500, true), Advice::RaiseTo(it) if it == ms(1500)));
        assert!(matches!(advice(100, 750, false), Advice::LowerTo(it) if it == ms(500)));
        assert!(matches!(advice(450, 1200, false), Advice::NoRoom));
    }
}
