//! The two output streams: results on stdout; progress, warnings and errors on stderr.

mod progress;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Mutex;

pub use progress::end as end_progress;

use super::terminal::style::{red, yellow};
use crate::error::{Error, Result};
use crate::event::{Event, Listener};
use crate::files::Content;
use crate::text::{printable, printable_line};
use crate::units::MB;

pub fn listener(verbose: bool) -> Listener {
    // A program is fetched from the cache again for each later stage, which is no news.
    let shown = Mutex::new(BTreeSet::new());
    Box::new(move |event| match event {
        Event::Begin { activity, steps } => progress::begin(activity, steps),
        Event::Advance(steps) => progress::advance(steps),
        Event::Built {
            path,
            command,
            from_cache,
        } if verbose && !command.is_empty() => {
            let build = printable_line(&format!("{path}: {command}"));
            let is_new = shown.lock().is_ok_and(|mut it| it.insert(build.clone()));
            if is_new || !from_cache {
                let origin = if from_cache { "cached" } else { "compiled" };
                say(&format!("{origin} {build}"));
            }
        }
        Event::Built { .. } => {}
    })
}

/// One line on stderr, which must already be safe to print.
pub fn say(line: &str) {
    progress::suspend(|| drop(writeln!(anstream::stderr(), "{line}")));
}

pub fn warn(message: &str) {
    say(&format!("{} {}", yellow("warning:"), printable(message)));
}

pub fn complain(error: &Error) {
    let message = printable(&error.to_string()).replace('\n', "\n  ");
    say(&format!("{} {message}", red("error:")));
}

/// Styled text, which loses its colours unless stdout is a terminal that wants them.
pub fn print(text: &str) -> Result<()> {
    end_progress();
    tolerate_closed_pipe(anstream::stdout().write_all(text.as_bytes()))
}

/// An input or an output: byte for byte into a file or a pipe, and made harmless for a terminal.
pub fn print_content(content: &Content) -> Result<()> {
    if !io::stdout().is_terminal() {
        return print_with(|out| content.copy_to(out));
    }
    let (text, is_cut) = content.preview(16 * MB)?;
    let mut text = printable(&text);
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    if is_cut {
        text += "… (redirect to a file for the rest)\n";
    }
    print(&text)
}

pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    end_progress();
    let mut out = BufWriter::new(io::stdout().lock());
    tolerate_closed_pipe(write(&mut out).and_then(|()| out.flush()))
}

/// A reader that has left changes nothing, the exit code included.
fn tolerate_closed_pipe(written: io::Result<()>) -> Result<()> {
    match written.map_err(|cause| cause.downcast::<Error>()) {
        Err(Ok(error)) => Err(error),
        Err(Err(cause)) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::unwritable("stdout", &cause))
        }
        _ => Ok(()),
    }
}
