//! Random valid inputs, from the problem's generator program or its spec.
//!
//! A built-in solver also knows which inputs find mistakes, and which are simpler than others. This
//! is the only place that asks it.

use std::fmt::Display;

use super::case::cleaned;
use super::runner::{Call, Run, Runner, Start};
use super::{Judge, Validator};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Location, Spool};
use crate::rng::Rng;
use crate::solvers::Builtin;
use crate::spec::{Range, Size, Spec};
use crate::units::MB;

/// How often the spec is asked again when a validator program rejects its input.
const RETRIES: u32 = 200;
/// A generator that prints nothing for this many seeds never will.
const SILENT_SEEDS: u64 = 20;
const NO_INPUTS: &str = "nothing says what an input looks like; add --spec \
    'n in 1..8; a[n] in -10..10' or --generator FILE, or set `spec` in problem.toml";
const NOTHING_TO_NARROW: &str = "--range narrows a spec, and there is none; add --spec";

/// The inputs that a command may use. All its workers share this.
pub struct InputSpace<'a> {
    pub(super) judge: &'a Judge<'a>,
    /// Narrowed by the ranges.
    pub spec: Option<Spec>,
    /// The generator program, if inputs come from one.
    pub program: Option<&'a Location>,
}

pub struct Generator<'a> {
    space: &'a InputSpace<'a>,
    runner: Option<Runner<'a>>,
    last_digest: Option<[u8; 32]>,
    validator: Validator<'a>,
    /// How many of the spec's inputs the validator programs have rejected.
    pub rejected: u64,
}

impl<'a> InputSpace<'a> {
    pub fn new(judge: &'a Judge, ranges: &[Range]) -> Result<Self> {
        Self::with_spec(judge, judge.problem.inputs.spec.as_ref(), ranges)
    }

    /// A generator program cannot be told of ranges, so with any the spec takes its place.
    pub fn with_spec(judge: &'a Judge, spec: Option<&Spec>, ranges: &[Range]) -> Result<Self> {
        let program = judge.problem.inputs.generator.as_ref();
        match (spec, program, ranges) {
            (None, None, _) => return Err(Error::usage(NO_INPUTS)),
            (None, _, [_, ..]) => return Err(Error::usage(NOTHING_TO_NARROW)),
            _ => {}
        }
        let space = Self {
            judge,
            spec: spec.map(|spec| spec.narrowed(ranges)).transpose()?,
            program: program.filter(|_| ranges.is_empty()),
        };
        // So that a program which does not compile is reported before any work.
        space.generator()?;
        Ok(space)
    }

    /// The largest size that can be asked for; 1 if a generator program chooses sizes.
    pub fn largest_size(&self) -> u64 {
        let spec = self.spec.as_ref().filter(|_| self.program.is_none());
        spec.map_or(1, Spec::largest_size)
    }

    pub fn generator(&self) -> Result<Generator<'_>> {
        let runner = |location| self.judge.helper_runner("generator", location, Start::Warm);
        Ok(Generator {
            space: self,
            runner: self.program.map(runner).transpose()?,
            last_digest: None,
            validator: Validator::new(self.judge, Start::Warm)?,
            rejected: 0,
        })
    }

    fn solver(&self) -> Option<Builtin> {
        self.judge.problem.inputs.solver
    }

    /// Not all of them need fit the ranges.
    pub fn edge_cases(&self) -> impl Iterator<Item = Content> {
        let inputs = self.solver().into_iter().flat_map(Builtin::edge_cases);
        inputs.map(Content::from)
    }

    /// Candidates for the shrinker, besides its own.
    pub fn simpler(&self, input: &[u8], rng: &mut Rng) -> Vec<Vec<u8>> {
        (self.solver()).map_or(Vec::new(), |solver| solver.simpler(input, rng))
    }

    /// Of two inputs of one length, the lighter is the easier to think about.
    pub fn weight(&self, input: &[u8]) -> u64 {
        self.solver().map_or(0, |solver| solver.weight(input))
    }

    fn walk_spec(&self, rng: &mut Rng, size: Size) -> Result<Content> {
        let mut spool = Spool::default();
        if let Some(spec) = &self.spec {
            spec.generate(rng, size, &mut spool)?;
        }
        let plain = spool.finish()?;
        if let Some(solver) = self.solver().filter(|_| plain.len() < MB) {
            let sharpened = solver.sharpen(&plain.head(MB)?, rng).into();
            if self.spec_objection(&sharpened)?.is_none() {
                return Ok(sharpened);
            }
        }
        Ok(plain)
    }

    fn spec_objection(&self, input: &Content) -> Result<Option<String>> {
        let validate = |spec: &Spec| spec.validate(&mut input.reader());
        match self.spec.as_ref().map(validate) {
            Some(Err(error)) if error.kind == ErrorKind::Usage => Ok(Some(error.to_string())),
            other => other.transpose().map(|_| None),
        }
    }
}

impl Generator<'_> {
    /// The input depends on nothing but the arguments, if a generator program heeds its seed.
    pub fn draw(&mut self, seed: u64, round: u64, mut size: Size) -> Result<Content> {
        let mut rng = Rng::new(seed, round);
        if let Some(input) = self.run_program(&mut rng)? {
            return Ok(input);
        }
        let mut last_objection = String::new();
        for attempt in 1..=RETRIES {
            let input = self.space.walk_spec(&mut rng, size)?;
            match self.objection(&input)? {
                Some(objection) => last_objection = objection,
                None => return Ok(input),
            }
            self.rejected += 1;
            // The validator may allow nothing of this size.
            if attempt % 10 == 0 {
                size = Size::UpTo(attempt.into());
            }
        }
        Err(Error::usage(format!(
            "the spec gave {RETRIES} inputs in a row that are not valid ({last_objection}); tighten the spec, or use a generator"
        )))
    }

    /// What the validator programs have against an input.
    pub fn objection(&mut self, input: &Content) -> Result<Option<String>> {
        let arguments = &self.space.judge.problem.inputs.validator_args;
        self.validator.objection(input, arguments)
    }

    /// What the spec or the validator programs have against an input from elsewhere.
    pub fn any_objection(&mut self, input: &Content) -> Result<Option<String>> {
        match self.space.spec_objection(input)? {
            None => self.objection(input),
            objection => Ok(objection),
        }
    }

    fn run_program(&mut self, rng: &mut Rng) -> Result<Option<Content>> {
        let (Some(location), Some(runner)) = (self.space.program, &mut self.runner) else {
            return Ok(None);
        };
        // Generators read their seed into a 32-bit int.
        let seed = 1 + rng.below(i32::MAX as u64 - 1);
        let arguments = &self.space.judge.problem.inputs.generator_args;
        let call_with = |it: u64| Call::new(&[arguments, &[it.to_string()][..]].concat(), None);
        let call = call_with(seed);
        let mut run = runner.run(&call)?;
        let digest = run.stdout.digest()?;
        // One that takes its chance from addresses or hashes repeats itself only when forked.
        let repeats = self.last_digest.replace(digest) == Some(digest);
        if run.usage.was_warm && (repeats || run.failure().is_some()) {
            run = runner.run_cold(&call)?;
            if run.stdout.digest()? != digest {
                runner.start = Start::Cold;
            }
        }
        let given = format!("the seed {seed}");
        let program = GeneratorProgram::new(self.space.judge, location);
        let input = program.printed(&given, run)?;
        // An empty input may be a fair one, but not every time.
        let mut is_silent = input.is_blank();
        for seed in 1..=SILENT_SEEDS {
            is_silent = is_silent && runner.run(&call_with(seed))?.stdout.is_blank();
        }
        if is_silent {
            let file = runner.file_made(None);
            let file = file.map_or(String::new(), |it| format!(", but writes to {it}"));
            let advice = "it must print the input on stdout";
            let message = format!("the generator prints nothing{file}; {advice}");
            return Err(Error::judge(message).in_file(location));
        }
        match self.any_objection(&input)? {
            Some(objection) => Err(program.invalid(&given, objection)),
            None => Ok(Some(input)),
        }
    }
}

/// Its errors say what the run was `given`.
pub struct GeneratorProgram<'a> {
    judge: &'a Judge<'a>,
    location: &'a Location,
}

impl<'a> GeneratorProgram<'a> {
    pub fn new(judge: &'a Judge, location: &'a Location) -> Self {
        Self { judge, location }
    }

    /// What it prints for a command's arguments, not yet validated.
    pub fn run(&self, arguments: &[String]) -> Result<Content> {
        let mut runner = (self.judge).helper_runner("generator", self.location, Start::Cold)?;
        let run = runner.run(&Call::new(arguments, None))?;
        self.printed(&command(arguments), run)
    }

    fn printed(&self, given: &str, run: Run) -> Result<Content> {
        match run.complaint() {
            Some(complaint) => Err(self.error(given, complaint)),
            None => cleaned(run.stdout, self.judge.problem.checking.comparison),
        }
    }

    pub(super) fn invalid(&self, given: &str, why: impl Display) -> Error {
        self.error(given, format!("made an invalid input ({why}); correct it"))
    }

    fn error(&self, given: &str, what: String) -> Error {
        Error::judge(format!("the generator, given {given}, {what}")).in_file(self.location)
    }
}

pub(super) fn command(arguments: &[String]) -> String {
    match arguments {
        [] => "no arguments".to_owned(),
        _ => format!("`{}`", arguments.join(" ")),
    }
}
