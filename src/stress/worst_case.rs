//! The dearest input found, when none went past a limit.

use std::time::Duration;

use crate::files::Content;
use crate::process::Limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

pub struct WorstCase {
    pub resource: Resource,
    pub input: Content,
    /// Each name of the spec, and what the input makes of it.
    pub pattern: Vec<(String, String)>,
    pub cpu: Duration,
    pub memory: u64,
    pub limits: Limits,
    /// The cost grows about as the input's size to this power.
    pub growth: Option<f64>,
}

impl Resource {
    /// In seconds or bytes.
    pub(super) fn amount(self, cpu: Duration, memory: u64) -> f64 {
        match self {
            Self::Time => cpu.as_secs_f64(),
            Self::Memory => memory as f64,
        }
    }
}

impl WorstCase {
    pub fn share_of_limit(&self) -> f64 {
        self.amount() / self.resource.amount(self.limits.time, self.limits.memory)
    }

    pub(super) fn amount(&self) -> f64 {
        self.resource.amount(self.cpu, self.memory)
    }
}
