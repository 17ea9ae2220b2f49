//! Which problem a command is about. `overrides` has the options that replace its settings.

mod output;
mod overrides;
mod statement;

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Sandbox};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::judge::Machine;
use crate::problem::{self, ForSource, Helper, Problem, Protocol, Wanted};
use crate::report::console;
use crate::text::printable_line;
use crate::warning::Warning;
pub use overrides::Overrides;
pub use statement::StatementOption;

const HEADING: &str = "The problem";

#[derive(Args)]
pub struct OneProblem {
    /// A problem's folder or zip, or a bundled problem's name [default: the current folder]
    #[arg(short, long, value_name = "PATH|NAME", help_heading = HEADING)]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Args)]
pub struct SomeProblems {
    /// A problem's folder or zip, or a bundled problem's name; may be repeated [default: the current folder]
    #[arg(short, long = "problem", value_name = "PATH|NAME", help_heading = HEADING)]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl OneProblem {
    /// What the options name, which no output may replace.
    pub fn paths(&self) -> Vec<&Path> {
        self.overrides.paths(self.problem.as_slice())
    }

    pub fn machine(&self, context: &Context, problem: &Problem) -> Result<Machine> {
        self.overrides
            .machine(context, Sandbox::Auto, std::slice::from_ref(problem))
    }

    pub fn open(&self) -> Result<Problem> {
        (self.overrides.open(self.problem.as_deref())?).ok_or_else(no_problem)
    }

    /// As `open`; but if no problem is named, with what an editor saved for `source`, or with
    /// only its own tests from a folder that holds a whole round.
    pub fn open_for(&self, source: &Path) -> Result<Problem> {
        let mut problem = (self.complete(self.find_for(source, true)?)?).ok_or_else(no_problem)?;
        if self.overrides.statement.statement.is_none() {
            problem.adopt_own_statement();
        }
        Ok(problem)
    }

    /// For a command that needs no tests, and can do with the default limits.
    pub fn open_or_default_for(&self, source: &Path) -> Result<Problem> {
        let found = self.complete(self.find_for(source, false)?)?;
        found.map_or_else(|| self.overrides.apply(problem::bare(None)?), Ok)
    }

    /// One problem for all of `sources`, unless several have tests of their own; then one each.
    pub fn open_for_each<'a>(
        &self,
        sources: &'a [PathBuf],
    ) -> Result<Vec<(Problem, &'a [PathBuf])>> {
        if self.problem.is_some() {
            return Ok(vec![(self.open()?, sources)]);
        }
        let here = self.overrides.find(None)?;
        let find = |source: &PathBuf| problem::for_source(source, here.clone(), self.wanted(true));
        let mut found = sources.iter().map(find).collect::<Result<Vec<_>>>()?;
        let has_own_tests = |it: &ForSource| it.note.is_some();
        let groups = match found.iter().filter(|it| has_own_tests(it)).count() {
            0 | 1 => {
                // The others, such as a brute force, are judged on that one's tests.
                found.sort_by_key(|it| !has_own_tests(it));
                sources.chunks(sources.len())
            }
            _ => sources.chunks(1),
        };
        let open = |(found, group)| Ok((self.complete(found)?.ok_or_else(no_problem)?, group));
        found.into_iter().zip(groups).map(open).collect()
    }

    fn find_for(&self, source: &Path, needs_tests: bool) -> Result<ForSource> {
        let problem = self.overrides.find(self.problem.as_deref())?;
        match self.problem {
            Some(_) => Ok(ForSource {
                problem,
                note: None,
            }),
            None => problem::for_source(source, problem, self.wanted(needs_tests)),
        }
    }

    fn wanted(&self, needs_tests: bool) -> Wanted {
        Wanted {
            tests: needs_tests
                && self.overrides.tests.is_none()
                && self.overrides.statement.statement.is_none(),
            interaction: self.overrides.has_interactor(),
        }
    }

    fn complete(&self, found: ForSource) -> Result<Option<Problem>> {
        if let Some(note) = found.note {
            console::say(&printable_line(&note));
        }
        self.overrides.complete(found.problem)
    }
}

impl SomeProblems {
    pub fn paths(&self) -> Vec<&Path> {
        self.overrides.paths(&self.problems)
    }

    pub fn open(&self) -> Result<Vec<Problem>> {
        match self.open_any()? {
            none if none.is_empty() => Err(no_problem()),
            problems => Ok(problems),
        }
    }

    pub fn open_or_bundled(&self) -> Result<Vec<Problem>> {
        let problems = self.open_any()?;
        if !problems.is_empty() {
            return Ok(problems);
        }
        let bundled = problem::all_bundled()?.into_iter();
        bundled.map(|it| self.overrides.apply(it)).collect()
    }

    fn open_any(&self) -> Result<Vec<Problem>> {
        match self.problems.as_slice() {
            [] => Ok(Vec::from_iter(self.overrides.open(None)?)),
            named => named
                .iter()
                .filter_map(|name| self.overrides.open(Some(name)).transpose())
                .collect(),
        }
    }
}

pub fn no_problem() -> Error {
    Error::usage(format!(
        "which problem? Give -p with a folder, a zip or a bundled name ({}); or describe it with --statement, with --tests, or with --reference and --spec",
        problem::bundled_names().join(", ")
    ))
}

/// The named problem, or the current folder if that is one.
pub fn find(name: Option<&Path>, tests: Option<&Path>) -> Result<Option<Problem>> {
    Ok(find_quietly(name, tests)?.inspect(say_warnings))
}

fn find_quietly(name: Option<&Path>, tests: Option<&Path>) -> Result<Option<Problem>> {
    if let Some(name) = name {
        return problem::open(name, tests).map(Some);
    }
    match problem::open_current(tests)? {
        None if tests.is_some() => problem::bare(tests).map(Some),
        found => Ok(found),
    }
}

fn say_warnings(problem: &Problem) {
    problem.warnings.iter().for_each(Warning::raise);
}

fn existing(path: &Path) -> Result<Location> {
    path.metadata()
        .map(|_| Location::new(path))
        .map_err(|cause| Error::unreadable(path.display(), &cause))
}

/// A checker, interactor or validator that an option names.
fn testlib_helper(path: &Path) -> Result<Helper> {
    Ok(Helper {
        source: existing(path)?,
        protocol: Protocol::Testlib,
    })
}
