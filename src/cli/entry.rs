//! The process's start and end.

use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches};

use super::arguments::{Arguments, Command};
use super::context::{Context, Exit, GlobalOptions};
use super::{
    check, completions, doctor, export, generate, grade, harden, list, listen, new, run, show,
    solve, spec, stress, verify,
};
use crate::error::{Error, Result};
use crate::files::scratch;
use crate::report::console;
use crate::{interrupt, process, warning};

/// After Ctrl-C, work that is blocked and cannot unwind is given this long.
const GRACE: Duration = Duration::from_secs(3);

/// Runs the command line of this process, and gives its exit code.
///
/// Call it first thing in `main`: the judge starts its own executable again to supervise
/// programs, and expects to arrive here.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1) == Some(process::SUPERVISE.into()) {
        return process::supervise();
    }
    process::prepare_judge();
    warning::listen(|it| console::warn(&it.message));
    let exit = parse_and_run();
    scratch::remove_all();
    ExitCode::from(exit as u8)
}

fn parse_and_run() -> Exit {
    let parsed = Arguments::command().try_get_matches().and_then(|matches| {
        let name = matches.subcommand_name().map(str::to_owned);
        Ok((name, Arguments::from_arg_matches(&matches)?))
    });
    let (name, Arguments { command, global }) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return refuse(&error),
    };
    let context = Context {
        command: name,
        options: global,
    };
    let installed = process::keeping_hangup_ignored(|| interrupt::install(give_up_after_grace));
    let ran = installed.and_then(|()| dispatch(&context, command));
    ran.unwrap_or_else(|error| context.fail(error))
}

fn dispatch(context: &Context, command: Command) -> Result<Exit> {
    match command {
        Command::Check(options) => check::execute(context, &options),
        Command::Run(options) => run::execute(context, &options),
        Command::Stress(options) => stress::execute(context, options),
        Command::Spec(options) => spec::execute(context, &options),
        Command::Listen(options) => listen::execute(context, &options),
        Command::Verify(options) => verify::execute(context, &options),
        Command::Solve(options) => solve::execute(context, &options),
        Command::Gen(options) => generate::execute(context, &options),
        Command::Harden(options) => harden::execute(context, &options),
        Command::Grade(options) => grade::execute(context, &options),
        Command::List => list::execute(context),
        Command::Show(options) => show::execute(context, &options),
        Command::New(options) => new::execute(context, &options),
        Command::Export(options) => export::execute(context, &options),
        Command::Doctor => doctor::execute(context),
        Command::Completions(options) => {
            completions::execute(context, &options, Arguments::command())
        }
    }
}

/// Prints help, or a usage error in the form that the arguments seem to ask for.
fn refuse(error: &clap::Error) -> Exit {
    let arguments = std::env::args_os().skip(1);
    let words = Vec::from_iter(arguments.take_while(|word| word != "--"));
    if !error.use_stderr() {
        let _ = error.print();
        return Exit::Passed;
    } else if !words.iter().any(|word| word == "--json") {
        let _ = error.print();
        return Exit::BadUsage;
    }
    let commands = Arguments::command();
    let command = words
        .iter()
        .find_map(|word| commands.find_subcommand(word))
        .map(|it| it.get_name().to_owned());
    let context = Context {
        command,
        options: GlobalOptions {
            json: true,
            ..GlobalOptions::default()
        },
    };
    context.fail(Error::usage(
        error.to_string().trim_start_matches("error: ").trim_end(),
    ))
}

fn give_up_after_grace() {
    std::thread::sleep(GRACE);
    console::end_progress();
    scratch::remove_all();
    std::process::exit(Exit::Interrupted as i32);
}
