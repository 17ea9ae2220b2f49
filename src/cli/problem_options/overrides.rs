//! The options that replace a problem's settings, or describe a problem that has no folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::output::OutputOptions;
use super::statement::StatementOption;
use super::{HEADING, existing, find_quietly, say_warnings, testlib_helper};
use crate::cli::compile_options::{self, CompileOptions};
use crate::cli::context::{Context, Sandbox};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::judge::Machine;
use crate::problem::{self, Problem, ReferenceSource};
use crate::spec::Spec;
use crate::text::Encoding;
use crate::units::{MB, parse_size, parse_time};
use crate::warning::{About, warn};

#[derive(Args)]
pub struct Overrides {
    /// A folder or zip of NAME.in and NAME.out pairs
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub tests: Option<PathBuf>,
    #[command(flatten)]
    pub(super) statement: StatementOption,
    /// CPU time for each test, as in 1000ms or 2s
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = HEADING)]
    time_limit: Option<Duration>,
    /// Resident memory, as in 64MB
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = HEADING)]
    memory_limit: Option<u64>,
    /// A solution that gives the right answers, however slowly, or builtin:NAME
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub reference: Option<PathBuf>,
    /// What an input looks like, as in 'n in 1..8; a[n] in -10..10', or a file that says so
    #[arg(long, value_name = "SPEC", help_heading = HEADING)]
    pub spec: Option<String>,
    /// A program that prints an input, given a seed as its last argument; 'gen.py 100' gives it more
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    generator: Option<PathBuf>,
    /// A testlib-style program that exits with 0 if the input on its stdin is allowed
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    validator: Option<PathBuf>,
    /// A main program that calls each solution, which is only functions; one for each language
    #[arg(long = "driver", value_name = "FILE", help_heading = HEADING)]
    drivers: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    compile: CompileOptions,
    /// With legacy, C and C++ written for old Windows compilers is repaired
    #[arg(long, help_heading = compile_options::HEADING)]
    dialect: Option<Dialect>,
    /// What the sources and tests that are not in UTF-8 are in, as in gbk or windows-1252
    #[arg(long, value_name = "NAME", help_heading = compile_options::HEADING)]
    encoding: Option<Encoding>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Dialect {
    Standard,
    Legacy,
}

impl Overrides {
    pub(super) fn paths<'a>(&'a self, problems: &'a [PathBuf]) -> Vec<&'a Path> {
        let own = [
            &self.tests,
            &self.statement.statement,
            &self.reference,
            &self.generator,
            &self.validator,
        ];
        problems
            .iter()
            .chain(own.into_iter().flatten())
            .chain(&self.drivers)
            .chain(self.output.programs())
            .map(PathBuf::as_path)
            .collect()
    }

    pub fn machine(
        &self,
        context: &Context,
        sandbox: Sandbox,
        problems: &[Problem],
    ) -> Result<Machine> {
        let lacks_interactor =
            |it: &Problem| it.checking.is_interactive && it.checking.interactor.is_none();
        if problems.iter().any(lacks_interactor) {
            let message = "the statement says that the problem is interactive, so an interactor is needed; give --interactor FILE";
            return Err(Error::usage(message));
        }
        let machine = context.machine(&self.compile, sandbox)?;
        for name in problems.iter().flat_map(|it| it.limits.by_language.keys()) {
            if let Err(error) = machine.compiler.languages.named(name) {
                warn(
                    About::Problem,
                    format!("[limits.{name}] in problem.toml has no effect: {error}"),
                );
            }
        }
        Ok(machine)
    }

    pub(super) fn has_interactor(&self) -> bool {
        self.output.interactor.is_some()
    }

    pub(super) fn open(&self, name: Option<&Path>) -> Result<Option<Problem>> {
        self.complete(self.find(name)?)
    }

    /// With an interactor, inputs are tests even with no answers beside them.
    pub(super) fn find(&self, name: Option<&Path>) -> Result<Option<Problem>> {
        let found = find_quietly(name, self.tests.as_deref())?;
        Ok(found.or_else(|| self.has_interactor().then(problem::inputs_here)?))
    }

    /// Applies the options to what was found, or makes a problem of them if they are enough.
    pub(super) fn complete(&self, found: Option<Problem>) -> Result<Option<Problem>> {
        let describes_one = self.reference.is_some()
            || self.spec.is_some()
            || self.generator.is_some()
            || self.statement.statement.is_some();
        let problem = match found {
            Some(problem) => problem,
            None if describes_one => problem::bare(None)?,
            None => return Ok(None),
        };
        say_warnings(&problem);
        self.apply(problem).map(Some)
    }

    pub(super) fn apply(&self, mut problem: Problem) -> Result<Problem> {
        if let Some(statement) = self.statement.file()? {
            problem.adopt_statement(statement, self.tests.is_none())?;
        }
        problem.limits.overrule(self.time_limit, self.memory_limit);
        if let Some(text) = &self.spec {
            (problem.inputs.spec, problem.inputs.generator) = (Some(read_spec(text)?), None);
        }
        if let Some(path) = &self.generator {
            let (program, arguments) = split_command(path);
            problem.inputs.generator = Some(existing(&program)?);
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
            let drivers = self.drivers.iter().map(|it| existing(it));
            problem.building.drivers = drivers.collect::<Result<_>>()?;
        }
        problem.building.encoding = self.encoding.or(problem.building.encoding);
        if let Some(dialect) = self.dialect {
            problem.building.legacy_dialect = dialect == Dialect::Legacy;
        }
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
    let words = command
        .to_str()
        .filter(|_| !command.exists())
        .and_then(shlex::split);
    match words.as_deref() {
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
