//! The plain side of the seam, with only what macOS has. It limits and measures, but confines
//! nothing. The feature `plain-posix` builds it on Linux, where `/proc` stands in for `mac.rs`.

mod spawn;

use std::fs::File;
use std::io;

pub use std::env::current_exe as own_executable;

pub use spawn::prepare_supervisor;

use super::launch::{Launch, Layers, Request, Usage};
use super::monitor::Monitor;
use super::warm::WarmStart;
use crate::files::{Content, scratch};

/// Lists this process's descriptors.
pub const OWN_DESCRIPTORS: &str = "/dev/fd";

pub fn available_layers() -> Layers {
    Layers::default()
}

pub fn stream_file() -> io::Result<File> {
    scratch::copy_of(io::empty())
}

/// A copy, since an open file cannot be opened again with a position of its own.
pub fn open_input(input: &Content) -> io::Result<File> {
    scratch::copy_of(input.reader())
}

/// No thread is held to a core.
pub enum Pin {}

impl Pin {
    pub fn for_worker(_index: usize, _workers: usize) -> Option<Self> {
        None
    }
}

pub fn on_any_core<T>(start: impl FnOnce() -> T) -> T {
    start()
}

/// Every run is cold.
pub struct Warm;

impl Warm {
    pub fn new(_: WarmStart, _: &Launch, _: [File; 2]) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&mut self, _: &Request, _: &mut Monitor) -> Option<Usage> {
        None
    }
}
