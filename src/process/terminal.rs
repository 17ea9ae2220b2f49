//! A pipe whose writer believes that it has a terminal.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::FromRawFd;
use std::ptr::null_mut;

use rustix::io::{FdFlags, fcntl_setfd};

/// Bytes pass through it unchanged.
pub fn terminal_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let mut from = 0;
    let mut to = 0;
    // SAFETY: the pointers are null or to locals, and new descriptors have no other owner.
    let (reader, writer) = unsafe {
        let mut mode = std::mem::zeroed();
        libc::cfmakeraw(&mut mode);
        if libc::openpty(&mut from, &mut to, null_mut(), &raw mut mode, null_mut()) != 0 {
            return Err(io::Error::last_os_error());
        }
        (PipeReader::from_raw_fd(from), PipeWriter::from_raw_fd(to))
    };
    fcntl_setfd(&reader, FdFlags::CLOEXEC)?;
    fcntl_setfd(&writer, FdFlags::CLOEXEC)?;
    Ok((reader, writer))
}
