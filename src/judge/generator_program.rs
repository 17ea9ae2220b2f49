//! Runs a generator program with given arguments, and words the faults of any generator's run.

use std::fmt::Display;

use super::case::cleaned;
use super::prepared::{Judge, Lazy};
use super::runner::{Call, Run, Start};
use crate::error::{Error, Result};
use crate::files::{Content, Location};

/// A generator that is given a command's arguments, not a seed. All workers share it, and it is
/// built once.
pub struct GeneratorProgram<'a> {
    judge: &'a Judge<'a>,
    location: &'a Location,
    built: Lazy,
}

impl<'a> GeneratorProgram<'a> {
    pub fn new(judge: &'a Judge, location: &'a Location) -> Self {
        Self {
            judge,
            location,
            built: Lazy::default(),
        }
    }

    /// What it prints, not yet validated.
    pub fn run(&self, arguments: &[String]) -> Result<Content> {
        let judge = self.judge;
        let mut runner =
            judge.helper_runner("generator", self.location, &self.built, Start::Cold)?;
        let run = runner.run(&Call::with_arguments(arguments))?;
        self.call_with(arguments).printed(judge, run)
    }

    /// The error for an input that it made, and that is not valid.
    pub fn invalid(&self, arguments: &[String], objection: impl Display) -> Error {
        self.call_with(arguments).invalid(objection)
    }

    fn call_with(&self, arguments: &[String]) -> GeneratorCall<'_> {
        GeneratorCall {
            location: self.location,
            given: match arguments {
                [] => "no arguments".to_owned(),
                _ => format!("`{}`", arguments.join(" ")),
            },
        }
    }
}

/// One run of a generator, as its errors name it.
pub(super) struct GeneratorCall<'a> {
    pub location: &'a Location,
    pub given: String,
}

impl GeneratorCall<'_> {
    pub fn printed(&self, judge: &Judge, run: Run) -> Result<Content> {
        match run.complaint("correct it") {
            Some(complaint) => Err(self.error(&complaint)),
            None => cleaned(run.stdout, judge.problem.checking.comparison),
        }
    }

    pub fn invalid(&self, objection: impl Display) -> Error {
        self.error(&format!("made an invalid input ({objection}); correct it"))
    }

    fn error(&self, what: &str) -> Error {
        Error::judge(format!("the generator, given {}, {what}", self.given)).in_file(self.location)
    }
}
