//! A run's stdin and stdout, as files in memory.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fstatfs, memfd_create};

use crate::files::{Content, scratch};

/// How WSL mounts Windows's drives. Landlock's rules do not hold for files there.
const NINE_P: u32 = 0x0102_1997;

pub fn stream_file() -> io::Result<File> {
    memory_file(MemfdFlags::empty())
}

fn memory_file(flags: MemfdFlags) -> io::Result<File> {
    Ok(memfd_create(c"minijudge", flags | MemfdFlags::CLOEXEC)?.into())
}

/// A file, unlike a pipe, cannot deadlock, and does not mind being left unread.
pub fn open_input(input: &Content) -> io::Result<File> {
    match input {
        Content::Memory(bytes) => {
            let mut file = memory_file(MemfdFlags::ALLOW_SEALING)?;
            file.write_all(bytes)?;
            file.rewind()?;
            let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK;
            fcntl_add_seals(&file, seals)?;
            Ok(file)
        }
        Content::File(file, _) if fstatfs(file)?.f_type as u32 == NINE_P => {
            reopened(&scratch::copy_of(input.reader())?)
        }
        Content::File(file, _) => reopened(file),
    }
}

/// Read-only, and with a position of its own.
pub fn reopened(file: &File) -> io::Result<File> {
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}
