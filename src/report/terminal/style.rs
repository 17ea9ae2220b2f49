//! Colours. The console strips them where they are not wanted.

use anstyle::{AnsiColor, Style};

use crate::judge::Judgement;
use crate::verdict::Verdict;

fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn bold(text: &str) -> String {
    styled(Style::new().bold(), text)
}

pub fn red(text: &str) -> String {
    styled(AnsiColor::Red.on_default(), text)
}

pub fn green(text: &str) -> String {
    styled(AnsiColor::Green.on_default(), text)
}

pub fn yellow(text: &str) -> String {
    styled(AnsiColor::Yellow.on_default(), text)
}

pub fn verdict(verdict: Verdict) -> String {
    let colour = if verdict.is_accepted() { green } else { red };
    colour(verdict.code())
}

/// The verdict, or why there is none.
pub fn standing(submission: &Judgement) -> String {
    let reason = || yellow(submission.standing());
    submission.verdict.map_or_else(reason, verdict)
}
