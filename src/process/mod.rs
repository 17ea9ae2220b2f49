//! Starts, limits, measures and confines one process. It reports facts and knows no verdicts.
//!
//! A `Session` re-executes this binary as a small supervisor, which starts the program once for
//! each request. A child's peak memory is never less than its parent's, so the judge itself,
//! which holds tests, must not be the parent.
//!
//! All that depends on the system is behind `system`: `linux/` or `posix/`. On a Mac,
//! `posix/mac.rs` also takes the place of `proc`.

#![allow(unsafe_code)]

mod channel;
mod elf;
mod environment;
mod folder;
mod inherited;
mod launch;
#[cfg(linux_side)]
mod linux;
mod monitor;
#[cfg(not(linux_side))]
mod posix;
mod probe;
#[cfg_attr(target_os = "macos", path = "posix/mac.rs")]
mod proc;
mod session;
mod supervisor;
mod system;
mod terminal;
mod warm;

pub use environment::largest_reservation;
pub use inherited::{keeping_hangup_ignored, prepare_judge, shell_limit_behind, stack_ceiling};
pub use launch::{Activity, Ending, Launch, Layers, Limits, Request, Role, Stop, Usage};
pub use launch::{MOST_THREADS, RERUN_MARGIN, STDERR_GAP};
pub use monitor::kill;
pub use probe::probe;
pub use proc::activity;
pub use session::Session;
pub use supervisor::{SUPERVISE, supervise};
pub use system::{Pin, available_layers, own_executable};
pub use terminal::terminal_pipe;
pub use warm::{FORK_SERVER_STUB, JVM_SERVER, WarmStart};

/// If not, there is no confinement, no static linking and no warm start.
pub const IS_LINUX: bool = cfg!(linux_side);
