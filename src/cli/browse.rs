//! `list` and `show`: the bundled problems, and one problem's statement.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::{find, no_problem};
use crate::error::Result;
use crate::problem;
use crate::report::{json, terminal};
use crate::units::MB;

#[derive(Args)]
pub struct ShowOptions {
    /// The same as -p
    #[arg(value_name = "PATH|NAME", conflicts_with = "problem")]
    name: Option<PathBuf>,
    /// A problem's folder or zip, or a bundled problem's name [default: the current folder]
    #[arg(short, long, value_name = "PATH|NAME")]
    problem: Option<PathBuf>,
}

pub fn list(context: &Context) -> Result<Exit> {
    let problems = problem::all_bundled()?;
    let text = terminal::problem::listed(&problems);
    context.succeed(json::brief::list(&problems), text)
}

pub fn show(context: &Context, options: &ShowOptions) -> Result<Exit> {
    let name = options.problem.as_deref().or(options.name.as_deref());
    let problem = find(name, None)?.ok_or_else(no_problem)?;
    let file = problem.statement.as_ref();
    let file = file.filter(|it| matches!(it.extension(), "md" | "txt" | "tex"));
    let statement = file.map(|it| it.read_text(4 * MB)).transpose()?;
    let text = terminal::problem::shown(&problem, statement.as_deref());
    context.succeed(json::brief::show(&problem, statement.as_deref()), text)
}
