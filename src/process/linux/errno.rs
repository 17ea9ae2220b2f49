//! For the system calls that no crate of ours wraps.

use std::io;

/// A negative result means that `errno` has the cause. It does not allocate.
pub fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    let is_good = result >= T::default();
    is_good
        .then_some(result)
        .ok_or_else(io::Error::last_os_error)
}
