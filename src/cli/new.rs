//! `new`: makes a problem folder.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use crate::error::Result;
use crate::problem::{self, Starter};
use crate::report::json;
use crate::text::{printable_line, shell_word};

#[derive(Args)]
pub struct Options {
    /// The folder to make
    dir: PathBuf,
    /// Copy this problem (a folder, a zip or a bundled name) instead of starting afresh
    #[arg(long, value_name = "PROBLEM", group = "starter")]
    from: Option<PathBuf>,
    /// Start from a problem with several right answers, and its checker
    #[arg(long, group = "starter")]
    checker: bool,
    /// Start from an interactive problem, and its interactor
    #[arg(long, group = "starter")]
    interactor: bool,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let original = options
        .from
        .as_ref()
        .map(|name| problem::open(name, None))
        .transpose()?;
    let starter = match &original {
        Some(problem) => Starter::CopyOf(problem),
        None if options.checker => Starter::WithChecker,
        None if options.interactor => Starter::WithInteractor,
        None => Starter::Plain,
    };
    problem::create(&options.dir, starter)?;
    let name = printable_line(&shell_word(&options.dir.to_string_lossy()));
    context.succeed(
        || Ok(json::written(&options.dir)),
        || format!("Made {name}\nNext: minijudge verify -p {name}\n"),
    )
}
