//! One worker's running programs. Each is started when it is first needed, warm or cold.

use std::ptr;
use std::time::Duration;

use super::builds::Builds;
use super::trace::{Purpose, Trace};
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Answer, Reference, SolutionRunner, Start};

pub struct Runners<'a> {
    builds: &'a Builds<'a>,
    /// The cold one and the warm one.
    references: [Option<Reference<'a>>; 2],
    solutions: Vec<(Start, SolutionRunner<'a>)>,
}

impl<'a> Runners<'a> {
    pub fn new(builds: &'a Builds) -> Self {
        Self {
            builds,
            references: [None, None],
            solutions: Vec::new(),
        }
    }

    /// With no `patience`, the reference may take as long as its limits allow.
    pub fn answer(
        &mut self,
        input: &Content,
        start: Start,
        patience: Option<Duration>,
    ) -> Result<Answer> {
        let reference = match &mut self.references[start as usize] {
            Some(reference) => reference,
            none => none.insert(Reference::new(self.builds.judge, start)?),
        };
        if let Reference::Program(.., runner) = reference {
            runner.request.time = patience;
        }
        reference.try_answer(input)
    }

    /// Only the plain build is held to the problem's limits.
    pub fn of(&mut self, program: &'a Program, start: Start) -> Result<&mut SolutionRunner<'a>> {
        let judge = self.builds.judge;
        let is_it =
            |it: &(Start, SolutionRunner)| it.0 == start && ptr::eq(it.1.runner.program, program);
        let known = self.solutions.iter().position(is_it);
        let index = known.unwrap_or(self.solutions.len());
        if known.is_none() {
            let runner = match ptr::eq(program, self.builds.plain) {
                true => SolutionRunner::new(judge, program, start)?,
                false => {
                    SolutionRunner::with_limits(judge, program, judge.generous_limits(), start)?
                }
            };
            self.solutions.push((start, runner));
        }
        Ok(&mut self.solutions[index].1)
    }

    pub fn traces(&mut self, purpose: Purpose, input: &Content) -> Result<Vec<Option<Trace>>> {
        let builds = self.builds;
        let instrumented = builds.instrumented(purpose).iter();
        instrumented
            .map(|it| it.trace(self.of(&it.program, builds.start)?, input))
            .collect()
    }
}
