//! Tells when a compiler failed through no fault of the source, so that nobody gets CE for it.
//!
//! A source can make its compiler print anything. So a message counts only together with a fact,
//! such as a low limit, or on a line that does not start with a place in the source.

use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

use crate::error::Error;
use crate::language::Language;
use crate::process::{Ending, Limits, Stop, Usage};
use crate::text::{self, mentions};
use crate::units::{GB, MB, show_size};

/// Of each of a compiler's processes.
pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 2 * GB,
    output: 512 * MB,
};

const OVERLOADED: &str = "the compiler did not finish, most likely because the machine is \
    overloaded; run again when it is less busy";

/// The signals that people, shells and the out-of-memory killer send.
const SENT_SIGNALS: [(i32, &str); 5] = [
    (libc::SIGHUP, "hangup"),
    (libc::SIGINT, "interrupt"),
    (libc::SIGQUIT, "quit"),
    (libc::SIGKILL, "killed"),
    (libc::SIGTERM, "terminated"),
];

// What tools print, in lower case, when they run into each limit.
#[rustfmt::skip]
const NO_MEMORY: &[&str] = &[
    "allocat", "memory", "could not reserve", "failed to map", "failed to reserve", "signal", "mmap",
    "internal compiler error", "initialization of vm",
];
const NO_FILE_SIZE: &[&str] = &["file size", "file too large", "sigxfsz", "signal"];
const NO_TIME: &[&str] = &["cpu time", "signal"];
#[rustfmt::skip]
const NO_PROCESSES: &[&str] = &[
    "resource temporarily unavailable", "native thread", "failed to create new os thread",
    "failed to spawn", "cannot fork", "(eagain)",
];

/// The cause of a failed compile and the way out, unless the cause is the source.
pub fn find(usage: &Usage, output: &str, folder: &Path) -> Option<String> {
    if usage.stopped == Some(Stop::Idle) {
        // Its child processes may only have been waiting for a core.
        return Some(OVERLOADED.to_owned());
    }
    if output.contains("No space left on device") && is_nearly_full(folder) {
        return Some(Error::from(io::Error::from(io::ErrorKind::StorageFull)).message);
    }
    let own_lines: Vec<&str> = output.lines().filter(|line| !quotes_source(line)).collect();
    let own_words = own_lines.join("\n").to_lowercase();
    let says = |signs: &[&str]| mentions(&own_words, signs);
    let said = text::excerpt(own_lines.join("\n").trim(), 3, 200);
    let was_signalled = matches!(usage.ending, Ending::Signalled(_));
    let low = low_limits().find(|(_, signs)| was_signalled || says(signs));
    let is_sent = |&signal: &(i32, &str)| was_sent(signal, usage.ending, &own_words);
    let cause = if let Some((limit, _)) = low {
        format!("failed under this shell's {limit}; raise it\n{said}")
    } else if says(NO_PROCESSES) {
        format!(
            "could not start a process or a thread; raise `ulimit -u`, or end other programs\n{said}"
        )
    } else if says(&["too many open files"]) {
        format!("could not open a file; raise `ulimit -n`\n{said}")
    } else if SENT_SIGNALS.iter().any(is_sent) {
        "was killed from outside, perhaps for lack of memory; run again".to_owned()
    } else {
        return None;
    };
    Some(format!("the compiler {}", cause.trim_end()))
}

/// The way out when a tool does not work at all, and has `said` this.
pub fn advice(said: &str, language: &Language) -> String {
    match low_limits().next() {
        Some((limit, _)) => format!("raise this shell's {limit}"),
        None if mentions(&said.to_lowercase(), NO_PROCESSES) => "raise `ulimit -u`".to_owned(),
        None => language.install.clone(),
    }
}

/// Each limit that the judge inherited and that a compiler may need more than, with its signs.
fn low_limits() -> impl Iterator<Item = (String, &'static [&'static str])> {
    let limits = [
        // A JVM reserves many times what it uses.
        (Resource::As, 'v', 64 * GB, NO_MEMORY),
        (Resource::Data, 'd', LIMITS.memory, NO_MEMORY),
        (Resource::Fsize, 'f', LIMITS.output, NO_FILE_SIZE),
        (Resource::Cpu, 't', LIMITS.time.as_secs(), NO_TIME),
    ];
    let if_low = |(resource, option, needed, signs)| {
        let limit = getrlimit(resource).current.filter(|&it| it < needed)?;
        let shown = match resource {
            Resource::Cpu => format!("{limit} s"),
            _ => show_size(limit),
        };
        Some((format!("`ulimit -{option}` of {shown}"), signs))
    };
    limits.into_iter().filter_map(if_low)
}

/// Whether the signal was sent to the compiler, to the shell script or JVM that it is, or to
/// one of its children.
fn was_sent((signal, name): (i32, &str), ending: Ending, own_words: &str) -> bool {
    let reports = [
        format!("{name} signal terminated program"),
        format!("terminated with signal {signal} "),
        format!("unable to execute command: {name}"),
        format!("signal: {name}"),
        format!("signal: {signal} ("),
    ];
    [Ending::Signalled(signal), Ending::Exited(128 + signal)].contains(&ending)
        || reports.iter().any(|report| own_words.contains(report))
}

/// Whether a line may hold the source's own words, as `main.c:3:1: error`, an indented line of
/// code, and a linker's complaint about a name do.
fn quotes_source(line: &str) -> bool {
    let is_number = |it: &str| it.parse::<u32>().is_ok();
    let has_line_number = line.split(':').nth(1).is_some_and(is_number);
    let is_code = line.starts_with([' ', '\t']) && !line.trim_start().starts_with("= note");
    let is_numbered_code = line.split_once(" |").is_some_and(|it| is_number(it.0));
    let names_code = mentions(line, &["undefined reference", " function ", "error["]);
    !line.contains("internal compiler error")
        && (has_line_number || is_code || is_numbered_code || names_code)
}

fn is_nearly_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder)
        .is_ok_and(|it| it.f_bavail.saturating_mul(it.f_frsize) < LIMITS.output)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compiler_that_only_waited_blames_the_machine_and_not_the_number_of_jobs() {
        let usage = Usage {
            stopped: Some(Stop::Idle),
            ..Usage::default()
        };
        let cause = find(&usage, "", Path::new(".")).unwrap();
        assert!(cause.contains("overloaded") && !cause.contains("jobs"));
    }
}
