//! `run`: runs a solution once.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::options::LanguageOption;
use super::problem_options::OneProblem;
use super::stream::read_stream;
use crate::error::Result;
use crate::files::{Content, Location};
use crate::judge::Judge;
use crate::report::{console, json, terminal};
use crate::run::run;

#[derive(Args)]
pub struct Options {
    /// A source file
    solution: PathBuf,
    /// The input [default: stdin]
    input: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problem = options.problem.open_or_default_for(&options.solution)?;
    let machine = options.problem.machine(context, &problem)?;
    let judge = Judge::new(&machine, &problem)?;
    let source = options.language.source(&judge, &options.solution)?;
    let (submission, trial) = run(&judge, &source, || {
        console::end_progress();
        let file = || Content::load(&Location::new(options.input.clone().unwrap_or_default()));
        read_stream(options.input.as_deref())?.map_or_else(file, Ok)
    })?;
    if let Some(trial) = trial.as_ref().filter(|_| !context.options.json) {
        // Only the program's output goes to stdout, so that it can be redirected.
        console::print_content(&trial.output)?;
        console::say(terminal::check::ran(&submission, trial).trim_end());
    }
    let json = || json::check::run(&submission, trial.as_ref());
    let text = || match trial {
        Some(_) => String::new(),
        None => terminal::check::not_run(&submission),
    };
    let error = submission.error.clone();
    context.finish(submission.is_accepted(), error, json, text)
}
