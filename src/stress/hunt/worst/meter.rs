//! Reads what an input cost the program, as quietly as its language allows.

use crate::stress::plan::Run;
use crate::stress::round::{Fate, Played};
use crate::stress::trace::Purpose;
use crate::stress::worst_case::Resource;
use crate::units::MB;

pub struct Meter {
    pub resource: Resource,
    /// A build counts its blocks, in place of the clock.
    pub is_exact: bool,
    /// What the least input costs.
    overhead: Option<f64>,
}

pub struct Reading {
    /// Beyond the overhead. Infinite if the run failed, or was cut short.
    pub cost: f64,
    /// How often each block ran, by its address.
    pub hits: Vec<(u32, u64)>,
}

impl Meter {
    pub fn new(resource: Resource, is_exact: bool) -> Self {
        Self {
            resource,
            is_exact,
            overhead: None,
        }
    }

    /// How an input is run to be measured.
    pub fn run(&self) -> Run {
        if self.is_exact {
            Run::Counted
        } else {
            Run::Plain
        }
    }

    /// A cost that cannot be told from none: in blocks, seconds or bytes.
    pub fn noise(&self) -> f64 {
        match self.resource {
            Resource::Time if self.is_exact => 1.0,
            Resource::Time => 0.002,
            Resource::Memory => (MB / 4) as f64,
        }
    }

    pub fn calibrate(&mut self, least_input: &Played) {
        let amounts = self.overhead.into_iter().chain(self.amount(least_input));
        self.overhead = amounts.reduce(f64::min);
    }

    /// `None` if the input is not valid.
    pub fn read(&self, played: &Played) -> Option<Reading> {
        let beyond = |amount: f64| (amount - self.overhead.unwrap_or(0.0)).max(0.0) + self.noise();
        let sites = played.traces.iter().flatten().flat_map(|it| &it.sites);
        (!matches!(played.fate, Fate::Invalid | Fate::ReferenceCrashed)).then(|| Reading {
            cost: self.amount(played).map_or(f64::INFINITY, beyond),
            hits: sites.map(|it| (it.address, it.hits)).collect(),
        })
    }

    fn amount(&self, played: &Played) -> Option<f64> {
        match (&played.fate, played.traces.as_slice()) {
            (_, [Some(trace)]) if trace.cost < Purpose::Cost.most_blocks() => {
                Some(trace.cost as f64)
            }
            (&Fate::Passed { cpu, memory }, _) => Some(self.resource.amount(cpu, memory)),
            _ => None,
        }
    }
}
