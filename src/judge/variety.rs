//! Counts how many of a generator program's inputs differ, to notice one that ignores its seed.

use std::collections::HashSet;

use super::generator::InputSpace;
use crate::error::Result;
use crate::files::Content;
use crate::warning::{About, warn};

#[derive(Default)]
pub struct Variety {
    seen: HashSet<[u8; 32]>,
    last: Option<[u8; 32]>,
    inputs: u64,
    changes: u64,
}

impl Variety {
    /// With this many, there is no doubt, and no need to remember more.
    const ENOUGH: usize = 10_000;

    pub fn note(&mut self, input: &Content) -> Result<()> {
        if self.seen.len() < Self::ENOUGH {
            let digest = input.digest()?;
            self.seen.insert(digest);
            self.inputs += 1;
            self.changes += u64::from(self.last.replace(digest).is_some_and(|it| it != digest));
        }
        Ok(())
    }

    /// How many different inputs there were, if most were repeats.
    pub fn few(&self) -> Option<u64> {
        let different = self.seen.len() as u64;
        Some(different).filter(|it| (1..=self.inputs / 2).contains(it))
    }

    pub fn warn_if_unseeded(&self, space: &InputSpace) {
        let seldom_changes = self.inputs >= 8 && self.changes * 8 <= self.inputs;
        if let Some(location) = space.program.filter(|_| seldom_changes) {
            let fault = format!("{location} gives the same input for different seeds");
            let advice = "seed it with its first argument, not with the clock";
            warn(About::Inputs, format!("{fault}; {advice}"));
        }
    }
}
