//! What a supervisor does to itself, once, for all its children to inherit.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::path::PathBuf;

use rustix::thread::CapabilitySet;

use super::{elf, footprint, hiding, syscalls};
use crate::process::launch::{Launch, Role};

/// Before anything else. No program will see what the `hidden` folders hold.
pub fn prepare_supervisor(launch: &Launch, hidden: &[PathBuf]) -> io::Result<()> {
    if launch.sandbox.is_some_and(|layers| layers.hiding) && !hidden.is_empty() {
        hiding::hide(hidden, launch)?;
    }
    // A huge page would make one touched byte count as 2 MB.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    if launch.role == Role::Sanitized {
        // SAFETY: sets a flag of this process. Older sanitizers crash under wide randomisation.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
    }
    if launch.sandbox.is_some() {
        rustix::thread::set_no_new_privs(true)?;
        // Root keeps only the capability to ignore file modes. Landlock still binds it.
        let mut sets = rustix::thread::capabilities(None)?;
        sets.permitted &= CapabilitySet::DAC_OVERRIDE;
        sets.effective &= CapabilitySet::DAC_OVERRIDE;
        sets.inheritable = CapabilitySet::empty();
        rustix::thread::set_capabilities(None, sets)?;
    }
    Ok(())
}

/// Last of all before the first run.
pub fn confine_supervisor(launch: &Launch) -> io::Result<()> {
    if launch.role == Role::Program {
        footprint::shed();
    }
    if launch.has_seccomp() {
        syscalls::for_supervisor(launch).install(rustix::process::getpid())?;
    }
    Ok(())
}

/// The kernel may refuse such a program, and that would look like any other crash.
pub fn is_too_large_to_load(launch: &Launch) -> bool {
    launch.role == Role::Program
        && elf::loaded_size(launch.command[0].as_ref()) > launch.limits.largest_allocation()
}

/// Becomes readable when a child ends.
pub fn child_signals() -> io::Result<File> {
    // SAFETY: the set is initialised before use, and a new descriptor has no other owner.
    unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
        match libc::signalfd(-1, &signals, libc::SFD_CLOEXEC) {
            -1 => Err(io::Error::last_os_error()),
            descriptor => Ok(File::from_raw_fd(descriptor)),
        }
    }
}
