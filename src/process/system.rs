//! The seam: all that differs between Linux and the plain side, which uses only what macOS has.

#[cfg(linux_side)]
use super::linux as side;
#[cfg(not(linux_side))]
use super::posix as side;

pub use side::{OWN_DESCRIPTORS, available_layers, own_executable, prepare_supervisor};
pub use side::{Pin, Warm, on_any_core, open_input, stream_file};
