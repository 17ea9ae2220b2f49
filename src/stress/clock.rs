//! The time that a search has taken, without its compiling.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub struct Clock(Mutex<Instant>);

impl Clock {
    pub fn start() -> Self {
        Self(Mutex::new(Instant::now()))
    }

    pub fn restart(&self) {
        *self.origin() = Instant::now();
    }

    pub fn elapsed(&self) -> Duration {
        self.origin().elapsed()
    }

    /// The clock stands still during `work`.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let done = work();
        *self.origin() += began.elapsed();
        done
    }

    fn origin(&self) -> MutexGuard<'_, Instant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
