//! Chooses patterns to try at a small size, and forecasts what they would cost at full size.
//!
//! Each block of the program has a record of its own, so that a loop which has only begun to
//! misbehave is not lost in the total. A pattern that sets a record is varied from then on, and is
//! measured again somewhat larger, which gives its forecast.

use std::collections::{BTreeMap, HashSet};

use crate::rng::Rng;
use crate::spec::{Recipe, Recipes};
use crate::stress::hunt::contract::STREAM;
use crate::stress::trace::Trace;

/// The values and letters in the two trial sizes. A noisy measure needs larger ones.
const EXACT_SIZES: [f64; 2] = [1500.0, 5000.0];
const NOISY_SIZES: [f64; 2] = [6000.0, 20_000.0];
/// A small input can still be slow, so it is scaled down too.
const LARGEST_SCALES: [f64; 2] = [0.7, 0.85];
/// A record must be beaten by this factor.
pub const MARGIN: f64 = 1.05;
/// The record for the whole cost, among those of blocks.
const TOTAL: u32 = 0;
/// If this many patterns in a row have been tried before, hardly any is left.
const MOST_REPEATS: usize = 200;

pub struct Climb {
    rng: Rng,
    /// Of the two trial sizes.
    pub scales: [f64; 2],
    tried: HashSet<Recipe>,
    /// By block: the most that it has run, and for which pattern.
    records: BTreeMap<u32, (f64, Recipe)>,
}

impl Climb {
    pub fn new(full_size: u64, is_exact: bool, seed: u64) -> Self {
        let sizes = if is_exact { EXACT_SIZES } else { NOISY_SIZES };
        let full_size = full_size.max(2) as f64;
        let scale = |it: usize| sizes[it].log(full_size).min(LARGEST_SCALES[it]);
        Self {
            rng: Rng::new(seed, STREAM),
            scales: [0, 1].map(scale),
            tried: HashSet::new(),
            records: BTreeMap::new(),
        }
    }

    /// One that has not been tried.
    pub fn invent(&mut self, patterns: &Recipes) -> Option<Recipe> {
        let records: Vec<_> = self.records.values().collect();
        let invent = || {
            let some = (0..3).filter_map(|_| self.rng.choose(&records));
            match some.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, hottest)) if !self.rng.one_in(3) => {
                    patterns.varied(&mut self.rng, hottest)
                }
                _ => patterns.any(&mut self.rng),
            }
        };
        let mut invented = std::iter::repeat_with(invent).take(MOST_REPEATS);
        invented.find(|it| self.tried.insert(it.clone()))
    }

    pub fn note(&mut self, pattern: &Recipe, cost: f64, trace: Option<&Trace>) {
        let sites = trace.iter().flat_map(|it| &it.sites);
        let blocks = sites.map(|it| (it.address, it.hits as f64));
        for (block, amount) in blocks.chain([(TOTAL, cost)]) {
            if (self.records.get(&block)).is_none_or(|best| amount > best.0 * MARGIN) {
                self.records.insert(block, (amount, pattern.clone()));
            }
        }
    }

    pub fn holds_a_record(&self, pattern: &Recipe) -> bool {
        self.records.values().any(|it| it.1 == *pattern)
    }

    /// From the costs at the two trial sizes.
    pub fn forecast(&self, first: f64, second: f64) -> f64 {
        let [small, larger] = self.scales;
        let cost = second.max(first);
        cost * (cost / first).powf((1.0 - larger) / (larger - small))
    }
}
