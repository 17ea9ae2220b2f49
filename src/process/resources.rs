//! The kernel's resource limits. They are only backstops: the monitor enforces the real limits.

use rustix::process::{Resource, Rlimit, getrlimit};

use super::launch::{Launch, MOST_THREADS, Role};
use crate::units::MB;

/// The kernel refuses a single mapping that is larger than the machine's memory, even if it is
/// never touched. A thread's stack and a JVM's heap are such mappings, sized by the memory limit.
pub fn largest_reservation() -> u64 {
    // SAFETY: the call takes no pointer.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    u64::try_from(pages).map_or(u64::MAX, |it| {
        it / 8 * 7 * rustix::param::page_size() as u64
    })
}

pub fn backstops(launch: &Launch) -> Vec<(Resource, Rlimit)> {
    let limits = launch.limits;
    let mut wanted = vec![
        // Unlike 0, this also keeps a crash reporter from being started.
        (Resource::Core, 1),
        (Resource::Fsize, limits.output + 1),
    ];
    let seconds = limits.time.as_secs();
    match launch.role {
        Role::Compiler => {
            wanted.extend([(Resource::Cpu, seconds), (Resource::Data, limits.memory)])
        }
        Role::Sanitized => wanted.push((Resource::Stack, limits.memory / 2)),
        Role::Program => wanted.extend([
            (Resource::Cpu, seconds * 2 + 3),
            // A thread reserves a stack as large as the stack limit, which counts though untouched.
            (
                Resource::Data,
                limits.largest_allocation() + MOST_THREADS as u64 * (limits.memory + 2 * MB),
            ),
            // Just past the limit, so that too deep a recursion reads as too much memory.
            (
                Resource::Stack,
                (limits.memory + MB).min(largest_reservation()),
            ),
            (Resource::Nofile, 64),
        ]),
    }
    let within_hard_limit = |(resource, value): (Resource, u64)| {
        let hard = getrlimit(resource).maximum;
        let current = Some(hard.map_or(value, |hard| hard.min(value)));
        // Programs often raise their own stack limit, and fail if they may not.
        let maximum = if resource == Resource::Stack {
            hard
        } else {
            current
        };
        (resource, Rlimit { current, maximum })
    };
    wanted.into_iter().map(within_hard_limit).collect()
}
