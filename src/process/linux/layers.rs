//! Asks the kernel which kinds of confinement it offers.

use std::io;
use std::ptr::null;

use super::hiding;
use crate::process::layers::Layers;

const LANDLOCK_CREATE_RULESET_VERSION: u32 = 1;

pub fn available_layers() -> Layers {
    // SAFETY: with this flag the call only reports a version, and reads no memory.
    let landlock_version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            null::<u8>(),
            0usize,
            LANDLOCK_CREATE_RULESET_VERSION,
        )
    };
    // SAFETY: a null filter installs nothing; a kernel that takes filters answers EFAULT.
    let refused = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            0,
            null::<u8>(),
        )
    };
    let seccomp = refused < 0 && io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT);
    Layers {
        landlock: landlock_version > 0,
        seccomp,
        hiding: hiding::is_allowed(),
    }
}
