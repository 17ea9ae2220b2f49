//! Starts, limits, measures and confines one process. It reports facts and knows no verdicts.
//!
//! A `Session` re-executes this binary as a small supervisor, which starts the program once for
//! each request. A child's peak memory is never less than its parent's, so the judge itself,
//! which holds tests, must not be the parent.

#![allow(unsafe_code)]

mod affinity;
mod bpf;
mod channel;
mod elf;
mod filesystem;
mod folder;
mod footprint;
mod inherited;
mod launch;
mod layers;
mod monitor;
mod probe;
mod proc;
mod resources;
mod session;
mod spawn;
mod supervisor;
mod syscalls;
mod warm;

pub use affinity::Pin;
pub use inherited::{keeping_hangup_ignored, prepare_judge, shell_limit_behind, stack_ceiling};
pub use launch::{
    Ending, Launch, Limits, MOST_THREADS, RERUN_MARGIN, Request, Role, STDERR_GAP, Stop, Usage,
};
pub use layers::Layers;
pub use probe::probe;
pub use proc::{Activity, activity, kill};
pub use resources::largest_reservation;
pub use session::Session;
pub use supervisor::{SUPERVISE, supervise};
pub use warm::{FORK_SERVER_STUB, JVM_SERVER, WarmStart};
