//! `show`: prints a problem's statement.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::{find, no_problem};
use crate::error::Result;
use crate::files::Location;
use crate::report::{json, terminal};
use crate::units::MB;

#[derive(Args)]
pub struct Options {
    /// The same as -p
    #[arg(value_name = "PATH|NAME", conflicts_with = "problem")]
    name: Option<PathBuf>,
    /// A problem's folder or zip, or a bundled problem's name [default: the current folder]
    #[arg(short, long, value_name = "PATH|NAME")]
    problem: Option<PathBuf>,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let name = options.problem.as_deref().or(options.name.as_deref());
    let problem = find(name, None)?.ok_or_else(no_problem)?;
    let is_text = |file: &&Location| {
        let extension = file.path().extension().unwrap_or_default();
        ["md", "txt", "tex"].iter().any(|it| extension == *it)
    };
    let file = problem.statement.as_ref().filter(is_text);
    let statement = file.map(|file| file.read_text(4 * MB)).transpose()?;
    context.succeed(
        || Ok(json::problem::show(&problem, statement.as_deref())),
        || terminal::problem::shown(&problem, statement.as_deref()),
    )
}
