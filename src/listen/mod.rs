//! Receives problems from the Competitive Companion browser extension, and makes each a folder.
//!
//! The server's threads only read and check requests. One thread writes all folders, so that two
//! problems never race for a name, and Ctrl-C never leaves one half written.

mod server;
mod task;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::{Location, write_folder};
use crate::problem::{self, Problem};
use crate::units::MB;
use crate::{interrupt, text};
use task::Task;

/// One of those that the extension posts to without being told.
pub const DEFAULT_PORT: u16 = 10043;

#[derive(Default)]
pub struct Arrival {
    pub folder: PathBuf,
    /// `None` if it was here already.
    pub problem: Option<Problem>,
    pub warnings: Vec<&'static str>,
}

pub struct Inbox {
    pub port: u16,
    tasks: Receiver<Result<Task, String>>,
}

impl Inbox {
    /// Port 0 is any that is free.
    pub fn open(port: u16) -> Result<Self> {
        let (port, tasks) = server::start(port)?;
        Ok(Self { port, tasks })
    }
}

/// Waits for each request, until Ctrl-C. An error is about that request alone.
impl Iterator for Inbox {
    type Item = Result<Arrival>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            interrupt::check().ok()?;
            match self.tasks.recv_timeout(Duration::from_millis(100)) {
                Ok(task) => return Some(task.map_err(refusal).and_then(store)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
    }
}

/// The folder is filled under a hidden name and opened as a problem, and only then takes a name
/// that nothing else has.
fn store(task: Task) -> Result<Arrival> {
    let name = task::folder_name(&task.name);
    let mut arrival = Arrival::default();
    let mut folder = PathBuf::from(&name);
    let mut number = 1;
    while folder.symlink_metadata().is_ok() {
        let settings = Location::new(folder.join("problem.toml")).read_text(MB);
        if settings.is_ok_and(|text| text.starts_with(&task.heading())) {
            return Ok(Arrival { folder, ..arrival });
        }
        number += 1;
        folder = format!("{name}-{number}").into();
    }
    let title = text::excerpt(&task.name, 1, 60);
    let unfit = |error: Error| refusal(format!("{title:?} cannot be set up: {}", error.message));
    write_folder(&folder, |draft| {
        task.write(draft)?;
        let problem = problem::open(draft, None).map_err(unfit);
        arrival.problem = Some(problem.map_err(io::Error::other)?);
        Ok(())
    })?;
    arrival.warnings = task.warnings();
    Ok(Arrival { folder, ..arrival })
}

fn refusal(reason: String) -> Error {
    Error::usage(format!("refused a request: {reason}"))
}
