//! Ctrl-C as a value: long work polls `check` and unwinds, so that destructors clean up.

use std::io::{self, PipeReader, Write};
use std::os::fd::AsFd;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static ALARM: OnceLock<PipeReader> = OnceLock::new();

/// Catches SIGINT, SIGTERM and SIGHUP. `afterwards` runs on the handler's own thread.
pub fn install(afterwards: fn()) -> Result<()> {
    let (reader, mut writer) = io::pipe()?;
    ALARM.get_or_init(|| reader);
    ctrlc::set_handler(move || {
        INTERRUPTED.store(true, Ordering::SeqCst);
        let _ = writer.write(&[0]);
        afterwards();
    })
    .map_err(|cause| Error::judge(format!("cannot catch Ctrl-C: {cause}")))
}

pub fn check() -> Result<()> {
    if INTERRUPTED.load(Ordering::SeqCst) {
        return Err(Error::interrupted());
    }
    Ok(())
}

/// Blocks until `source` can be read, or until Ctrl-C.
pub fn wait_readable(source: impl AsFd) -> Result<()> {
    let Some(alarm) = ALARM.get() else {
        return Ok(());
    };
    let sources = [source.as_fd(), alarm.as_fd()];
    let mut waits = sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
    loop {
        match poll(&mut waits, None) {
            Ok(_) => return check(),
            Err(Errno::INTR) => {}
            Err(cause) => return Err(io::Error::from(cause).into()),
        }
    }
}
