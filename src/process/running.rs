//! A program that has been started, as both sides of the seam see it.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::launch::{Request, Usage};

pub struct Running<'a> {
    pub id: Pid,
    pub started: Instant,
    pub request: &'a Request,
    pub stdout: Option<&'a File>,
    pub stderr: &'a PipeReader,
    /// What the work folder held at the start.
    pub given_bytes: u64,
    /// For a process that outlives the run: what becomes readable when the run is over, and the
    /// CPU time that the process had already used.
    pub resident: Option<(BorrowedFd<'a>, Duration)>,
}

/// Holds a running program to its limits.
pub trait Watch {
    /// What the work folder holds, while no program is running.
    fn folder_usage(&self) -> u64;

    /// Returns once the run is over. If the judge goes away, the program is killed.
    fn wait(&mut self, run: &Running, judge: BorrowedFd) -> io::Result<Usage>;
}

pub fn kill(id: i32) {
    if let Some(id) = Pid::from_raw(id) {
        let _ = kill_process(id, Signal::KILL);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// A thread is running, or waiting for a core.
    Working,
    Waiting,
    Ended,
}
