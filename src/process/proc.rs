//! What Linux says of a running process.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::launch::Activity;

pub fn cpu_time(id: i32) -> Duration {
    // SAFETY: all-zero bytes are a valid time, and the pointers are to locals, which stay zero if
    // the process has gone.
    let time: libc::timespec = unsafe {
        let (mut clock, mut time) = std::mem::zeroed();
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn resident_bytes(id: i32) -> u64 {
    let pages = |task: PathBuf| {
        let sizes = fs::read_to_string(task.join("statm")).ok()?;
        let pages: u64 = sizes.split(' ').nth(1)?.parse().ok()?;
        (pages > 0).then_some(pages)
    };
    // A main thread that has exited reports nothing, while its siblings may run on.
    let resident = pages(format!("/proc/{id}").into()).or_else(|| threads(id).find_map(pages));
    resident.unwrap_or(0) * rustix::param::page_size() as u64
}

pub fn activity(id: i32) -> Activity {
    let mut activity = Activity::Ended;
    for stat in threads(id).filter_map(|task| fs::read(task.join("stat")).ok()) {
        match stat.rsplit(|&byte| byte == b')').next() {
            Some([b' ', b'R', ..]) => return Activity::Working,
            Some([b' ', b'Z' | b'X', ..]) => {}
            _ => activity = Activity::Waiting,
        }
    }
    activity
}

pub fn has_more_threads_than(id: i32, most: usize) -> bool {
    threads(id).nth(most).is_some()
}

/// Its only thread waits for a lock with no timeout, and it handles no signal that could wake it.
pub fn is_stuck_on_a_lock(id: i32) -> bool {
    let read = |name| fs::read_to_string(format!("/proc/{id}/{name}")).unwrap_or_default();
    let call = read("syscall");
    let words = Vec::from_iter(call.split(' '));
    let waits_for_ever =
        matches!(words[..], [number, _, _, _, "0x0", ..] if number.parse() == Ok(libc::SYS_futex));
    let facts = ["Threads:\t1\n", "SigCgt:\t0000000000000000"];
    waits_for_ever && facts.iter().all(|fact| read("status").contains(fact))
}

fn threads(id: i32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter();
    entries.flatten().flatten().map(|entry| entry.path())
}
