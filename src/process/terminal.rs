//! A pipe whose writer believes that it has a terminal.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{FromRawFd, OwnedFd};
use std::ptr::null_mut;

use rustix::io::{FdFlags, fcntl_setfd};

/// Bytes pass through it unchanged.
pub fn terminal_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (0, 0);
    // SAFETY: the pointers are null or to locals, and new descriptors have no other owner.
    let (reader, writer) = unsafe {
        let mut settings = std::mem::zeroed();
        libc::cfmakeraw(&mut settings);
        if libc::openpty(
            &mut reader,
            &mut writer,
            null_mut(),
            &raw mut settings,
            null_mut(),
        ) != 0
        {
            return Err(io::Error::last_os_error());
        }
        (OwnedFd::from_raw_fd(reader), OwnedFd::from_raw_fd(writer))
    };
    fcntl_setfd(&reader, FdFlags::CLOEXEC)?;
    fcntl_setfd(&writer, FdFlags::CLOEXEC)?;
    Ok((reader.into(), writer.into()))
}
