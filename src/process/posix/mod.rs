//! The plain side of the seam, with only what macOS has. It limits and measures, but confines
//! nothing. The feature `plain-posix` builds it on Linux, where `/proc` stands in for `mac.rs`.

mod absent;
#[cfg_attr(target_os = "macos", path = "mac.rs")]
#[cfg_attr(not(target_os = "macos"), path = "../linux/proc.rs")]
mod proc;
mod spawn;

use std::fs::File;
use std::io;

pub use std::env::current_exe as own_executable;

pub use absent::*;
pub use proc::{activity, cpu_time, has_more_threads_than, is_stuck_on_a_lock, resident_bytes};
pub use spawn::{Spawner, child_signals};

use crate::files::{Content, scratch};

/// Lists this process's descriptors.
pub const OWN_DESCRIPTORS: &str = "/dev/fd";

pub fn stream_file() -> io::Result<File> {
    scratch::copy_of(io::empty())
}

/// A copy, since an open file cannot be opened again with a position of its own.
pub fn open_input(input: &Content) -> io::Result<File> {
    scratch::copy_of(input.reader())
}
