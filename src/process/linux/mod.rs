//! The Linux side of the seam: confinement, exact measurements and warm starts.

mod affinity;
mod bpf;
mod errno;
mod filesystem;
mod footprint;
mod hiding;
mod spawn;
mod streams;
mod supervising;
mod syscalls;
mod warm;
mod warm_server;

pub use affinity::{Pin, on_any_core};
pub use streams::{open_input, stream_file};
pub use supervising::{available_layers, prepare_supervisor};
pub use warm::Warm;

/// Lists this process's descriptors.
pub const OWN_DESCRIPTORS: &str = "/proc/self/fd";

/// The one that is running, even if it has been replaced since.
pub fn own_executable() -> std::io::Result<std::path::PathBuf> {
    Ok("/proc/self/exe".into())
}
