//! Listens in on a dialogue, and keeps its last lines in the order in which they were sent.

use std::collections::VecDeque;
use std::fmt;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text;
use crate::units::counted;

const LINES: usize = 30;
const WIDTH: usize = 100;

#[derive(Default)]
pub struct Transcript(Mutex<LastLines>);

#[derive(Default)]
struct LastLines {
    last: VecDeque<(&'static str, Vec<u8>)>,
    dropped: usize,
    /// The last line has had no newline yet.
    is_open: bool,
    /// The solution has been stopped, and hears nothing more.
    is_closed: bool,
}

impl Transcript {
    /// Passes bytes on until `from` ends. They are noted first, so no reply can overtake them.
    pub fn relay(&self, speaker: &'static str, mut from: PipeReader, mut to: PipeWriter) {
        let mut block = [0; 16 * 1024];
        while let Ok(count @ 1..) = from.read(&mut block) {
            self.lines().note(speaker, &block[..count]);
            let _ = to.write_all(&block[..count]);
        }
    }

    pub fn close(&self) {
        self.lines().is_closed = true;
    }

    fn lines(&self) -> MutexGuard<'_, LastLines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LastLines {
    fn note(&mut self, speaker: &'static str, bytes: &[u8]) {
        if self.is_closed {
            return;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on = self.is_open && self.last.back().is_some_and(|it| it.0 == speaker);
            if !goes_on {
                self.last.push_back((speaker, Vec::new()));
            }
            if let Some((_, line)) = self.last.back_mut() {
                line.extend(piece.iter().take((2 * WIDTH).saturating_sub(line.len())));
            }
            self.is_open = !piece.ends_with(b"\n");
            if self.last.len() > LINES {
                self.last.pop_front();
                self.dropped += 1;
            }
        }
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.lines();
        if lines.dropped > 0 {
            let dropped = counted(lines.dropped, "line");
            writeln!(formatter, "… {dropped} before these")?;
        }
        lines.last.iter().try_for_each(|(speaker, line)| {
            let line = text::excerpt(String::from_utf8_lossy(line).trim_end(), 1, WIDTH);
            writeln!(formatter, "{:<12}{line}", format!("{speaker}:"))
        })
    }
}
