//! The one loop that makes tests: get an input, validate it, and ask the reference for its answer.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::generator::{Generator, GeneratorProgram, InputSpace, command};
use super::{Input, Judge, Reference, Start, Validator, pool, with_input};
use crate::error::{ErrorKind, Result};
use crate::files::{Content, Location};
use crate::problem::Problem;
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
            let answer = answer.unwrap_or_default();
            taken.push(take(taken.len(), input, answer)?);
            self.judge.machine.advance(1);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(taken)
    }

    fn make_one(&self, worker: &mut Worker<'a>, origin: Origin<'a>) -> Result<NewTest> {
        let (input, is_valid) = worker.input(self.judge.problem, &origin)?;
        let is_optional = matches!(origin, Origin::Drawn(..) | Origin::Offered(..));
        let answer = match &mut worker.reference {
            _ if !is_valid || is_optional && !worker.seen.insert(input.digest()?) => Ok(None),
            None => Ok(Some(Content::default())),
            Some(reference) if is_optional => reference.answer_if_it_counts(&input),
            Some(reference) => reference.answer(&input).map(Some),
        };
        let answer = answer.map_err(|mut error| {
            let Origin::File(file, _) = origin else {
                return with_input(error, &self.provenance, &input);
            };
            if error.kind == ErrorKind::Judge {
                error.message += &format!("\nThe input was {file}");
            }
            error.in_file(file)
        })?;
        Ok(NewTest { input, answer })
    }
}

impl<'a> Worker<'a> {
    /// With whether it is valid. Only an offered one may not be.
    fn input(&mut self, problem: &Problem, origin: &Origin<'a>) -> Result<(Content, bool)> {
        let validator = self.validator.as_mut();
        let fault = |input: &_, flags| validator.map_or(Ok(None), |it| it.fault(input, flags));
        match *origin {
            Origin::File(file, arguments) => {
                let input = Input::prepare(problem, Content::load(file)?)?;
                let fault = fault(&input, arguments)?;
                fault.map_or(Ok((input.content, true)), |it| Err(it.in_file(file)))
            }
            Origin::Command(generator, ref arguments) => {
                let input = Input::prepare(problem, generator.run(arguments)?)?;
                match fault(&input, &problem.inputs.validator_args)? {
                    Some(fault) => Err(generator.invalid(&command(arguments), fault)),
                    None => Ok((input.content, true)),
                }
            }
            Origin::Drawn(space, seed, round, size) => {
                Ok((self.generator(space)?.draw(seed, round, size)?, true))
            }
            Origin::Offered(space, ref input) => {
                let objection = self.generator(space)?.any_objection(input)?;
                Ok((input.clone(), objection.is_none()))
            }
        }
    }

    fn generator(&mut self, space: &'a InputSpace) -> Result<&mut Generator<'a>> {
        Ok(match &mut self.generator {
            Some(generator) => generator,
            none => none.insert(space.generator()?),
        })
    }
}
