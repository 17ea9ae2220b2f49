//! Inputs on both sides of the answer. Chance gives a rare answer only on small inputs, so large
//! ones are grown from those; and a near miss is one change away from an input with another answer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::gathering::{Gathering, answered};
use super::profile::{Norms, Profile, Side};
use crate::error::Result;
use crate::judge::Case;
use crate::rng::Rng;
use crate::spec::{Reshaping, Spec};
use crate::stress::Draft;

/// For each side: the small inputs to start from, and the changes that are tried on them.
const PARENTS: usize = 17;
const TRIALS: usize = 120;
/// In values and letters. A growth that keeps the answer this far may keep it all the way.
const TRIAL_SIZE: u64 = 60;
const TRIALS_AT_FULL_SIZE: usize = 7;

/// An input of the table, and what to do to it.
type Edit = (usize, Reshaping);
type Made = (Edit, Case, Profile);

impl Gathering<'_, '_> {
    pub fn grow(&mut self, spec: &Spec) -> Result<()> {
        let norms = &Norms::among(&self.inputs.profiles);
        let mut large_ones = BTreeMap::<Side, usize>::new();
        for profile in &self.inputs.profiles {
            let is_large = norms.is_large(profile);
            *large_ones.entry(norms.side(profile)).or_default() += usize::from(is_large);
        }
        let usual = large_ones.iter().max_by_key(|it| it.1).map(|it| it.0);
        for side in large_ones.keys().filter(|_| large_ones.len() > 1) {
            let grower = Grower { spec, norms, side };
            let small = grower.parents(self, |it| it.size <= TRIAL_SIZE);
            // From the more varied half, with values of every magnitude.
            let step = (small.len() / PARENTS / 2).max(1);
            let small = small.into_iter().step_by(step).take(PARENTS).cycle();
            let tweaks = small.clone().zip(Reshaping::tweaks()).take(TRIALS);
            grower.add(self, tweaks.collect(), 0)?;
            if Some(side) == usual || norms.largest_size <= TRIAL_SIZE {
                continue;
            }
            let growths = small.zip(Reshaping::growths()).take(TRIALS);
            let mut lasting = grower.attempt(self, growths.collect(), TRIAL_SIZE)?;
            lasting.sort_by_key(|(_, _, profile)| Reverse(profile.variety));
            let mut seen = HashSet::new();
            let distinct = lasting.iter().map(|it| it.0).filter(|it| seen.insert(it.1));
            let distinct = Vec::from_iter(distinct.take(TRIALS_AT_FULL_SIZE));
            grower.add(self, distinct.clone(), TRIAL_SIZE)?;
            grower.add(self, distinct, norms.largest_size)?;
            let large = grower.parents(self, |it| norms.is_large(it));
            let tweaks = large.into_iter().take(2).cycle().zip(Reshaping::tweaks());
            grower.add(self, tweaks.take(TRIALS_AT_FULL_SIZE).collect(), 0)?;
        }
        Ok(())
    }
}

/// Makes inputs from those on one side of the answer.
struct Grower<'g> {
    spec: &'g Spec,
    norms: &'g Norms,
    side: &'g Side,
}

impl Grower<'_> {
    /// The most varied first, since an input of equal values says the least about the answer.
    fn parents(&self, all: &Gathering, has_size: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let profiles = &all.inputs.profiles;
        let suits = |it: &Profile| it.is_valid && has_size(it) && self.norms.side(it) == *self.side;
        let mut parents = Vec::from_iter((0..profiles.len()).filter(|&at| suits(&profiles[at])));
        parents.sort_by_key(|&at| Reverse(profiles[at].variety));
        parents
    }

    fn add(&self, all: &mut Gathering, trials: Vec<Edit>, size: u64) -> Result<()> {
        let note = if size > 0 { "grown input" } else { "near miss" };
        for (_, case, profile) in self.attempt(all, trials, size)? {
            all.add(case, self.norms.is_large(&profile), Some(note))?;
        }
        Ok(())
    }

    /// Gives the growths, to `size`, that stay on this side, and the tweaks that leave it. For
    /// tweaks, `size` is 0.
    fn attempt(&self, all: &Gathering, trials: Vec<Edit>, size: u64) -> Result<Vec<Made>> {
        let spec = self.spec;
        let seed = all.setup.plan.seed;
        let mut kept = Vec::new();
        let draft = |(&(parent, reshaping), number): (&Edit, u64)| {
            let parent = all.table.case(parent);
            Draft::Made(Box::new(move || {
                let input = parent?.input.head(u64::MAX)?;
                let made = spec.reshaped(&input, reshaping, size, &mut Rng::new(seed, number))?;
                Ok(made.map(Into::into))
            }))
        };
        let cases = answered(all.setup, trials.iter().zip(0..).map(draft))?;
        for (trial, case) in trials.into_iter().zip(cases) {
            let Some(case) = case else { continue };
            let profile = all.profile(&case)?;
            if (self.norms.side(&profile) == *self.side) == trial.1.is_growth() {
                kept.push((trial, case, profile));
            }
        }
        Ok(kept)
    }
}
