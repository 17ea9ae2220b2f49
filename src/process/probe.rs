//! Asks a toolchain a short question, unconfined and unmeasured.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use crate::error::{Result, shortage};
use crate::files::{Content, scratch};
use crate::interrupt;
use crate::units::MB;

const TIMEOUT: Duration = Duration::from_secs(30);

/// What the command printed on both streams: `Ok` if it succeeded, `Err` if not.
pub fn probe(program: &Path, arguments: &[&str]) -> Result<Result<String, String>> {
    let printed = tempfile::tempfile_in(scratch::root()?)?;
    let spawned = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(printed.try_clone()?)
        .stderr(printed.try_clone()?)
        .spawn();
    let started = Instant::now();
    let mut child = match spawned {
        Ok(child) => child,
        Err(cause) if shortage(&cause).is_some() => return Err(cause.into()),
        Err(cause) => return Ok(Err(cause.to_string())),
    };
    while started.elapsed() < TIMEOUT && interrupt::check().is_ok() {
        if let Some(status) = child.wait_timeout(Duration::from_millis(100))? {
            interrupt::check()?;
            let length = printed.metadata()?.len();
            let (text, _) = Content::from_file(printed, length)?.preview(MB)?;
            return Ok(match status.success() {
                true => Ok(text),
                false => Err(text),
            });
        }
    }
    child.kill()?;
    child.wait()?;
    interrupt::check()?;
    Ok(Err(format!("no answer in {} s", TIMEOUT.as_secs())))
}
