//! Reads an input that is not a regular file.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;

use crate::error::{Error, Result};
use crate::files::{Content, Spool};
use crate::interrupt;
use crate::report::console;

/// Reads stdin (no path, or `-`) or a pipe to its end. A regular file gives `None`.
pub fn read_stream(path: Option<&Path>) -> Result<Option<Content>> {
    let name = path.unwrap_or(Path::new("stdin")).display();
    let unreadable = |cause| Error::unreadable(&name, &cause);
    let stream = match path.filter(|&path| path != "-") {
        None => io::stdin().as_fd().try_clone_to_owned().map(File::from),
        Some(path) if path.is_file() => return Ok(None),
        Some(path) => File::open(path),
    };
    let mut stream = stream.map_err(unreadable)?;
    if stream.is_terminal() {
        console::say("Type the input, and end it with Ctrl-D");
    }
    let unkept = |cause| Error::from(cause).in_file(&name);
    let mut spool = Spool::default();
    let mut block = vec![0; 1 << 16];
    loop {
        interrupt::wait_readable(&stream)?;
        match stream.read(&mut block).map_err(unreadable)? {
            0 => return spool.finish().map(Some),
            count => spool.write_all(&block[..count]).map_err(unkept)?,
        }
    }
}
