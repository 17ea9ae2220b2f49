//! The terms on which a program runs, and the facts that are reported of it.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::units::MB;

/// A program is stopped at this multiple of its time limit, so that a near miss can be measured.
pub const RERUN_MARGIN: f64 = 1.2;

/// More could use up the user's share of process ids, and so fail other programs.
pub const MOST_THREADS: usize = 1000;

/// The line that stands for the middle of a long stderr.
pub const STDERR_GAP: &str = "…";

/// One program, and the terms on which it runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The first word is an absolute path.
    pub command: Vec<OsString>,
    /// Added to a minimal environment, or to the caller's when `sandbox` is `None`.
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    pub role: Role,
    pub sandbox: Option<Layers>,
    /// What the program may read and execute, besides its own work folder.
    pub readable: Vec<OsString>,
}

impl Launch {
    pub(super) fn layers(&self) -> Layers {
        self.sandbox.unwrap_or_default()
    }
}

/// The kinds of confinement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    /// Guards files.
    pub landlock: bool,
    /// Guards the network, other processes, and what Landlock leaves open.
    pub seccomp: bool,
    /// Puts the tests out of sight, so that not even their sizes can be read. Many systems allow
    /// no user namespaces, so this one is never required.
    pub hiding: bool,
}

impl Layers {
    /// Each missing layer, with what its absence leaves open.
    pub fn missing(self) -> Vec<&'static str> {
        if cfg!(not(linux_side)) {
            return vec![
                "programs are not confined on this system, so one can do all that you can",
            ];
        }
        let landlock = "Landlock is unavailable, so a program can read the answers and read or change your files";
        let seccomp = "seccomp is unavailable, so a program can use the network and start or signal processes";
        let risks = [(self.landlock, landlock), (self.seccomp, seccomp)];
        risks.iter().filter(|it| !it.0).map(|it| it.1).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    /// Programs reserve far more than they touch, so only a request past this is refused.
    pub(super) fn largest_allocation(self) -> u64 {
        self.memory + 1200 * MB
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Program,
    /// May start processes and make folders. The limits apply to each of its processes.
    Compiler,
    /// Built with sanitizers, which reserve terabytes.
    Sanitized,
}

/// One run. Its stdin and stdout travel with it as file descriptors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub arguments: Vec<String>,
    /// Further environment variables, as `NAME=VALUE`. A warm JVM gets them as properties.
    pub variables: Vec<String>,
    /// A time limit for this run, below the program's own.
    pub time: Option<Duration>,
    /// Reply with the process id as soon as there is one.
    pub announce: bool,
    /// While this process is working, the program's waiting is not idleness.
    pub partner: Option<i32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    /// Why the supervisor killed the program, if it did.
    pub stopped: Option<Stop>,
    /// Of all threads.
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes written to stdout, or to the work folder if those are more.
    pub written: u64,
    /// It asked for more memory at once than it could ever be given.
    pub allocation_refused: bool,
    /// All of it or, if that is long, its start and its end.
    pub stderr: String,
    pub stderr_bytes: u64,
    /// If so, `cpu` and `memory` are estimates, which include the server's start-up.
    pub was_warm: bool,
    /// The part of `cpu` that stands for that start-up, and that this run did not spend.
    pub start_up: Duration,
    /// The work folder was not empty afterwards.
    pub left_files: bool,
    /// It took nothing through its stdin, though it may have mapped it or opened it anew.
    pub left_stdin_unread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}

impl Ending {
    /// By the signal that cannot be caught, as from another user or for lack of memory.
    pub const KILLED: Self = Self::Signalled(libc::SIGKILL);

    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    /// Killed by a signal, other than by its own `abort`.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Signalled(signal) if signal != libc::SIGABRT)
    }

    pub fn words(self) -> String {
        let cause = match self {
            Self::Signalled(libc::SIGSEGV) => "segmentation fault",
            Self::Signalled(libc::SIGFPE) => "division by zero",
            Self::Signalled(libc::SIGABRT) => {
                "aborted (abort, a failed assertion or an uncaught exception)"
            }
            Self::Signalled(libc::SIGBUS) => "bus error",
            Self::Signalled(libc::SIGILL | libc::SIGTRAP) => {
                "illegal instruction (often a division by zero, a null pointer or a missing return)"
            }
            Self::Signalled(signal) => &format!("killed by signal {signal}"),
            Self::Exited(code) => &format!("exit code {code}"),
        };
        cause.to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Time,
    /// Asleep or blocked for too long.
    Idle,
    /// Waiting for a lock that nothing can release.
    Stuck,
    Memory,
    Output,
    Threads,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// A thread is running, or waiting for a core.
    Working,
    Waiting,
    Ended,
}
