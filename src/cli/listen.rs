//! `listen`: receives problems from the browser, until Ctrl-C.

use clap::Args;

use super::context::{Context, Exit};
use crate::error::Result;
use crate::listen::{DEFAULT_PORT, Inbox};
use crate::report::{console, json, terminal};

#[derive(Args)]
pub struct Options {
    /// The port on 127.0.0.1; add any other than the default to the extension's custom ports
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let inbox = Inbox::open(options.port)?;
    console::say(&terminal::problem::listening(inbox.port));
    let mut written = Vec::new();
    for arrival in inbox {
        match arrival {
            Ok(arrival) => {
                console::say(&terminal::problem::arrived(&arrival));
                for warning in &arrival.warnings {
                    console::warn(&format!("{}: {warning}", arrival.folder.display()));
                }
                written.extend(arrival.problem.map(|_| arrival.folder));
            }
            Err(error) => console::warn(&error.to_string()),
        }
    }
    context.succeed(json::brief::written(&written), String::new())
}
