//! The one place that warnings go. The terminal, JSON and the pages all read them from here.

use std::fmt::{self, Display};
use std::sync::{Mutex, OnceLock, PoisonError};

/// What has to be looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum About {
    /// The sandbox, the cache or a toolchain.
    Machine,
    /// Its settings, or one of its own programs.
    Problem,
    Tests,
    /// Files that look like tests, and are not judged.
    UnusedFiles,
    Solution,
    /// Where a search or a generator gets its inputs.
    Inputs,
    /// The students' files, or what is written for them.
    Class,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    pub about: About,
    pub message: String,
}

/// Sorted, so that the order does not depend on which worker came first.
static RAISED: Mutex<Vec<Warning>> = Mutex::new(Vec::new());
static LISTENER: OnceLock<fn(&Warning)> = OnceLock::new();

pub fn warn(about: About, message: impl Display) {
    Warning::new(about, message).raise();
}

/// Each that was raised so far, once.
pub fn all() -> Vec<Warning> {
    let raised = RAISED.lock().unwrap_or_else(PoisonError::into_inner);
    raised.clone()
}

/// `listener` hears of each warning when it is first raised.
pub fn listen(listener: fn(&Warning)) {
    LISTENER.get_or_init(|| listener);
}

impl Warning {
    pub fn new(about: About, message: impl Display) -> Self {
        let message = message.to_string();
        Self { about, message }
    }

    /// Every worker that meets the cause may do this.
    pub fn raise(&self) {
        let mut raised = RAISED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(place) = raised.binary_search(self) {
            raised.insert(place, self.clone());
            LISTENER.get().inspect(|listener| listener(self));
        }
    }
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}
