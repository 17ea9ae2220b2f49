//! The order of the verdicts. Nothing here runs or reads anything, and nothing elsewhere decides.
//!
//! A failure of the judge is never a verdict here but an error, which a caller may show as JE.

use super::outcome::Outcome;
use crate::error::Result;
use crate::process::{Limits, MOST_THREADS, Stop, Usage};
use crate::units::{show_size, show_time};
use crate::verdict::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};

/// A static program has the C library's own locks right after its arrays.
const STUCK: &str = "stuck on a lock that nothing holds; a write outside an array often does that";

pub struct Facts<'a> {
    pub usage: &'a Usage,
    pub limits: Limits,
    /// What the program's runtime was told that it may use.
    pub heap: u64,
    /// What that runtime prints when it has run out.
    pub out_of_memory: Option<&'a str>,
}

/// What the interactor made of a run.
pub struct Dialogue {
    pub ruling: Result<Outcome>,
    /// It ended without seeing the end of its input, and so may be why the solution failed.
    pub ended_first: bool,
    /// It had to be stopped at a limit of its own.
    pub hung: bool,
}

/// `checked` is what the checker or the comparison made of the output, if it was asked.
pub fn verdict(
    facts: &Facts,
    dialogue: Option<&Dialogue>,
    checked: Option<Outcome>,
) -> Result<Outcome> {
    let failure = failure(facts);
    let Some(dialogue) = dialogue else {
        return Ok(failure.or(checked).unwrap_or_else(Outcome::accepted));
    };
    let rejected = !matches!(&dialogue.ruling, Ok(it) if it.verdict.earns_credit());
    let waited = facts.usage.stopped == Some(Stop::Idle);
    // The solution's own failure does not count if the interactor may have caused it.
    let is_excused = (rejected && dialogue.ended_first) || (waited && dialogue.hung);
    if let Some(mut failure) = failure.filter(|_| !is_excused) {
        if waited {
            failure.message += "; is the output flushed after each line?";
        }
        return Ok(failure);
    }
    let ruling = dialogue.ruling.clone()?;
    // Of an interactor's credit and a checker's, the lower stands.
    let lower = checked.filter(|it| !rejected && it.credit <= ruling.credit);
    Ok(lower.unwrap_or(ruling))
}

/// What is wrong with the run itself, whatever it printed.
pub fn failure(facts: &Facts) -> Option<Outcome> {
    let Facts { usage, limits, .. } = *facts;
    let crashed = !usage.ending.is_success();
    let stopped = usage.stopped;
    let time = || show_time(limits.time);
    let (verdict, message) = if usage.memory > limits.memory {
        let memory = show_size(limits.memory);
        (MemoryLimit, format!("used more than {memory}"))
    } else if usage.allocation_refused || (crashed && stopped.is_none() && ran_out(facts)) {
        let heap = show_size(facts.heap.min(limits.memory));
        let message = format!("asked for more memory than {heap} allows");
        (MemoryLimit, message)
    } else if usage.cpu > limits.time || stopped == Some(Stop::Time) {
        (TimeLimit, format!("used more than {} of CPU time", time()))
    } else if stopped == Some(Stop::Idle) {
        let message = format!("slept or waited far longer than {}", time());
        (TimeLimit, message)
    } else if usage.written > limits.output || stopped == Some(Stop::Output) {
        let output = show_size(limits.output);
        (OutputLimit, format!("wrote more than {output}"))
    } else if stopped == Some(Stop::Threads) {
        let message = format!("had more than {MOST_THREADS} threads");
        (RuntimeError, message)
    } else if stopped == Some(Stop::Stuck) {
        (RuntimeError, STUCK.to_owned())
    } else if crashed {
        (RuntimeError, usage.ending.words())
    } else {
        return None;
    };
    Some(Outcome::new(verdict, message))
}

/// Whether the runtime said that it had no memory left. An indented line only quotes the source.
fn ran_out(facts: &Facts) -> bool {
    let lines = facts.usage.stderr.lines();
    let mut own_words = lines.filter(|it| !it.starts_with([' ', '\t']));
    (facts.out_of_memory).is_some_and(|marker| own_words.any(|line| line.contains(marker)))
}

#[cfg(test)]
mod tests;
