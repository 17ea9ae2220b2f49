//! The process's start and end.

use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser};

use super::arguments::Arguments;
use super::context::{Context, Exit, GlobalOptions};
use crate::error::Error;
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
    // Even a command line that does not parse may name a command, and ask for JSON.
    let words = Vec::from_iter(std::env::args_os().skip(1).take_while(|word| word != "--"));
    let commands = Arguments::command();
    let named = words.iter().find_map(|word| commands.find_subcommand(word));
    let mut context = Context {
        command: named.map(|it| it.get_name().to_owned()),
        options: GlobalOptions::default(),
    };
    context.options.json = words.iter().any(|word| word == "--json");
    let ran = match Arguments::try_parse() {
        Ok(Arguments { command, global }) => {
            context.options = global;
            process::keeping_hangup_ignored(|| interrupt::install(give_up_after_grace))
                .and_then(|()| command.execute(&context))
        }
        Err(error) if error.use_stderr() && context.options.json => Err(Error::usage(
            error.to_string().trim_start_matches("error: ").trim_end(),
        )),
        Err(help_or_error) => help_or_error.exit(),
    };
    ran.unwrap_or_else(|error| context.fail(error))
}

fn give_up_after_grace() {
    std::thread::sleep(GRACE);
    console::end_progress();
    scratch::remove_all();
    std::process::exit(Exit::Interrupted as i32);
}
