//! One worker's running programs. Each is started when it is first needed, warm or cold.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ptr;
use std::time::Duration;

use super::trace::Trace;
use super::{Checks, Fate, Played, Setup, Variant};
use crate::compile::Program;
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Answer, Reference, SolutionRunner, Start, Trial};
use crate::language::Family;
use crate::units::MB;

pub struct Runners<'a> {
    pub setup: &'a Setup<'a>,
    /// The cold one and the warm one.
    references: [Option<Reference<'a>>; 2],
    /// Likewise, by each program's address.
    solutions: [HashMap<usize, SolutionRunner<'a>>; 2],
}

impl<'a> Runners<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            references: Default::default(),
            solutions: Default::default(),
        }
    }

    /// Only the plain build is held to the problem's limits.
    pub fn of(&mut self, program: &'a Program, start: Start) -> Result<&mut SolutionRunner<'a>> {
        let judge = self.setup.judge;
        let is_plain = ptr::eq(program, self.setup.builds.plain);
        let place = match self.solutions[start as usize].entry(ptr::from_ref(program).addr()) {
            Entry::Occupied(running) => return Ok(running.into_mut()),
            Entry::Vacant(place) => place,
        };
        Ok(place.insert(match is_plain {
            true => SolutionRunner::new(judge, program, start)?,
            false => SolutionRunner::with_limits(judge, program, judge.generous_limits(), start)?,
        }))
    }

    /// The next warm run of each program starts from a new server.
    pub fn restart(&mut self) {
        self.solutions[Start::Warm as usize].clear();
    }

    /// With no `wait`, the reference may take as long as its limits allow.
    pub fn ask(&mut self, input: &Content, start: Start, wait: Option<Duration>) -> Result<Played> {
        let reference = match &mut self.references[start as usize] {
            Some(reference) => reference,
            none => none.insert(Reference::new(self.setup.judge, start)?),
        };
        if let Reference::Program(runner) = reference {
            runner.request.time = wait;
        }
        let mut played = Played::of(self.setup, input);
        let skips_crashes = self.setup.plan.skips_reference_crashes;
        match reference.try_answer(input) {
            Ok(Answer::Given {
                text,
                cpu,
                was_warm,
            }) => {
                played.case.answer = text;
                played.is_answered = true;
                played.reference_cpu = cpu;
                played.was_warm = was_warm;
            }
            Ok(Answer::Declined) => played.fate = Fate::Invalid,
            Ok(Answer::TooHard(error)) => played.too_hard = Some(error),
            Err(error) if error.kind == ErrorKind::Judge && skips_crashes => {
                played.fate = Fate::ReferenceCrashed;
            }
            Err(error) => return Err(error),
        }
        Ok(played)
    }

    /// Runs the plain build, and holds it to the answer if there is one.
    pub fn judge(&mut self, played: &mut Played, start: Start) -> Result<Trial> {
        let plain = self.setup.builds.plain;
        let needs_no_answer = matches!(self.setup.checks, Checks::CheckerAlone { .. });
        let runner = self.of(plain, start)?;
        let trial = match played.is_answered || needs_no_answer {
            true => runner.judge(&played.case)?,
            false => runner.execute(&played.case.input)?,
        };
        played.was_close = trial.usage.was_warm && could_fail_cold(&trial, plain.language.family);
        played.was_warm |= trial.was_warm;
        Ok(trial)
    }

    /// Without a library's templates, where those can be told. `None` if there is no such build,
    /// or it crashed.
    pub fn trace(&mut self, variant: Variant, input: &Content) -> Result<Option<Trace>> {
        let Some(build) = self.setup.build(variant)? else {
            return Ok(None);
        };
        let mut trace = Trace::of(self.of(&build.program, self.setup.builds.start)?, input)?;
        if let Some((trace, lines)) = trace.as_mut().zip(build.lines.as_ref()) {
            trace.sites.retain(|it| lines.is_own(it.address));
        }
        Ok(trace)
    }
}

/// A warm run's figures are estimates, and a warm JVM has also compiled its libraries.
fn could_fail_cold(Trial { usage, limits, .. }: &Trial, family: Family) -> bool {
    let slowdown = if family == Family::Java { 4 } else { 2 };
    usage.cpu * slowdown > limits.time || usage.memory + 4 * MB > limits.memory / 10 * 9
}
