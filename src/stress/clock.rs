//! The time that a search has taken, without its compiling.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Clock(Mutex<Instant>);

impl Clock {
    pub fn start() -> Self {
        Self(Mutex::new(Instant::now()))
    }

    pub fn elapsed(&self) -> Duration {
        (self.0.lock().unwrap_or_else(PoisonError::into_inner)).elapsed()
    }

    /// The clock stands still during `work`.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let done = work();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) += began.elapsed();
        done
    }
}
