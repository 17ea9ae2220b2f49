//! `--watch`: runs the same command line, without it, each time that a file is saved.
//!
//! Each run is a process of its own, so that cancelling one is the same as Ctrl-C.

mod watched;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::context::{Context, Exit};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::files::listing;
use crate::judge::Judge;
use crate::report::console;
use crate::text::printable_line;
use crate::{interrupt, process};
pub use watched::Tests;
use watched::Watched;

/// One save may be several writes; it is over after this much quiet.
const SETTLING: Duration = Duration::from_millis(100);

pub fn repeat(
    context: &Context,
    judge: &Judge,
    sources: &[Source],
    spec: Option<&str>,
    tests: Tests,
    added: &[String],
) -> Result<Exit> {
    if context.options.json {
        return Err(Error::usage(
            "--json prints one document, and --watch never ends; give only one of them",
        ));
    }
    let mut arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    if let Some(at) = arguments.iter().position(|word| word == "--watch") {
        arguments.splice(at..=at, added.iter().map(OsString::from));
    }
    let mut watched = Watched::default();
    spec.inspect(|file| watched.add(Path::new(file)));
    let home = std::env::current_dir();
    loop {
        // The current folder too may have been deleted and made again.
        let _ = home.as_ref().map(std::env::set_current_dir);
        watched.update(judge, sources, tests);
        let child = Command::new(process::own_executable()?)
            .args(&arguments)
            .spawn()?;
        let name = listing::file_name(&next_change(&mut watched, RunInProgress(Some(child)))?);
        console::say(&format!("\n--- {} changed ---", printable_line(&name)));
    }
}

/// Lets the run go on until a file changes, and then cancels it.
fn next_change(watched: &mut Watched, mut run: RunInProgress) -> Result<PathBuf> {
    let mut changed = None;
    loop {
        interrupt::check()?;
        match (watched.change(SETTLING), changed.take()) {
            (None, Some(path)) => return Ok(path),
            (now, before) => changed = before.or(now),
        }
        let ended = (run.0).take_if(|child| !matches!(child.try_wait(), Ok(None)));
        if ended.is_some() && interrupt::check().is_ok() {
            console::say("Watching for changes; Ctrl-C to stop");
        }
    }
}

/// Dropping it cancels the run.
struct RunInProgress(Option<Child>);

impl Drop for RunInProgress {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = kill_process(Pid::from_child(child), Signal::INT);
            let _ = child.wait();
        }
    }
}
