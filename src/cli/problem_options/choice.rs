//! Which problem a command is about.

use std::path::{Path, PathBuf};

use clap::Args;

use super::overrides::Overrides;
use crate::cli::context::{Context, Sandbox};
use crate::cli::options::THE_PROBLEM;
use crate::error::{Error, Result};
use crate::judge::Machine;
use crate::problem::{self, ForSource, Problem, Wanted};
use crate::report::console;
use crate::text::printable_line;
use crate::warning::Warning;

#[derive(Args)]
pub struct OneProblem {
    /// A problem's folder or zip, or a bundled problem's name [default: the current folder]
    #[arg(short, long, value_name = "PATH|NAME", help_heading = THE_PROBLEM)]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Args)]
pub struct SomeProblems {
    /// A problem's folder or zip, or a bundled problem's name; may be repeated [default: the current folder]
    #[arg(short, long = "problem", value_name = "PATH|NAME", help_heading = THE_PROBLEM)]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

impl OneProblem {
    /// What the options name, which no output may replace.
    pub fn paths(&self) -> Vec<&Path> {
        self.overrides.paths(self.problem.as_slice())
    }

    pub fn machine(&self, context: &Context, problem: &Problem) -> Result<Machine> {
        let problems = std::slice::from_ref(problem);
        (self.overrides.compiling).machine(context, Sandbox::Auto, problems)
    }

    pub fn open(&self) -> Result<Problem> {
        self.complete(self.find_stored()?)
    }

    /// As `open`; but if no problem is named, with what an editor saved for `source`, or with
    /// only its own tests from a folder that holds a whole round.
    pub fn open_for(&self, source: &Path) -> Result<Problem> {
        let found = self.narrow(self.find_stored()?, source, true)?;
        let mut problem = self.complete(announced(found))?;
        if self.overrides.statement().is_none() {
            problem.adopt_own_statement();
        }
        Ok(problem)
    }

    /// For a command that needs no tests, and can do with the default limits.
    pub fn open_or_default_for(&self, source: &Path) -> Result<Problem> {
        let found = announced(self.narrow(self.find_stored()?, source, false)?);
        self.overrides
            .apply(found.map_or_else(|| problem::bare(None), Ok)?)
    }

    /// One problem for all of `sources`, unless several have tests of their own; then one each.
    pub fn open_for_each<'a>(&self, sources: &'a [PathBuf]) -> Result<Vec<Group<'a>>> {
        let here = self.find_stored()?;
        let found = sources.iter().map(|it| self.narrow(here.clone(), it, true));
        let mut found = found.collect::<Result<Vec<_>>>()?;
        let mut groups = sources.chunks(1);
        if found.iter().filter(|it| it.note.is_some()).count() < 2 {
            // The others, such as a brute force, are judged on that one's tests.
            found.sort_by_key(|it| it.note.is_none());
            groups = sources.chunks(sources.len());
        }
        let open = |(found, group)| Ok((self.complete(announced(found))?, group));
        found.into_iter().zip(groups).map(open).collect()
    }

    fn find_stored(&self) -> Result<Option<Problem>> {
        find_stored(self.problem.as_deref(), &self.overrides)
    }

    /// Unless the problem was named, to what belongs to `source`: its limits, and perhaps its `tests`.
    fn narrow(&self, problem: Option<Problem>, source: &Path, tests: bool) -> Result<ForSource> {
        if self.problem.is_some() {
            return Ok(ForSource {
                problem,
                note: None,
            });
        }
        let given = &self.overrides;
        let wanted = Wanted {
            tests: tests && given.tests.is_none() && given.statement().is_none(),
            interaction: given.output.interactor.is_some(),
        };
        problem::for_source(source, problem, wanted)
    }

    fn complete(&self, found: Option<Problem>) -> Result<Problem> {
        let problem = self.overrides.or_described(found)?;
        self.overrides.apply(problem.ok_or_else(no_problem)?)
    }
}

/// A problem, and the sources to judge on it.
type Group<'a> = (Problem, &'a [PathBuf]);

impl SomeProblems {
    pub fn paths(&self) -> Vec<&Path> {
        self.overrides.paths(&self.problems)
    }

    pub fn machine(&self, context: &Context, mode: Sandbox, all: &[Problem]) -> Result<Machine> {
        self.overrides.compiling.machine(context, mode, all)
    }

    /// `fallback` gives the problems if none is named, described or here.
    pub fn open_or(&self, fallback: fn() -> Result<Vec<Problem>>) -> Result<Vec<Problem>> {
        let given = &self.overrides;
        let mut found = Vec::new();
        for name in &self.problems {
            found.extend(find_stored(Some(name), given)?);
        }
        if found.is_empty() {
            let here = given.or_described(find_stored(None, given)?)?;
            found = here.map_or_else(fallback, |it| Ok(vec![it]))?;
        }
        found.into_iter().map(|it| given.apply(it)).collect()
    }
}

fn announced(found: ForSource) -> Option<Problem> {
    if let Some(note) = &found.note {
        console::say(&printable_line(note));
    }
    found.problem
}

pub fn no_problem() -> Error {
    Error::usage(format!(
        "which problem? Give -p with a folder, a zip or a bundled name ({}); or describe it with \
         --statement, with --tests, or with --reference and --spec",
        problem::bundled_names().join(", ")
    ))
}

/// For a command without `Overrides`, which otherwise raise the problem's warnings.
pub fn find(name: Option<&Path>, tests: Option<&Path>) -> Result<Option<Problem>> {
    let found = find_quietly(name, tests)?;
    Ok(found.inspect(|it| it.warnings.iter().for_each(Warning::raise)))
}

/// With an interactor, inputs are tests even with no answers beside them.
fn find_stored(name: Option<&Path>, given: &Overrides) -> Result<Option<Problem>> {
    let found = find_quietly(name, given.tests.as_deref())?;
    let is_interactive = given.output.interactor.is_some();
    Ok(found.or_else(|| is_interactive.then(problem::inputs_here)?))
}

/// The named problem, or the current folder if that is one.
fn find_quietly(name: Option<&Path>, tests: Option<&Path>) -> Result<Option<Problem>> {
    if let Some(name) = name {
        return problem::open(name, tests).map(Some);
    }
    match problem::open_current(tests)? {
        None if tests.is_some() => problem::bare(tests).map(Some),
        found => Ok(found),
    }
}
