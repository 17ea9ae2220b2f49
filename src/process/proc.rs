//! What the kernel says of a running process.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

pub fn cpu_time(id: i32) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both pointers are to locals, which stay zero if the process has gone.
    unsafe {
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub fn resident_bytes(id: i32) -> u64 {
    let pages = |task: PathBuf| {
        let sizes = fs::read_to_string(task.join("statm")).ok()?;
        sizes
            .split(' ')
            .nth(1)?
            .parse::<u64>()
            .ok()
            .filter(|&pages| pages > 0)
    };
    // A main thread that has exited reports nothing, while its siblings may run on.
    let resident = pages(format!("/proc/{id}").into()).or_else(|| threads(id).find_map(pages));
    resident.unwrap_or(0) * rustix::param::page_size() as u64
}

pub fn kill(id: i32) {
    if let Some(id) = Pid::from_raw(id) {
        let _ = kill_process(id, Signal::KILL);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// A thread is running, or waiting for a core.
    Working,
    Waiting,
    Ended,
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

pub fn threads(id: i32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{id}/task"))
        .into_iter()
        .flatten();
    entries.flatten().map(|entry| entry.path())
}
