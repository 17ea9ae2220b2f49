//! The Linux side of the seam: confinement, exact measurements and warm starts.

mod affinity;
mod bpf;
mod elf;
mod filesystem;
mod footprint;
mod hiding;
mod layers;
mod proc;
mod spawn;
mod streams;
mod supervising;
mod syscalls;
mod warm;
mod warm_command;
mod warm_server;

pub use affinity::{Pin, on_any_core};
pub use layers::available_layers;
pub use proc::{activity, cpu_time, has_more_threads_than, is_stuck_on_a_lock, resident_bytes};
pub use spawn::Spawner;
pub use streams::{open_input, reopened, stream_file};
pub use supervising::{
    child_signals, confine_supervisor, is_too_large_to_load, prepare_supervisor,
};
pub use warm::Warm;

/// Lists this process's descriptors.
pub const OWN_DESCRIPTORS: &str = "/proc/self/fd";

/// The one that is running, even if it has been replaced since.
pub fn own_executable() -> std::io::Result<std::path::PathBuf> {
    Ok("/proc/self/exe".into())
}
