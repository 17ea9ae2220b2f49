//! What a program starts with, on any system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::time::Duration;

use super::launch::Launch;
use crate::error::shortage;

/// macOS has no `C.UTF-8` before version 15.
const LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};

pub fn variables(launch: &Launch) -> io::Result<BTreeMap<OsString, OsString>> {
    let folder = std::env::current_dir()?.into_os_string();
    let mut variables: BTreeMap<OsString, OsString> = match launch.sandbox {
        None => std::env::vars_os().collect(),
        Some(_) => [
            ("PATH".into(), "/usr/bin:/bin".into()),
            ("HOME".into(), folder.clone()),
        ]
        .into(),
    };
    variables.extend([("TMPDIR".into(), folder), ("LC_ALL".into(), LOCALE.into())]);
    variables.extend(launch.environment.iter().cloned());
    Ok(variables)
}

/// Tries again while the binary is busy, and explains any other failure.
pub fn start<T>(launch: &Launch, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut tries = 0;
    loop {
        match attempt() {
            // A process that the judge is just starting can hold a fresh binary open.
            Err(cause) if cause.raw_os_error() == Some(libc::ETXTBSY) && tries < 200 => {
                tries += 1;
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(cause) if shortage(&cause).is_none() => {
                return Err(io::Error::other(format!(
                    "cannot start {}: {cause}; run `minijudge doctor`, and check that the \
                         cache folder (MINIJUDGE_CACHE_DIR) is not mounted noexec",
                    launch.command[0].display()
                )));
            }
            started => return started,
        }
    }
}
