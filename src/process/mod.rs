//! Starts, limits, measures and confines one process. It reports facts and knows no verdicts.
//!
//! A `Session` re-executes this binary as a small supervisor, which starts the program once for
//! each request. A child's peak memory is never less than its parent's, so the judge itself,
//! which holds tests, must not be the parent.
//!
//! All that depends on the system is behind `system`: `linux/`, or `posix/`, which uses only what
//! macOS has. The two export the same names.

#![allow(unsafe_code)]

mod channel;
mod environment;
mod folder;
mod inherited;
mod launch;
mod layers;
mod monitor;
mod probe;
mod resources;
mod running;
mod session;
mod supervisor;
#[cfg_attr(linux_side, path = "linux/mod.rs")]
#[cfg_attr(not(linux_side), path = "posix/mod.rs")]
mod system;
mod terminal;
mod warm;

pub use inherited::{keeping_hangup_ignored, prepare_judge, shell_limit_behind, stack_ceiling};
pub use launch::{
    Ending, Launch, Limits, MOST_THREADS, RERUN_MARGIN, Request, Role, STDERR_GAP, Stop, Usage,
};
pub use layers::Layers;
pub use probe::probe;
pub use resources::largest_reservation;
pub use running::{Activity, kill};
pub use session::Session;
pub use supervisor::{SUPERVISE, supervise};
pub use system::{Pin, activity, available_layers, own_executable};
pub use terminal::terminal_pipe;
pub use warm::{FORK_SERVER_STUB, JVM_SERVER, WarmStart};

/// If not, there is no confinement, no static linking and no warm start.
pub const IS_LINUX: bool = cfg!(linux_side);
