//! Tries patterns at small sizes, and forecasts what they would cost at full size.
//!
//! Each block of the program has a record of its own, so that a loop which has only begun to
//! misbehave is not lost in the total. A pattern that sets a record is varied from then on, and is
//! measured again somewhat larger, which gives its forecast.

use std::collections::{BTreeMap, HashSet};

use super::growth;
use super::meter::{CostProbe, Meter, Reading};
use crate::error::Result;
use crate::judge::pool::{self, Workers};
use crate::rng::Rng;
use crate::spec::{Recipe, Recipes};
use crate::stress::Plan;
use crate::stress::hunt::STREAM;

/// The values and letters in the two trial sizes. A noisy measure needs larger ones.
const EXACT_SIZES: [f64; 2] = [1500.0, 5000.0];
const NOISY_SIZES: [f64; 2] = [6000.0, 20_000.0];
/// A small input can still be slow, so it is scaled down too.
const LARGEST_SCALES: [f64; 2] = [0.7, 0.85];
/// A record must be beaten by this factor.
pub const MARGIN: f64 = 1.05;
/// The record for the whole cost, among those of blocks.
const TOTAL: u32 = 0;

pub struct Climb<'a> {
    patterns: &'a Recipes<'a>,
    meter: &'a Meter<'a>,
    workers: Workers<CostProbe<'a>>,
    rng: Rng,
    /// Of the two trial sizes.
    pub scales: [f64; 2],
    tried: HashSet<Recipe>,
    /// By block: the most that it has run, and for which pattern.
    records: BTreeMap<u32, (f64, Recipe)>,
}

#[derive(Clone)]
pub struct Forecast {
    pub pattern: Recipe,
    /// Infinite if a trial failed, or was cut short.
    pub cost: f64,
}

impl<'a> Climb<'a> {
    pub fn new(patterns: &'a Recipes, meter: &'a Meter, plan: Plan) -> Result<Self> {
        let full_size = patterns.full_size()?.max(2) as f64;
        let sizes = if meter.is_exact() {
            EXACT_SIZES
        } else {
            NOISY_SIZES
        };
        Ok(Self {
            patterns,
            meter,
            workers: Workers::new(plan.jobs),
            rng: Rng::new(plan.seed, STREAM),
            scales: [0, 1].map(|it| sizes[it].log(full_size).min(LARGEST_SCALES[it])),
            tried: HashSet::new(),
            records: BTreeMap::new(),
        })
    }

    /// Gives a forecast for each one that sets a record.
    pub fn try_patterns(&mut self, count: usize) -> Result<Vec<Forecast>> {
        let [small, larger] = self.scales;
        let mut fresh: Vec<Recipe> = (0..count).map(|_| self.invent()).collect();
        fresh.retain(|pattern| self.tried.insert(pattern.clone()));
        let readings = self.measure(fresh.iter().map(|it| (it, small)))?;
        let mut read: Vec<_> = (fresh.into_iter().zip(readings))
            .filter_map(|(it, reading)| Some((it, reading?.1)))
            .collect();
        read.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
        read.retain(|(pattern, reading)| self.sets_a_record(pattern, reading));
        let again = self.measure(read.iter().map(|it| (&it.0, larger)))?;
        let steps_left = (1.0 - larger) / (larger - small);
        let forecast = |((pattern, first), second): ((_, Reading), Option<(_, Reading)>)| {
            let cost = second.map_or(first.cost, |it| it.1.cost).max(first.cost);
            Forecast {
                pattern,
                cost: cost * (cost / first.cost).max(1.0).powf(steps_left),
            }
        };
        Ok(read.into_iter().zip(again).map(forecast).collect())
    }

    /// The power of the input's size that the pattern's cost grows with.
    pub fn growth(&mut self, pattern: &Recipe) -> Result<Option<f64>> {
        let [small, larger] = self.scales;
        let scales = [small, larger, larger.midpoint(1.0), 1.0];
        let readings = self.measure(scales.into_iter().map(|scale| (pattern, scale)))?;
        let points = readings
            .into_iter()
            .flatten()
            .map(|(size, it)| (size as f64, it.cost));
        let is_clear = |it: &(f64, f64)| it.1.is_finite() && it.1 > 2.0 * self.meter.noise();
        let largest: Vec<_> = points.filter(is_clear).rev().take(3).collect();
        Ok(growth::exponent(&largest))
    }

    fn invent(&mut self) -> Recipe {
        let records: Vec<_> = self.records.values().collect();
        let some = (0..3).filter_map(|_| self.rng.choose(&records));
        match some.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, hottest)) if !self.rng.one_in(3) => {
                self.patterns.varied(&mut self.rng, hottest)
            }
            _ => self.patterns.any(&mut self.rng),
        }
    }

    /// Each one's size and reading. It stops after one that is off the scale, since those are slow.
    fn measure<'p>(
        &mut self,
        trials: impl Iterator<Item = (&'p Recipe, f64)> + Send,
    ) -> Result<Vec<Option<(u64, Reading)>>> {
        let Self {
            patterns, meter, ..
        } = *self;
        let read =
            |probe: &mut CostProbe, (pattern, scale)| match patterns.instance(pattern, scale)? {
                Some(it) => Ok(Some((it.size, meter.read(probe, &it.input.into())?))),
                None => Ok(None),
            };
        let mut readings = Vec::new();
        self.workers.run(
            trials,
            || meter.probe(),
            read,
            |reading| {
                let is_off_the_scale = reading.as_ref().is_some_and(|it| it.1.cost.is_infinite());
                readings.push(reading);
                Ok(pool::stop_if(is_off_the_scale))
            },
        )?;
        Ok(readings)
    }

    fn sets_a_record(&mut self, pattern: &Recipe, reading: &Reading) -> bool {
        if reading.cost.is_infinite() {
            return true;
        }
        let blocks = reading
            .hits
            .iter()
            .map(|&(address, hits)| (address, hits as f64));
        let mut is_new = false;
        for (block, amount) in blocks.chain([(TOTAL, reading.cost)]) {
            if self
                .records
                .get(&block)
                .is_none_or(|best| amount > best.0 * MARGIN)
            {
                self.records.insert(block, (amount, pattern.clone()));
                is_new = true;
            }
        }
        is_new
    }
}
