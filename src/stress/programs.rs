//! The reference, the solution and its sanitized build, run in that order on one input. A `Tester`
//! has two sets of them, one started warm and one cold.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::tester::{Checks, Depth, Subject, Tested};
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::{
    Answer, Case, Outcome, Reference, SolutionRunner, Start, Trial, sanitizer_finding,
};
use crate::language::Family;
use crate::units::MB;
use crate::verdict::Verdict;

pub struct Programs<'a> {
    reference: Option<Reference<'a>>,
    pub solution: SolutionRunner<'a>,
    sanitized: Option<SolutionRunner<'a>>,
    /// On the last input: whether any was started warm, and whether a limit came too near.
    pub was_warm: bool,
    pub was_close: bool,
    pub reference_cpu: Duration,
}

impl<'a> Programs<'a> {
    pub fn new(subject: &'a Subject, start: Start) -> Result<Self> {
        let judge = subject.judge;
        let sanitized =
            |program| SolutionRunner::with_limits(judge, program, judge.generous_limits(), start);
        let reference = (subject.checks == Checks::Answers).then(|| Reference::new(judge, start));
        Ok(Self {
            reference: reference.transpose()?,
            solution: SolutionRunner::new(judge, subject.program, start)?,
            sanitized: subject.sanitized.map(sanitized).transpose()?,
            was_warm: false,
            was_close: false,
            reference_cpu: Duration::ZERO,
        })
    }

    pub fn play(&mut self, subject: &Subject, input: &Content, depth: Depth) -> Result<Tested> {
        let mut answer = Content::empty();
        (self.reference_cpu, self.was_warm) = (Duration::ZERO, false);
        if let Some(reference) = self.reference.as_mut().filter(|_| depth.reference) {
            match reference.try_answer(input)? {
                Answer::Given {
                    text,
                    cpu,
                    was_warm,
                } => (answer, self.reference_cpu, self.was_warm) = (text, cpu, was_warm),
                Answer::Declined => return Ok(Tested::Declined),
                Answer::TooHard(error) => return Ok(Tested::TooHard(error)),
            }
        }
        self.judge(
            subject,
            Case::new(subject.judge.problem, input.clone(), answer),
            depth,
        )
    }

    pub fn judge(&mut self, subject: &Subject, case: Case, depth: Depth) -> Result<Tested> {
        let is_answered = self.reference.is_some() && depth.reference;
        let mut trial = match is_answered || matches!(subject.checks, Checks::CheckerAlone { .. }) {
            true => self.solution.judge(&case)?,
            false => self.solution.execute(&case.input)?,
        };
        self.was_warm |= trial.was_warm;
        self.was_close = trial.usage.was_warm && is_close_to_a_limit(&trial, subject.program);
        if let Some(sanitized) = &mut self.sanitized
            && depth.sanitizers
            && trial.outcome.verdict.is_accepted()
        {
            let usage = sanitized.execute(&case.input)?.usage;
            self.was_warm |= usage.was_warm;
            let finding = sanitizer_finding(sanitized.runner.program, &usage.stderr);
            if let Some(finding) = finding.filter(|_| !usage.ending.is_success()) {
                trial.outcome = Outcome::new(Verdict::RuntimeError, finding.message);
            }
        }
        let Outcome {
            verdict,
            cpu,
            memory,
            ..
        } = trial.outcome;
        Ok(match verdict {
            Verdict::Accepted => Tested::Passed { cpu, memory },
            _ => Tested::Failed(Counterexample::new(case, is_answered, trial).into()),
        })
    }
}

/// A warm run's figures are estimates, and a warm JVM has also compiled its libraries already.
fn is_close_to_a_limit(trial: &Trial, program: &Program) -> bool {
    let could_be_slower = if program.language.family == Family::Java {
        4
    } else {
        2
    };
    let Trial { usage, limits, .. } = trial;
    usage.cpu * could_be_slower > limits.time || usage.memory + 4 * MB > limits.memory / 10 * 9
}
