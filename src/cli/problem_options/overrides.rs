//! The options that replace a problem's settings, or describe a problem that has no folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::compiling::CompileOptions;
use super::output::OutputOptions;
use super::statement::StatementOption;
use crate::cli::options::{THE_PROBLEM, testlib_helper};
use crate::error::Result;
use crate::files::Location;
use crate::problem::{self, Problem, ReferenceSource};
use crate::spec::Spec;
use crate::units::{MB, parse_size, parse_time};
use crate::warning::{About, Warning, warn};

#[derive(Args)]
pub struct Overrides {
    /// A folder or zip of NAME.in and NAME.out pairs
    #[arg(long, value_name = "DIR", help_heading = THE_PROBLEM)]
    pub tests: Option<PathBuf>,
    #[command(flatten)]
    pub(super) statement: StatementOption,
    /// CPU time for each test, as in 1000ms or 2s
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = THE_PROBLEM)]
    time_limit: Option<Duration>,
    /// Resident memory, as in 64MB
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = THE_PROBLEM)]
    memory_limit: Option<u64>,
    /// A solution that gives the right answers, however slowly, or builtin:NAME
    #[arg(long, value_name = "FILE", help_heading = THE_PROBLEM)]
    pub reference: Option<PathBuf>,
    /// What an input looks like, as in 'n in 1..8; a[n] in -10..10', or a file that says so
    #[arg(long, value_name = "SPEC", help_heading = THE_PROBLEM)]
    pub spec: Option<String>,
    /// A program that prints an input, given a seed as its last argument; 'gen.py 100' gives it more
    #[arg(long, value_name = "FILE", help_heading = THE_PROBLEM)]
    generator: Option<PathBuf>,
    /// A testlib-style program that exits with 0 if the input on its stdin is allowed
    #[arg(long, value_name = "FILE", help_heading = THE_PROBLEM)]
    validator: Option<PathBuf>,
    /// A main program that calls each solution, which is only functions; one for each language
    #[arg(long = "driver", value_name = "FILE", help_heading = THE_PROBLEM)]
    drivers: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputOptions,
    #[command(flatten)]
    pub(super) compiling: CompileOptions,
}

impl Overrides {
    pub(super) fn paths<'a>(&'a self, problems: &'a [PathBuf]) -> Vec<&'a Path> {
        let texts = self.tests.iter().chain(&self.statement.statement);
        let makers = self.reference.iter().chain(&self.generator);
        let judges = self.output.checker.iter().chain(&self.output.interactor);
        let helpers = judges.chain(&self.validator).chain(&self.drivers);
        let paths = problems.iter().chain(texts).chain(makers).chain(helpers);
        let paths = paths.map(PathBuf::as_path);
        paths.chain(self.spec.as_deref().map(Path::new)).collect()
    }

    pub fn statement(&self) -> Option<&Path> {
        self.statement.statement.as_deref()
    }

    /// What was found, or else an empty problem if these options are enough to describe one.
    pub(super) fn or_described(&self, found: Option<Problem>) -> Result<Option<Problem>> {
        let files = [&self.reference, &self.generator, &self.statement.statement];
        match found.is_none() && (self.spec.is_some() || files.iter().any(|it| it.is_some())) {
            true => problem::bare(None).map(Some),
            false => Ok(found),
        }
    }

    pub(super) fn apply(&self, mut problem: Problem) -> Result<Problem> {
        problem.warnings.iter().for_each(Warning::raise);
        if let Some(statement) = self.statement.file()? {
            problem.adopt_statement(statement, self.tests.is_none())?;
        }
        problem.limits.overrule(self.time_limit, self.memory_limit);
        if let Some(text) = &self.spec {
            problem.inputs.spec = Some(read_spec(text)?);
            problem.inputs.generator = None;
        }
        if let Some(path) = &self.generator {
            let (program, arguments) = split_command(path);
            problem.inputs.generator = Some(Location::existing(&program)?);
            problem.inputs.generator_args = arguments;
        }
        if let Some(path) = &self.reference {
            problem.reference = Some(ReferenceSource::parse(path)?);
            problem.adopt_solver()?;
        }
        if let Some(path) = &self.validator {
            problem.inputs.validators = vec![testlib_helper(path)?];
            problem.inputs.optional_validators = false;
        }
        let had_checker = problem.checking.checker.is_some();
        self.output.apply(&mut problem)?;
        if !self.drivers.is_empty() {
            let drivers = self.drivers.iter().map(|it| Location::existing(it));
            problem.building.drivers = drivers.collect::<Result<_>>()?;
        }
        self.compiling.apply(&mut problem);
        let mut warnings = Vec::from_iter(problem.checking.comparison.warning());
        if !had_checker {
            warnings.extend(problem::unconfigured_programs(&problem));
        }
        warnings.iter().for_each(|it| warn(About::Problem, it));
        Ok(problem)
    }
}

/// A file's name may have a space in it, so only one that names no file is split.
fn split_command(command: &Path) -> (PathBuf, Vec<String>) {
    let line = command.to_str().filter(|_| !command.exists());
    match line.and_then(shlex::split).as_deref() {
        Some([program, arguments @ ..]) if Path::new(program).exists() => {
            (program.into(), arguments.to_vec())
        }
        _ => (command.to_owned(), Vec::new()),
    }
}

fn read_spec(text_or_path: &str) -> Result<Spec> {
    let file = Location::new(text_or_path);
    // Any spec has a space in it, so a word without one is a file, even a missing one.
    let is_one_word = !text_or_path.is_empty() && !text_or_path.contains(char::is_whitespace);
    match file.path().is_file() || (is_one_word && !text_or_path.contains("..")) {
        true => Spec::parse(&file.read_text(MB)?).map_err(|error| error.in_file(file)),
        false => Spec::parse(text_or_path).map_err(|error| error.in_file("--spec")),
    }
}
