//! What every command shares: the global options, the judge, and the way to finish.

use std::num::NonZero;

use clap::{Args, ValueEnum};
use serde_json::Value;

use crate::compile::Compiler;
use crate::error::{Error, ErrorKind, Result};
use crate::judge::Machine;
use crate::process::{self, Layers};
use crate::report::console;
use crate::report::json::Document;
use crate::units::counted;
use crate::warning::{About, warn};
use crate::{interrupt, language};

const MOST_ERRORS: usize = 5;

#[derive(Args, Default)]
#[command(next_help_heading = "General")]
pub struct GlobalOptions {
    /// Programs to run at once [default: the cores available]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 100)]
    pub jobs: Option<u16>,
    /// Confine programs as far as possible, fully, or not at all [default: auto; for grade, require]
    #[arg(long, global = true, value_name = "MODE", display_order = 101)]
    pub sandbox: Option<Sandbox>,
    /// Print one JSON document, and nothing else, on stdout
    #[arg(long, global = true, display_order = 102)]
    pub json: bool,
    /// Show every test, and each compile command
    #[arg(short, long, global = true, display_order = 103)]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sandbox {
    Auto,
    Require,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Passed = 0,
    Failed = 1,
    BadUsage = 2,
    JudgeFailed = 3,
    Interrupted = 130,
}

pub struct Context {
    pub command: Option<String>,
    pub options: GlobalOptions,
}

impl Context {
    pub fn machine(&self, default_sandbox: Sandbox) -> Result<Machine> {
        let mode = self.options.sandbox.unwrap_or(default_sandbox);
        let layers = (mode != Sandbox::Off).then(process::available_layers);
        let missing = layers.map(Layers::missing).unwrap_or_default().join("; ");
        if !missing.is_empty() && mode == Sandbox::Require {
            return Err(Error::judge(format!(
                "the sandbox is required, but {missing}; use Linux 5.13 or later with both enabled, or accept the risk with --sandbox auto"
            )));
        } else if !missing.is_empty() {
            let message = format!("the sandbox is incomplete: {missing}; the limits still hold");
            warn(About::Machine, message);
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.options.jobs.map_or_else(cores, usize::from);
        let listener = console::listener(self.options.verbose);
        let compiler = Compiler::new(language::load()?, layers);
        Ok(Machine::new(compiler, jobs, listener))
    }

    /// Prints the result in the form that was asked for. The gravest error sets the exit code.
    pub fn finish<'a>(
        &self,
        passed: bool,
        errors: impl IntoIterator<Item = Error>,
        json: impl FnOnce() -> Result<Document<'a>>,
        text: impl FnOnce() -> String,
    ) -> Result<Exit> {
        let mut errors: Vec<Error> = errors.into_iter().chain(interrupt::check().err()).collect();
        errors.sort_by(|a, b| (b.kind, &a.message).cmp(&(a.kind, &b.message)));
        errors.dedup_by(|a, b| a.message == b.message);
        let exit = match errors.first().map(|error| error.kind) {
            None if passed => Exit::Passed,
            None => Exit::Failed,
            Some(ErrorKind::Usage) => Exit::BadUsage,
            Some(ErrorKind::Judge) => Exit::JudgeFailed,
            Some(ErrorKind::Interrupted) => Exit::Interrupted,
        };
        if self.options.json {
            let document = json()?;
            let command = self.command.as_deref();
            let ok = exit == Exit::Passed;
            console::print_with(|out| document.write(command, ok, errors.first(), out))?;
        } else {
            console::print(&text())?;
        }
        errors.retain(|error| error.kind != ErrorKind::Interrupted);
        errors.iter().take(MOST_ERRORS).for_each(console::complain);
        if let more @ 1.. = errors.len().saturating_sub(MOST_ERRORS) {
            console::say(&format!("and {}", counted(more, "more error")));
        }
        Ok(exit)
    }

    /// `finish` for a command that cannot be failed by a verdict.
    pub fn succeed(&self, json: Value, text: String) -> Result<Exit> {
        self.finish(true, None, || Ok(json.into()), || text)
    }

    pub fn fail(&self, error: Error) -> Exit {
        let exit = self.finish(false, Some(error), || Ok(Value::Null.into()), String::new);
        exit.inspect_err(console::complain)
            .unwrap_or(Exit::BadUsage)
    }
}
