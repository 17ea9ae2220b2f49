//! Inputs on both sides of the answer. Chance gives a rare answer only on small inputs, so large
//! ones are grown from those; and a near miss is one change away from an input with another answer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::gathering::{Gathering, answered};
use super::profile::{Norms, Profile, Side};
use crate::error::Result;
use crate::files::Content;
use crate::judge::Case;
use crate::rng::Rng;
use crate::spec::{Reshaping, Spec};
use crate::stress::{Draft, Setup};

/// For each side: the small inputs to start from, and the changes that are tried on them.
const PARENTS: usize = 17;
const TRIALS: usize = 120;
/// In values and letters. A growth that keeps the answer this far may keep it all the way.
const TRIAL_SIZE: u64 = 60;
const TRIALS_AT_FULL_SIZE: usize = 7;

/// An input of the table, and what to do to it.
type Trial = (usize, Reshaping);

pub struct Grower<'g, 'a, 't> {
    pub gathering: &'g mut Gathering<'a, 't>,
    pub setup: &'g Setup<'g>,
    pub spec: &'g Spec,
    pub norms: Norms,
}

impl Grower<'_, '_, '_> {
    pub fn run(&mut self) -> Result<()> {
        let mut large_ones = BTreeMap::<Side, usize>::new();
        for profile in &self.gathering.inputs.profiles {
            let is_large = self.norms.is_large(profile);
            *large_ones.entry(self.norms.side(profile)).or_default() += usize::from(is_large);
        }
        let usual = large_ones.iter().max_by_key(|it| it.1).map(|it| it.0);
        for side in large_ones.keys().filter(|_| large_ones.len() > 1) {
            let small = self.parents(side, |it| it.size <= TRIAL_SIZE);
            // From the more varied half, with values of every magnitude.
            let step = (small.len() / PARENTS / 2).max(1);
            let small = small.into_iter().step_by(step).take(PARENTS).cycle();
            self.add(small.clone().zip(Reshaping::tweaks()).take(TRIALS), side, 0)?;
            if Some(side) == usual || self.norms.largest_size <= TRIAL_SIZE {
                continue;
            }
            let growths = small.zip(Reshaping::growths()).take(TRIALS);
            let mut lasting = self.attempt(growths, side, TRIAL_SIZE)?;
            lasting.sort_by_key(|(_, _, profile)| Reverse(profile.variety));
            let mut seen = HashSet::new();
            let distinct = lasting.iter().map(|it| it.0).filter(|it| seen.insert(it.1));
            let distinct = Vec::from_iter(distinct.take(TRIALS_AT_FULL_SIZE));
            for size in [TRIAL_SIZE, self.norms.largest_size] {
                self.add(distinct.iter().copied(), side, size)?;
            }
            let large = self.parents(side, |it| self.norms.is_large(it));
            let tweaks = large.into_iter().take(2).cycle().zip(Reshaping::tweaks());
            self.add(tweaks.take(TRIALS_AT_FULL_SIZE), side, 0)?;
        }
        Ok(())
    }

    /// The most varied first, since an input of equal values says the least about the answer.
    fn parents(&self, side: &Side, has_size: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let profiles = &self.gathering.inputs.profiles;
        let suits = |it: &Profile| it.is_valid && has_size(it) && self.norms.side(it) == *side;
        let mut parents = Vec::from_iter((0..profiles.len()).filter(|&at| suits(&profiles[at])));
        parents.sort_by_key(|&at| Reverse(profiles[at].variety));
        parents
    }

    fn add(&mut self, trials: impl Iterator<Item = Trial>, side: &Side, size: u64) -> Result<()> {
        for ((_, reshaping), case, profile) in self.attempt(trials, side, size)? {
            let note = if reshaping.is_growth() {
                "grown input"
            } else {
                "near miss"
            };
            self.gathering
                .add(case, self.norms.is_large(&profile), Some(note))?;
        }
        Ok(())
    }

    /// Gives the growths, to `size`, that stay on `side`, and the tweaks that leave it.
    fn attempt(
        &self,
        trials: impl Iterator<Item = Trial>,
        side: &Side,
        size: u64,
    ) -> Result<Vec<(Trial, Case, Profile)>> {
        let (trials, mut kept) = (Vec::from_iter(trials), Vec::new());
        let (spec, seed) = (self.spec, self.setup.plan.seed);
        let draft = |(&(parent, reshaping), number): (&Trial, u64)| {
            let parent = self.gathering.table.case(parent);
            Draft::Made(Box::new(move |_| {
                let input = parent?.input.head(u64::MAX)?;
                let made = spec.reshaped(&input, reshaping, size, &mut Rng::new(seed, number))?;
                Ok(made.map(Content::from))
            }))
        };
        let cases = answered(self.setup, trials.iter().zip(0..).map(draft))?;
        for (trial, case) in trials.into_iter().zip(cases) {
            let Some(case) = case else { continue };
            let profile = self.gathering.profile(&case)?;
            if (self.norms.side(&profile) == *side) == trial.1.is_growth() {
                kept.push((trial, case, profile));
            }
        }
        Ok(kept)
    }
}
