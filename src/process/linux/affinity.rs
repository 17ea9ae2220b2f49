//! Keeps a worker and its warm servers on one core.
//!
//! They take turns, so each hand-over between cores would wake one core and idle another, which
//! costs about as much as a tiny run. A process inherits its core from the thread that starts it.

use std::sync::OnceLock;

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The cores that this process had before anything was pinned.
static ALLOWED: OnceLock<CpuSet> = OnceLock::new();

/// Holds the calling thread to some cores until it is dropped.
pub struct Pin {
    before: CpuSet,
}

impl Pin {
    /// Only if there is exactly one core for each of `workers`. With cores to spare, or too few,
    /// the system places them better.
    pub fn for_worker(index: usize, workers: usize) -> Option<Self> {
        let present = sched_getaffinity(None).ok()?;
        let allowed = ALLOWED.get_or_init(|| present);
        let mut cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let has_one_each = allowed.count() as usize == workers;
        let mut only = CpuSet::new();
        only.set(cores.nth(index).filter(|_| has_one_each)?);
        Self::to(&only)
    }

    fn to(cores: &CpuSet) -> Option<Self> {
        let before = sched_getaffinity(None).ok()?;
        sched_setaffinity(None, cores).ok()?;
        Some(Self { before })
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.before);
    }
}

/// What `start` starts may use every core, even if the calling thread is pinned.
pub fn on_any_core<T>(start: impl FnOnce() -> T) -> T {
    let _free = ALLOWED.get().and_then(Pin::to);
    start()
}
