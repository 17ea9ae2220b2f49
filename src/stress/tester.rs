//! One worker's trial of the solution on one input.
//!
//! Warm runs are trusted only to say that an input passed with room to spare. Anything else, and
//! a sample of the passes, is played again with every program started cold.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::counterexample::Counterexample;
use super::programs::Programs;
use crate::compile::Program;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Judge, Start};
use crate::language::Family;

use crate::verdict::Verdict;

/// What can tell that an output is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// The reference's answer, or an interactor.
    Answers,
    /// The checker, given an empty answer. `is_assumed` if no stored test shows that it needs none.
    CheckerAlone {
        is_assumed: bool,
    },
    Nothing,
}

/// What is being tested. All workers share this.
pub struct Subject<'a> {
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    /// The same source, built with the sanitizers.
    pub sanitized: Option<&'a Program>,
    pub checks: Checks,
    pub spot_checks: SpotChecks,
}

/// Chooses the warm passes that are played again cold.
#[derive(Default)]
pub struct SpotChecks {
    passes: AtomicU64,
    /// An input has passed warm and failed cold.
    was_misled: AtomicBool,
}

/// What one input is put through, besides a run of the solution.
#[derive(Clone, Copy)]
pub struct Depth {
    pub reference: bool,
    pub sanitizers: bool,
}

pub enum Tested {
    Passed {
        cpu: Duration,
        memory: u64,
    },
    Failed(Box<Counterexample>),
    /// The reference says that the input does not count.
    Declined,
    TooHard(Error),
}

pub struct Tester<'a> {
    subject: &'a Subject<'a>,
    /// Given up if it ever accuses the solution falsely.
    warm: Option<Programs<'a>>,
    cold: Programs<'a>,
    /// On the last input.
    pub reference_cpu: Duration,
}

impl SpotChecks {
    /// The first is always due, which shows at once if warm runs are no guide to this program.
    fn is_due(&self) -> bool {
        let passes = self.passes.fetch_add(1, Ordering::Relaxed);
        let one_in = match passes {
            _ if self.was_misled() => 16,
            ..1000 => 100,
            _ => 1000,
        };
        passes.is_multiple_of(one_in)
    }

    pub fn was_misled(&self) -> bool {
        self.was_misled.load(Ordering::Relaxed)
    }
}

impl<'a> Tester<'a> {
    pub fn new(subject: &'a Subject) -> Result<Self> {
        Ok(Self {
            subject,
            warm: Some(Programs::new(subject, Start::Warm)?),
            cold: Programs::new(subject, Start::Cold)?,
            reference_cpu: Duration::ZERO,
        })
    }

    pub fn test(&mut self, input: &Content, depth: Depth) -> Result<Tested> {
        let subject = self.subject;
        let Some(warm) = &mut self.warm else {
            return self.test_cold(input, depth);
        };
        let first = warm.play(subject, input, depth);
        self.reference_cpu = warm.reference_cpu;
        let accusation = match first {
            Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
            Ok(tested) if !warm.was_warm => return Ok(tested),
            Ok(passed @ Tested::Passed { .. }) => {
                if !warm.was_close && !subject.spot_checks.is_due() {
                    return Ok(passed);
                }
                let was_close = warm.was_close;
                let tested = self.test_cold(input, depth)?;
                if matches!(tested, Tested::Failed(_)) && !was_close {
                    subject
                        .spot_checks
                        .was_misled
                        .store(true, Ordering::Relaxed);
                }
                return Ok(tested);
            }
            Ok(Tested::Failed(accusation)) => Some(accusation),
            Ok(unanswered) => return Ok(unanswered),
            Err(_) => None,
        };
        let tested = self.test_cold(input, depth)?;
        if !matches!(tested, Tested::Passed { .. }) {
            return Ok(tested);
        }
        // It failed warm and passed cold: either warm starts harm it, or it is flaky. Only a fork
        // can show the latter, since a JVM's runs are not wholly apart.
        let could_be_flaky = |it: &Counterexample| {
            let is_about_limits = matches!(
                it.outcome.verdict,
                Verdict::TimeLimit | Verdict::MemoryLimit
            );
            !is_about_limits && subject.program.language.family != Family::Java
        };
        if let Some((mut accusation, warm)) = accusation
            .filter(|it| could_be_flaky(it))
            .zip(self.warm.as_mut())
        {
            for _ in 0..3 {
                if let Tested::Passed { .. } =
                    warm.judge(subject, accusation.case.clone(), depth)?
                {
                    accusation.flaky = true;
                    return Ok(Tested::Failed(accusation));
                }
            }
        }
        self.warm = None;
        Ok(tested)
    }

    pub fn test_cold(&mut self, input: &Content, depth: Depth) -> Result<Tested> {
        let tested = self.cold.play(self.subject, input, depth);
        self.reference_cpu = self.cold.reference_cpu;
        tested
    }

    /// Whether a cold run of the solution fails the case once more.
    pub fn fails_again(&mut self, found: &Counterexample) -> Result<bool> {
        let tested = self
            .cold
            .judge(self.subject, found.case.clone(), Depth::of(found))?;
        Ok(matches!(tested, Tested::Failed(_)))
    }

    pub fn add_transcript(&mut self, found: &mut Counterexample) -> Result<()> {
        self.cold
            .solution
            .add_transcript(&found.case, &mut found.outcome)
    }
}

impl Depth {
    /// As much as it took to find this.
    pub fn of(found: &Counterexample) -> Self {
        Self {
            reference: found.is_answered,
            sanitizers: true,
        }
    }
}
