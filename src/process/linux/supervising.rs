//! What a supervisor does to itself, once, for all its children to inherit.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::path::PathBuf;

use rustix::thread::CapabilitySet;

use super::errno::checked;
use super::spawn::Spawner;
use super::{bpf, filesystem, footprint, hiding, syscalls};
use crate::process::launch::{Launch, Layers, Role};

/// Asks the kernel which kinds of confinement it offers.
pub fn available_layers() -> Layers {
    Layers {
        landlock: filesystem::is_available(),
        seccomp: bpf::is_available(),
        hiding: hiding::is_allowed(),
    }
}

/// Gives the way to start the program, and a file that becomes readable when a child ends.
/// No program will see what the `hidden` folders hold.
pub fn prepare_supervisor(launch: &Launch, hidden: &[PathBuf]) -> io::Result<(Spawner, File)> {
    if launch.layers().hiding && !hidden.is_empty() {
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
    let spawner = Spawner::new(launch, syscalls::for_each_run(launch))?;
    // SAFETY: an all-zero signal set is empty, and a new descriptor has no other owner.
    let child_signals = unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigaddset(&mut signals, libc::SIGCHLD);
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
        File::from_raw_fd(checked(libc::signalfd(-1, &signals, libc::SFD_CLOEXEC))?)
    };
    if launch.role == Role::Program {
        footprint::shed();
    }
    if launch.layers().seccomp {
        syscalls::for_supervisor(launch).install()?;
    }
    Ok((spawner, child_signals))
}
