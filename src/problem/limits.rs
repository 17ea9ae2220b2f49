//! The limits that a problem states. What it leaves out stays `None`, so that a verdict can say
//! when a default was behind it.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::units::{GB, MB};
use crate::warning::{About, warn};

pub const DEFAULT_TIME: Duration = Duration::from_millis(1000);
pub const DEFAULT_MEMORY: u64 = 64 * MB;
pub const DEFAULT_OUTPUT: u64 = 64 * MB;

#[derive(Clone, Debug, Default)]
pub struct LimitSettings {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
    /// What a solution prints on stderr counts towards `output`.
    pub stderr_is_output: bool,
    /// With no `time`, the limit is this multiple of the slowest accepted solution's time,
    /// rounded up to whole seconds.
    pub time_multiplier: Option<f64>,
    /// No language gets its usual allowance, as in a Kattis package.
    pub no_allowances: bool,
    /// Limits that replace a language's usual allowance.
    pub by_language: BTreeMap<String, OwnLimits>,
    /// By a test's name, what stands in for `time` and `memory`. Allowances apply on top.
    pub by_test: BTreeMap<String, OwnLimits>,
    /// The least that a validator, checker or interactor gets.
    pub helpers: OwnLimits,
    /// Names a settings file whose limits are not read, for which no default may stand in.
    pub unread: Option<Error>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnLimits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl LimitSettings {
    pub fn require_known(&self) -> Result<()> {
        let has_time = self.time.is_some() || self.time_multiplier.is_some();
        let unknown = (self.unread.clone()).filter(|_| !has_time || self.memory.is_none());
        unknown.map_or(Ok(()), Err)
    }

    /// For a statement with no memory limit. Judges seldom allow more than this, and at full size
    /// the default would accuse right programs.
    pub fn allow_generous_memory(&mut self) {
        if self.memory.is_none() && self.unread.is_none() {
            self.memory = Some(GB);
            let message = "the statement gives no memory limit, so 1 GB is allowed; set it with --memory-limit";
            warn(About::Problem, message);
        }
    }

    pub fn for_language(&self, name: &str) -> OwnLimits {
        self.by_language.get(name).copied().unwrap_or_default()
    }

    pub fn for_test(&self, name: &str) -> OwnLimits {
        self.by_test.get(name).copied().unwrap_or_default()
    }

    /// A limit from the command line holds for every test and language.
    pub fn overrule(&mut self, time: Option<Duration>, memory: Option<u64>) {
        self.time = time.or(self.time);
        self.memory = memory.or(self.memory);
        for own in (self.by_language.values_mut()).chain(self.by_test.values_mut()) {
            own.time.take_if(|_| time.is_some());
            own.memory.take_if(|_| memory.is_some());
        }
    }
}
