//! What a program starts with, on any system: its variables, and the kernel's resource limits.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit};

use super::launch::{Launch, MOST_THREADS, Role};
use crate::error::shortage;
use crate::units::MB;

/// The kernel refuses a single mapping that is larger than the machine's memory, even if it is
/// never touched. A thread's stack and a JVM's heap are such mappings, sized by the memory limit.
pub fn largest_reservation() -> u64 {
    // SAFETY: the call takes no pointer.
    static PAGES: LazyLock<i64> = LazyLock::new(|| unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) });
    let page = rustix::param::page_size() as u64;
    u64::try_from(*PAGES).map_or(u64::MAX, |pages| pages / 8 * 7 * page)
}

impl Launch {
    pub(super) fn variables(&self) -> io::Result<BTreeMap<OsString, OsString>> {
        let folder = std::env::current_dir()?.into_os_string();
        let path = ("PATH".into(), "/usr/bin:/bin".into());
        let mut variables = match self.sandbox {
            None => std::env::vars_os().collect(),
            Some(_) => BTreeMap::from([path, ("HOME".into(), folder.clone())]),
        };
        // macOS has no `C.UTF-8` before version 15.
        let is_mac = cfg!(target_os = "macos");
        let locale = if is_mac { "en_US.UTF-8" } else { "C.UTF-8" };
        variables.extend([("TMPDIR".into(), folder), ("LC_ALL".into(), locale.into())]);
        variables.extend(self.environment.iter().cloned());
        Ok(variables)
    }

    /// The monitor enforces the real limits.
    pub(super) fn backstops(&self) -> Vec<(Resource, Rlimit)> {
        use Resource::{Core, Cpu, Data, Fsize, Nofile, Stack};
        let seconds = self.limits.time.as_secs();
        let memory = self.limits.memory;
        // A thread reserves a stack as large as the stack limit, which counts though untouched.
        let thread_stacks = MOST_THREADS as u64 * (memory + 2 * MB);
        let mut wanted = match self.role {
            Role::Compiler => vec![(Cpu, seconds), (Data, memory)],
            Role::Sanitized => vec![(Stack, memory / 2)],
            Role::Program => vec![
                (Cpu, seconds * 2 + 3),
                (Data, self.limits.largest_allocation() + thread_stacks),
                // Just past the limit, so that too deep a recursion reads as too much memory.
                (Stack, (memory + MB).min(largest_reservation())),
                (Nofile, 64),
            ],
        };
        // Unlike 0, a core limit of 1 also keeps a crash reporter from being started.
        wanted.extend([(Core, 1), (Fsize, self.limits.output + 1)]);
        let within_hard_limit = |(resource, value): (Resource, u64)| {
            let hard = getrlimit(resource).maximum;
            let current = Some(hard.map_or(value, |hard| hard.min(value)));
            // Programs often raise their own stack limit, and fail if they may not.
            let maximum = if resource == Stack { hard } else { current };
            (resource, Rlimit { current, maximum })
        };
        wanted.into_iter().map(within_hard_limit).collect()
    }

    /// Tries again while the binary is busy, and explains any other failure.
    pub(super) fn start<T>(&self, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        let mut started = attempt();
        // A process that the judge is just starting can hold a fresh binary open.
        let is_busy = |cause: &io::Error| cause.raw_os_error() == Some(libc::ETXTBSY);
        for _ in 0..200 {
            if started.as_ref().is_err_and(is_busy) {
                std::thread::sleep(Duration::from_millis(10));
                started = attempt();
            }
        }
        started.map_err(|cause| match shortage(&cause) {
            Some(_) => cause,
            None => io::Error::other(format!(
                "cannot start {}: {cause}; run `minijudge doctor`, and check that the \
                 cache folder (MINIJUDGE_CACHE_DIR) is not mounted noexec",
                self.command[0].display()
            )),
        })
    }
}
