//! `spec`: works out a spec from the tests and the statement.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::{StatementOption, find};
use crate::error::{Error, Result};
use crate::infer;
use crate::problem;
use crate::report::json;

#[derive(Args)]
pub struct Options {
    /// A folder or zip of tests
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// A problem's folder or zip, or a bundled problem's name [default: the current folder]
    #[arg(short, long, value_name = "PATH|NAME")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    statement: StatementOption,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let found = find(options.problem.as_deref(), options.tests.as_deref())?;
    let statement = options.statement.file()?;
    let nothing = "there are no tests here; give --statement FILE, --tests DIR or -p PROBLEM";
    let mut problem = match found {
        Some(problem) => problem,
        None if statement.is_some() => problem::bare(None)?,
        None => return Err(Error::usage(nothing)),
    };
    match statement {
        Some(file) => problem.adopt_statement(file, options.tests.is_none())?,
        None => problem.adopt_own_statement(),
    }
    let inferred = infer::from_tests(&problem)?;
    context.succeed(json::brief::spec(&inferred), inferred.text)
}
