//! What only Linux has. Here each does nothing, or says that it cannot.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;

use crate::process::launch::{Launch, Request, Usage};
use crate::process::layers::Layers;
use crate::process::running::Watch;
use crate::process::warm::WarmStart;

pub fn available_layers() -> Layers {
    Layers::default()
}

pub fn prepare_supervisor(_: &Launch, _hidden: &[PathBuf]) -> io::Result<()> {
    Ok(())
}

pub fn confine_supervisor(_: &Launch) -> io::Result<()> {
    Ok(())
}

pub fn is_too_large_to_load(_: &Launch) -> bool {
    false
}

pub enum Pin {}

impl Pin {
    pub fn for_worker(_index: usize, _workers: usize) -> Option<Self> {
        None
    }
}

pub fn on_any_core<T>(start: impl FnOnce() -> T) -> T {
    start()
}

pub fn reopened(_: &File) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub enum Warm {}

impl Warm {
    pub fn new(_: WarmStart, _: [OwnedFd; 2]) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn run(&mut self, _: &Launch, _: &Request, _: &impl Watch, _: BorrowedFd) -> Option<Usage> {
        match *self {}
    }
}
