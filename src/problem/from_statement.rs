//! Fills in what a problem leaves open from its statement, and makes a folder of one.

use std::path::Path;
use std::{fs, io};

use super::limits::LimitSettings;
use super::model::{Problem, Test};
use crate::compare::Comparison;
use crate::error::{Error, Result};
use crate::files::{Location, listing, scratch, write_folder};
use crate::statement::{EXTENSIONS, Sample, Statement};
use crate::warning::{About, warn};

impl Problem {
    /// If `adds_samples`, its samples come before any tests that the problem has.
    pub fn adopt_statement(&mut self, file: Location, adds_samples: bool) -> Result<()> {
        let statement = Statement::read(&file)?;
        let said = statement.judging;
        let checking = &mut self.checking;
        self.limits.time = self.limits.time.or(said.time);
        self.limits.memory = self.limits.memory.or(said.memory);
        if checking.comparison == Comparison::default() && checking.compares() {
            let comparison = Comparison::new(None, said.tolerance, said.ignores_case);
            checking.comparison = comparison.map_err(Error::usage)?;
            checking.has_several_answers = said.has_several_answers;
            checking.is_interactive = said.is_interactive;
        }
        // The samples of an interactive problem are dialogues.
        let is_wanted = adds_samples && self.subtasks().is_empty() || self.tests.is_empty();
        if is_wanted && !said.is_interactive {
            let added = self.add_samples(&statement.samples, &file);
            added.map_err(|cause| Error::unreadable(&file, &cause))?;
        }
        self.statement = Some(file);
        Ok(())
    }

    /// For a problem with nothing else to say what an input looks like. A statement that nobody
    /// asked for stops nothing if it cannot be read.
    pub fn adopt_own_statement(&mut self) {
        let is_needed = self.inputs.spec.is_none() && self.inputs.generator.is_none();
        let file = self.statement.take().filter(|_| is_needed);
        if let Some(Err(error)) = file.map(|it| self.adopt_statement(it, false)) {
            warn(About::Inputs, error);
        }
    }

    /// But for those that it has already.
    fn add_samples(&mut self, samples: &[Sample], statement: &Location) -> io::Result<()> {
        let folder = scratch::folder()?.keep();
        let mut tests = Vec::new();
        for (Sample { input, output }, number) in samples.iter().zip(1..) {
            let is_it = |text: String| text.split_whitespace().eq(input.split_whitespace());
            let has_it = |it: &Test| it.input.read_text(4 * input.len() as u64).is_ok_and(is_it);
            let mut name = format!("sample-{number}");
            if self.tests.iter().any(|it| it.name == name) {
                name.insert_str(0, "statement-");
            }
            let write = |extension: &str, text: &String| {
                let name = format!("{name}.{extension}");
                let file = Location::shown_as(folder.join(&name), format!("{statement}: {name}"));
                fs::write(file.path(), text).map(|()| file)
            };
            if !self.tests.iter().any(has_it) {
                let answer = output.as_ref().map(|it| write("out", it)).transpose()?;
                tests.push(Test::new(name.clone(), write("in", input)?, answer));
            }
        }
        self.tests.splice(..0, tests);
        Ok(())
    }

    /// Makes a folder of a problem that came from a statement alone.
    pub fn store_with_statement(&self, dir: &Path, spec: Option<&str>) -> Result<()> {
        let rules = self.checking.comparison.token_rules();
        let LimitSettings { time, memory, .. } = self.limits;
        let lines = [
            Some("schema = 1".to_owned()),
            (rules.relative_tolerance).map(|it| format!("tolerance = {it:e}")),
            rules.ignore_case.then(|| "ignore_case = true".to_owned()),
            spec.map(|it| format!("spec = {}", toml::Value::from(it))),
            Some("\n[limits]".to_owned()),
            time.map(|it| format!("time = \"{}ms\"", it.as_millis())),
            memory.map(|it| format!("memory = \"{}kB\"", it / 1024)),
        ];
        let settings = String::from_iter(lines.into_iter().flatten().map(|it| it + "\n"));
        write_folder(dir, |draft| {
            fs::create_dir(draft.join("tests"))?;
            for file in self.tests.iter().flat_map(Test::files).map(Location::path) {
                fs::copy(file, draft.join("tests").join(listing::file_name(file)))?;
            }
            if let Some(file) = &self.statement {
                let own = (file.path().extension()).and_then(|it| it.to_str());
                let extension = own.filter(|it| EXTENSIONS.contains(it)).unwrap_or("txt");
                let copy = draft.join("statement").with_extension(extension);
                fs::write(copy, fs::read(file.path())?)?;
            }
            fs::write(draft.join("problem.toml"), settings)
        })
    }
}
