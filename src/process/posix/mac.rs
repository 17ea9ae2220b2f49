//! What macOS says of a running process. Nothing else in the judge needs a Mac to run.

use std::time::Duration;

use crate::process::launch::Activity;

/// `None` once the process has ended, even before it is reaped.
fn task(id: i32) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: all-zero bytes are a valid value, and the call writes at most `size` bytes to it.
    unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let filled =
            libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        (filled == size).then_some(task)
    }
}

pub fn cpu_time(id: i32) -> Duration {
    let mut ticks_a_second = 1_000_000_000_u64;
    let mut size = size_of::<u64>();
    let name = c"hw.tbfrequency".as_ptr();
    let value = (&raw mut ticks_a_second).cast();
    // SAFETY: the call writes at most `size` bytes to a local, and sets nothing.
    unsafe { libc::sysctlbyname(name, value, &mut size, std::ptr::null_mut(), 0) };
    let ticks = task(id).map_or(0, |it| it.pti_total_user + it.pti_total_system);
    Duration::from_secs_f64(ticks as f64 / ticks_a_second as f64)
}

pub fn resident_bytes(id: i32) -> u64 {
    task(id).map_or(0, |it| it.pti_resident_size)
}

pub fn activity(id: i32) -> Activity {
    match task(id).map(|it| it.pti_numrunning) {
        None => Activity::Ended,
        Some(0) => Activity::Waiting,
        Some(_) => Activity::Working,
    }
}

pub fn has_more_threads_than(id: i32, most: usize) -> bool {
    task(id).is_some_and(|it| it.pti_threadnum as usize > most)
}

/// The system does not say what a thread waits for.
pub fn is_stuck_on_a_lock(_id: i32) -> bool {
    false
}
