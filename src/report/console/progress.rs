//! The progress line on stderr, shown only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle, TermLike};

use crate::text::printable_line;
use crate::units::show_count;

const DRAWS_A_SECOND: u8 = 20;

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn begin(activity: &str, steps: Option<u64>) {
    end();
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_none_or(|it| it == "dumb") {
        return;
    }
    let template = match steps {
        Some(_) => "{msg} [{bar:24}] {human_pos}/{human_len}{pace}",
        None => "{msg} {spinner} {human_pos}{pace}",
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let target =
        ProgressDrawTarget::term_like_with_hz(Box::new(OneLine::default()), DRAWS_A_SECOND);
    let bar = ProgressBar::with_draw_target(steps, target)
        .with_style(style.progress_chars("=> ").with_key("pace", pace))
        .with_message(printable_line(activity));
    bar.enable_steady_tick(Duration::from_millis(100));
    *current() = Some(bar);
}

pub fn advance(steps: u64) {
    current().iter().for_each(|bar| bar.inc(steps));
}

pub fn end() {
    if let Some(bar) = current().take() {
        bar.finish_and_clear();
    }
}

/// Takes the line away while `write` runs.
pub fn suspend(write: impl FnOnce()) {
    match current().as_ref() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// The rate and the time left, once there is enough to go by.
fn pace(state: &ProgressState, out: &mut dyn std::fmt::Write) {
    let seconds = state.elapsed().as_secs_f64();
    if state.pos() == 0 || seconds < 0.5 {
        return;
    }
    let rate = state.pos() as f64 / seconds;
    let _ = write!(out, ", {}/s", show_count(rate.ceil() as u64));
    if let Some(total) = state.len() {
        let left = total.saturating_sub(state.pos()) as f64 / rate;
        let _ = write!(out, ", {} s left", left.ceil());
    }
}

/// Draws on one line, and leaves the cursor at its start. indicatif's own terminal leaves it in
/// the last column, where the echo of Ctrl-C wraps, and the wrong line is then cleared.
#[derive(Debug, Default)]
struct OneLine(Mutex<String>);

impl OneLine {
    fn pending(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl TermLike for OneLine {
    fn width(&self) -> u16 {
        256
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.pending().push_str(text);
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn flush(&self) -> io::Result<()> {
        const CLEAR: &str = "\r\x1b[2K";
        const NO_WRAP: &str = "\x1b[?7l";
        const WRAP: &str = "\x1b[?7h";
        let line = std::mem::take(&mut *self.pending());
        let drawn = format!("{CLEAR}{NO_WRAP}{}{WRAP}\r", line.trim_end());
        io::stderr().write_all(drawn.as_bytes())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }
}
