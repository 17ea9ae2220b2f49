//! Fills in what a problem leaves open from its statement.

use std::fs;
use std::io;

use super::model::{Problem, Test};
use crate::compare::Comparison;
use crate::error::{Error, Result};
use crate::files::{Location, scratch};
use crate::statement::{Judging, Sample, Statement};
use crate::warning::{About, warn};

impl Problem {
    /// Its samples come before the problem's own tests, if `adds_samples`.
    pub fn adopt_statement(&mut self, file: Location, adds_samples: bool) -> Result<()> {
        let Statement {
            samples, judging, ..
        } = Statement::read(&file)?;
        if adds_samples && self.subtasks().is_empty() && !judging.is_interactive
            || self.tests.is_empty()
        {
            self.add_samples(&samples, &file)
                .map_err(|cause| Error::unreadable(&file, &cause))?;
        }
        self.adopt_judging(&judging)?;
        self.statement = Some(file);
        Ok(())
    }

    /// For a problem with nothing else to say what an input looks like. A statement that nobody
    /// asked for stops nothing if it cannot be read.
    pub fn adopt_own_statement(&mut self) {
        let is_needed = self.inputs.spec.is_none() && self.inputs.generator.is_none();
        if let Some(file) = self.statement.take().filter(|_| is_needed)
            && let Err(error) = self.adopt_statement(file, false)
        {
            warn(About::Inputs, error);
        }
    }

    fn adopt_judging(&mut self, judging: &Judging) -> Result<()> {
        self.limits.time = self.limits.time.or(judging.time);
        self.limits.memory = self.limits.memory.or(judging.memory);
        let checking = &mut self.checking;
        if checking.comparison == Comparison::default()
            && checking.checker.is_none()
            && checking.interactor.is_none()
        {
            checking.comparison = Comparison::new(None, judging.tolerance, judging.ignores_case)
                .map_err(Error::usage)?;
        }
        Ok(())
    }

    /// But for those that it has already.
    fn add_samples(&mut self, samples: &[Sample], statement: &Location) -> io::Result<()> {
        let is_stored = |sample: &Sample| {
            let is_it = |text: String| text.split_whitespace().eq(sample.input.split_whitespace());
            let largest = 4 * sample.input.len() as u64;
            self.tests
                .iter()
                .any(|it| it.input.read_text(largest).is_ok_and(is_it))
        };
        let (folder, mut tests) = (scratch::folder()?.keep(), Vec::new());
        for (sample, number) in samples.iter().zip(1..).filter(|it| !is_stored(it.0)) {
            let name = format!("sample-{number}");
            let write = |extension: &str, text: &String| {
                let (path, shown) = (
                    folder.join(format!("{name}.{extension}")),
                    format!("{statement}: {name}.{extension}"),
                );
                fs::write(&path, text).map(|()| Location::shown_as(path, shown))
            };
            let (input, answer) = (
                write("in", &sample.input)?,
                sample
                    .output
                    .as_ref()
                    .map(|it| write("out", it))
                    .transpose()?,
            );
            tests.push(Test::new(name, input, answer));
        }
        self.tests.splice(..0, tests);
        Ok(())
    }
}
