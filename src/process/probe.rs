//! Asks a toolchain a short question, unconfined and unmeasured.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::error::{Result, shortage};
use crate::files::scratch;
use crate::interrupt;

const TIMEOUT: Duration = Duration::from_secs(30);

/// What the command printed on both streams: `Ok` if it succeeded, `Err` if not.
pub fn probe(program: &Path, arguments: &[&str]) -> Result<Result<String, String>> {
    let mut printed = tempfile::tempfile_in(scratch::root()?)?;
    let spawned = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(printed.try_clone()?)
        .stderr(printed.try_clone()?)
        .spawn();
    let mut child = match spawned {
        Ok(child) => child,
        Err(cause) if shortage(&cause).is_some() => return Err(cause.into()),
        Err(cause) => return Ok(Err(cause.to_string())),
    };
    let step = Duration::from_millis(100);
    let mut status = None;
    for _ in 0..TIMEOUT.as_millis() / step.as_millis() {
        status = child.wait_timeout(step)?;
        if status.is_some() || interrupt::check().is_err() {
            break;
        }
    }
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    interrupt::check()?;
    let mut bytes = Vec::new();
    printed.rewind()?;
    printed.take(1 << 20).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Ok(match status {
        Some(status) if status.success() => Ok(text),
        Some(_) => Err(text),
        None => Err(format!("no answer in {} s", TIMEOUT.as_secs())),
    })
}
