//! One worker's running programs. Each is started when it is first needed, warm or cold.

use std::ptr;
use std::time::Duration;

use super::setup::Setup;
use super::trace::{Purpose, Trace};
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Reference, SolutionRunner, Start};

pub struct Runners<'a> {
    pub(super) setup: &'a Setup<'a>,
    /// The cold one and the warm one.
    references: [Option<Reference<'a>>; 2],
    solutions: Vec<(Start, SolutionRunner<'a>)>,
}

impl<'a> Runners<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            references: [None, None],
            solutions: Vec::new(),
        }
    }

    pub fn reference(
        &mut self,
        start: Start,
        patience: Option<Duration>,
    ) -> Result<&mut Reference<'a>> {
        let reference = match &mut self.references[start as usize] {
            Some(reference) => reference,
            none => none.insert(Reference::new(self.setup.judge, start)?),
        };
        if let Reference::Program(.., runner) = reference {
            runner.request.time = patience;
        }
        Ok(reference)
    }

    /// Only the plain build is held to the problem's limits.
    pub fn of(&mut self, program: &'a Program, start: Start) -> Result<&mut SolutionRunner<'a>> {
        let judge = self.setup.judge;
        let is_it =
            |it: &(Start, SolutionRunner)| it.0 == start && ptr::eq(it.1.runner.program, program);
        let known = self.solutions.iter().position(is_it);
        let index = known.unwrap_or(self.solutions.len());
        if known.is_none() {
            let runner = match ptr::eq(program, self.setup.builds.plain) {
                true => SolutionRunner::new(judge, program, start)?,
                false => {
                    SolutionRunner::with_limits(judge, program, judge.generous_limits(), start)?
                }
            };
            self.solutions.push((start, runner));
        }
        Ok(&mut self.solutions[index].1)
    }

    /// The next warm run of each program starts from a new server.
    pub fn restart(&mut self) {
        self.solutions.retain(|it| it.0 == Start::Cold);
    }

    pub fn traces(&mut self, purpose: Purpose, input: &Content) -> Result<Vec<Option<Trace>>> {
        let builds = self.setup.builds;
        let instrumented = builds.instrumented(purpose).iter();
        instrumented
            .map(|it| it.trace(self.of(&it.program, builds.start)?, input))
            .collect()
    }
}
