//! The progress line on stderr, shown only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::printable_line;
use crate::units::show_count;

const BAR_WIDTH: usize = 24;

struct Stage {
    activity: String,
    steps: Option<u64>,
    done: u64,
    started: Instant,
}

fn current() -> MutexGuard<'static, Option<Stage>> {
    static STAGE: Mutex<Option<Stage>> = Mutex::new(None);
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn begin(activity: &str, steps: Option<u64>) {
    static PAINTER: Once = Once::new();
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_none_or(|it| it == "dumb") {
        return;
    }
    *current() = Some(Stage {
        activity: printable_line(activity),
        steps,
        done: 0,
        started: Instant::now(),
    });
    PAINTER.call_once(|| drop(thread::Builder::new().spawn(keep_drawing)));
}

pub fn advance(steps: u64) {
    if let Some(stage) = &mut *current() {
        stage.done += steps;
    }
}

pub fn end() {
    let mut stage = current();
    if stage.take().is_some() {
        draw("");
    }
}

/// Takes the line away while `write` runs.
pub fn suspend(write: impl FnOnce()) {
    let stage = current();
    if stage.is_some() {
        draw("");
    }
    write();
}

fn keep_drawing() {
    loop {
        current().iter().for_each(|it| draw(&it.line()));
        thread::sleep(Duration::from_millis(100));
    }
}

/// Clears the line, and writes with wrapping off. The cursor is left at the start: from the last
/// column the echo of Ctrl-C would wrap, and the wrong line would then be cleared.
fn draw(line: &str) {
    let _ = io::stderr().write_all(format!("\r\x1b[2K\x1b[?7l{line}\x1b[?7h\r").as_bytes());
}

impl Stage {
    fn line(&self) -> String {
        let mut line = self.activity.clone();
        let done = show_count(self.done);
        let seconds = self.started.elapsed().as_secs_f64();
        if let Some(steps) = self.steps {
            let filled = BAR_WIDTH as f64 * (self.done as f64 / steps as f64).min(1.0);
            let bar = "=".repeat(filled as usize);
            line += &format!(" [{bar:BAR_WIDTH$}] {done}/{}", show_count(steps));
        } else {
            let spinner = ['|', '/', '-', '\\'][(seconds * 10.0) as usize % 4];
            line += &format!(" {spinner} {done}");
        }
        // The rate and the time left, once there is enough to go by.
        if self.done > 0 && seconds > 0.5 {
            let rate = self.done as f64 / seconds;
            line += &format!(", {}/s", show_count(rate.ceil() as u64));
            let left = self.steps.map(|it| it.saturating_sub(self.done) as f64);
            line.extend(left.map(|it| format!(", {} s left", (it / rate).ceil())));
        }
        line
    }
}
