//! The one loop that makes tests: get an input, validate it, and ask the reference for its answer.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::case::Input;
use super::generator::{Generator, InputSpace};
use super::generator_program::GeneratorProgram;
use super::pool;
use super::prepared::Judge;
use super::reference::{Answer, Reference, with_input};
use super::runner::Start;
use super::validator::Validator;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Location};
use crate::spec::Size;

/// Where the input of a test comes from.
pub enum Origin<'a> {
    /// With the arguments for its validators.
    File(&'a Location, &'a [String]),
    Command(&'a GeneratorProgram<'a>, Vec<String>),
    /// A seed's random input of this round.
    Drawn(&'a InputSpace<'a>, u64, u64, Size),
    /// Passed over unless it is in the space.
    Offered(&'a InputSpace<'a>, Content),
}

pub struct NewTest {
    pub input: Content,
    /// `None` if a drawn or offered input is passed over: it is invalid, declined or a repeat.
    pub answer: Option<Content>,
}

pub struct TestMaker<'a> {
    judge: &'a Judge<'a>,
    /// What the error of a reference says that the input is from, unless it is a file.
    provenance: String,
    pub validates: bool,
    /// If not, every answer is empty.
    pub answers: bool,
}

struct Worker<'a> {
    reference: Option<Reference<'a>>,
    validator: Option<Validator<'a>>,
    generator: Option<Generator<'a>>,
    seen: HashSet<[u8; 32]>,
}

impl<'a> TestMaker<'a> {
    pub fn new(judge: &'a Judge, provenance: impl Into<String>) -> Self {
        Self {
            judge,
            provenance: provenance.into(),
            validates: true,
            answers: true,
        }
    }

    /// Hands each test to `take`, in order, until that breaks off.
    pub fn make(
        &self,
        origins: impl Iterator<Item = Result<Origin<'a>>> + Send,
        take: impl FnMut(NewTest) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let prepare = || {
            let reference = || Reference::new(self.judge, Start::Cold);
            let validator = || Validator::new(self.judge, Start::Cold);
            Ok(Worker {
                reference: self.answers.then(reference).transpose()?,
                validator: self.validates.then(validator).transpose()?,
                generator: None,
                seen: HashSet::new(),
            })
        };
        let work = |worker: &mut Worker<'a>, origin| self.make_one(worker, origin?);
        pool::run(self.judge.machine.jobs, origins, prepare, work, take)
    }

    /// For files and commands, of which none is passed over. `take` gets each one's position, input
    /// and answer.
    pub fn make_each<Taken: Send>(
        &self,
        origins: impl Iterator<Item = Origin<'a>> + Send,
        mut take: impl FnMut(usize, Content, Content) -> Result<Taken> + Send,
    ) -> Result<Vec<Taken>> {
        let mut taken = Vec::new();
        self.make(origins.map(Ok), |NewTest { input, answer }| {
            taken.push(take(
                taken.len(),
                input,
                answer.unwrap_or_else(Content::empty),
            )?);
            self.judge.machine.advance(1);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(taken)
    }

    fn make_one(&self, worker: &mut Worker<'a>, origin: Origin<'a>) -> Result<NewTest> {
        let problem = self.judge.problem;
        let (input, counts) = match &origin {
            Origin::File(file, arguments) => {
                let input = Input::prepare(problem, Content::load(file)?)?;
                match worker.fault(&input, arguments)? {
                    Some(fault) => return Err(fault.in_file(file)),
                    None => (input.content, true),
                }
            }
            Origin::Command(generator, arguments) => {
                let input = Input::prepare(problem, generator.run(arguments)?)?;
                match worker.fault(&input, &problem.inputs.validator_args)? {
                    Some(fault) => return Err(generator.invalid(arguments, fault)),
                    None => (input.content, true),
                }
            }
            &Origin::Drawn(space, seed, round, size) => {
                (worker.generator(space)?.draw(seed, round, size)?, true)
            }
            Origin::Offered(space, input) => {
                let objection = worker.generator(space)?.any_objection(input)?;
                (input.clone(), objection.is_none())
            }
        };
        let is_optional = matches!(origin, Origin::Drawn(..) | Origin::Offered(..));
        let answer = match &mut worker.reference {
            _ if !counts || is_optional && !worker.seen.insert(input.digest()?) => Ok(None),
            None => Ok(Some(Content::empty())),
            Some(reference) => reference.try_answer(&input).and_then(|it| match it {
                Answer::Given { text, .. } => Ok(Some(text)),
                Answer::Declined if is_optional => Ok(None),
                Answer::Declined => Err(Answer::declined()),
                Answer::TooHard(error) => Err(error),
            }),
        };
        let answer = answer.map_err(|mut error| match origin {
            Origin::File(file, _) => {
                if error.kind == ErrorKind::Judge {
                    error.message += &format!("\nThe input was {file}");
                }
                error.in_file(file)
            }
            _ => with_input(error, &self.provenance, &input),
        })?;
        Ok(NewTest { input, answer })
    }
}

impl<'a> Worker<'a> {
    fn generator(&mut self, space: &'a InputSpace) -> Result<&mut Generator<'a>> {
        Ok(match &mut self.generator {
            Some(generator) => generator,
            none => none.insert(space.generator()?),
        })
    }

    fn fault(&mut self, input: &Input, arguments: &[String]) -> Result<Option<Error>> {
        (self.validator.as_mut()).map_or(Ok(None), |it| it.fault(input, arguments))
    }
}
