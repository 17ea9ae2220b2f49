//! `new`: makes a problem folder.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::statement_file;
use crate::error::Result;
use crate::infer;
use crate::problem::{self, Starter};
use crate::report::json;
use crate::text::{printable_line, shell_word};
use crate::warning::{About, warn};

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
    /// Start from a problem's page or text; - reads a paste from stdin
    #[arg(long, value_name = "FILE", group = "starter")]
    statement: Option<PathBuf>,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let starter = match &options.from {
        Some(name) => Starter::CopyOf(&problem::open(name, None)?),
        None if options.checker => Starter::WithChecker,
        None if options.interactor => Starter::WithInteractor,
        None => Starter::Plain,
    };
    let next = match &options.statement {
        Some(path) => from_statement(&options.dir, path).map(|()| "check FILE")?,
        None => problem::create(&options.dir, starter).map(|()| "verify")?,
    };
    let name = printable_line(&shell_word(&options.dir.to_string_lossy()));
    let text = format!("Made {name}\nNext: minijudge {next} -p {name}\n");
    context.succeed(json::brief::written(&[&options.dir]), text)
}

/// A spec that is in any doubt is left for `stress` to work out, so that it is treated as a guess.
fn from_statement(dir: &Path, path: &Path) -> Result<()> {
    let mut problem = problem::bare(None)?;
    problem.adopt_statement(statement_file(path)?, true)?;
    if problem.checking.has_several_answers || problem.checking.is_interactive {
        let message = "by its statement, the problem needs a checker or an interactor; name one in problem.toml";
        warn(About::Problem, message);
    }
    let reading = infer::from_tests(&problem).ok();
    let sure = reading.filter(|it| !it.guessed && it.unread.is_empty());
    problem.store_with_statement(dir, sure.as_ref().map(|it| &*it.text))
}
