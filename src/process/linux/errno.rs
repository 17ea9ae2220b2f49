//! For the system calls that no crate of ours wraps.

use std::io;

/// A negative result means that `errno` has the cause. It does not allocate.
pub fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    match result >= T::default() {
        true => Ok(result),
        false => Err(io::Error::last_os_error()),
    }
}
