//! The signal actions and resource limits that the judge inherits from its shell.
//!
//! Programs inherit the limits in turn, and must not be blamed for running into one.

use rustix::process::{Resource, Rlimit, getrlimit, getuid, setrlimit};

use super::launch::{Limits, MOST_THREADS, Usage};
use crate::units::{GB, show_size};

/// What a JVM reserves, or a program with a few threads, beyond the memory that it uses.
const ROOM_TO_RESERVE: u64 = 8 * GB;

/// Undoes, as far as it may, whatever the caller has set that would disturb judging.
pub fn prepare_judge() {
    // SAFETY: neither action runs any of this process's code. With SIGCHLD ignored no child could
    // be waited for, and SIGXFSZ would end the judge before it could say why.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    use Resource::{As, Cpu, Data, Fsize, Nofile, Nproc};
    for resource in [As, Cpu, Data, Fsize, Nofile, Nproc] {
        let Rlimit { current, maximum } = getrlimit(resource);
        let current = match resource {
            // Some tools close every descriptor that the limit allows, one by one. macOS has no
            // hard limit on them, but takes no soft one past its `OPEN_MAX`.
            Nofile => current.max(Some(maximum.unwrap_or(10240).min(1 << 16))),
            _ => maximum,
        };
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}

/// Under `nohup`, SIGHUP stays ignored though `install` sets a handler for it.
pub fn keeping_hangup_ignored<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code, and no handler has been set yet.
    let was_ignored = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    let installed = install();
    if was_ignored {
        // SAFETY: as above.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
    installed
}

/// The most stack that the shell lets a program have, if it sets a limit.
pub fn stack_ceiling() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// The shell's limit that could explain a run's failure, with the way out.
pub fn shell_limit_behind(usage: &Usage, limits: Limits) -> Option<String> {
    if usage.stopped.is_some() {
        return None;
    }
    let below = |resource, needed: u64| getrlimit(resource).maximum.filter(|&it| it < needed);
    // A program that is refused memory or a thread usually crashes, but may carry on.
    let crashed = !usage.ending.is_success();
    let memory = match crashed {
        true => limits.memory + ROOM_TO_RESERVE,
        false => limits.memory * 2,
    };
    let most_processes = below(Resource::Nproc, MOST_THREADS as u64);
    let (option, what) = if let Some(most) = below(Resource::As, memory).map(show_size) {
        ('v', format!("a program's address space to {most}"))
    } else if let Some(most) = below(Resource::Data, memory) {
        ('d', format!("a program's data to {}", show_size(most)))
    } else if let Some(most) = below(Resource::Fsize, usage.written.min(limits.output) + 1) {
        ('f', format!("a file to {}", show_size(most)))
    } else if let Some(most) = below(Resource::Cpu, usage.cpu.as_secs_f64().round() as u64 + 1) {
        ('t', format!("CPU time to {most} s"))
    } else if let Some(most) = most_processes.filter(|_| crashed && !getuid().is_root()) {
        ('u', format!("your processes and threads to {most}"))
    } else {
        return None;
    };
    Some(format!(
        "this shell limits {what}, which may be why a run failed; use one where `ulimit -H{option}` is unlimited"
    ))
}
