//! Reads what an input cost the program, as quietly as its language allows.

use crate::stress::{Fate, Played, Resource, Run};
use crate::units::MB;

pub struct Meter {
    pub resource: Resource,
    /// `Counted` if a build counts its blocks, in place of the clock.
    pub run: Run,
    /// What the least input costs.
    pub overhead: f64,
}

impl Meter {
    /// A cost that cannot be told from none: in blocks, seconds or bytes.
    pub fn noise(&self) -> f64 {
        match self.resource {
            Resource::Time if self.run == Run::Counted => 1.0,
            Resource::Time => 0.002,
            Resource::Memory => (MB / 4) as f64,
        }
    }

    /// Beyond the overhead. Infinite if the run failed, or was cut short.
    pub fn cost(&self, played: &Played) -> f64 {
        let amount = match (&played.fate, &played.traces[0]) {
            (_, Some(trace)) if !trace.was_cut_short => trace.cost as f64,
            (&Fate::Passed { cpu, memory }, _) => self.resource.amount(cpu, memory),
            (Fate::Invalid, _) => 0.0,
            _ => f64::INFINITY,
        };
        (amount - self.overhead).max(self.noise())
    }
}
