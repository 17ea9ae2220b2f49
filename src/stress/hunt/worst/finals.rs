//! Searches among patterns, not inputs. Most rounds measure a pattern at a small size, and only
//! those with the best forecasts are run at full size.

use std::collections::VecDeque;
use std::time::Duration;

use super::climb::{Climb, MARGIN};
use super::meter::Meter;
use crate::error::Result;
use crate::judge::Start;
use crate::spec::{Level, Recipe, Recipes, Size};
use crate::stress::{
    Checks, Draft, Fate, Findings, Hunt, Played, Player, Resource, Round, Run, Setup, Variant,
    WorstCase,
};
use crate::units::MB;

const PATTERNS_PER_BATCH: usize = 24;
/// Counts miss what caches do, so now and then a lesser forecast is run as well.
const BATCHES_PER_RUNNER_UP: u64 = 8;
/// Growth is read from the largest few sizes, if their logarithms are this far apart.
const POINTS_OF_GROWTH: usize = 3;
const LEAST_LOG_SPREAD: f64 = 0.2;

pub struct Worst<'a> {
    setup: &'a Setup<'a>,
    patterns: Recipes<'a>,
    meter: Meter,
    climb: Climb,
    batches: u64,
    /// What each round that is being played is for.
    running: VecDeque<(Stage, Recipe)>,
    /// The last batch's patterns, with their costs at the small size.
    measured: Vec<(f64, Recipe)>,
    /// Not yet run at full size. A forecast is infinite if a trial failed, or was cut short.
    forecasts: Vec<(f64, Recipe)>,
    highest_run: f64,
    dearest: Option<(f64, Recipe, WorstCase)>,
}

#[derive(Clone, Copy)]
enum Stage {
    Small,
    /// With the cost at the small size.
    Larger(f64),
    /// With the forecast.
    Final(f64),
}

impl<'a> Worst<'a> {
    /// Beside a generator, the spec is used only if a validator guards it, or the user insists.
    pub fn new(setup: &'a Setup, resource: Resource) -> Result<Option<Self>> {
        let is_guarded = !setup.judge.problem.inputs.validators.is_empty();
        let is_allowed = (is_guarded && setup.plan.max_size.is_none()) || is_sole_aim(setup);
        let Some(spec) = (setup.whole_spec()).or(setup.hinted.as_ref().filter(|_| is_allowed))
        else {
            return Ok(None);
        };
        let is_exact = resource == Resource::Time && setup.build(Variant::Counting)?.is_some();
        let run = if is_exact { Run::Counted } else { Run::Plain };
        let mut meter = Meter {
            resource,
            run,
            overhead: 0.0,
        };
        // Twice, since the first run may be a cold one.
        let mut player = Player::new(setup)?;
        let size = Size::Smallest;
        let round = || Round::without_reference(Draft::Random { number: 0, size }, run);
        let mut least = || player.play(round());
        let overhead = meter.cost(&least()?).min(meter.cost(&least()?));
        if overhead.is_finite() {
            meter.overhead = overhead - meter.noise();
        }
        let patterns = Recipes::new(spec, setup.plan.seed);
        Ok(Some(Self {
            setup,
            meter,
            climb: Climb::new(patterns.full_size()?, is_exact, setup.plan.seed),
            batches: 0,
            running: VecDeque::new(),
            measured: Vec::new(),
            forecasts: vec![(0.0, patterns.plain(Level::High(0)))],
            highest_run: 0.0,
            dearest: None,
            patterns,
        }))
    }

    /// Each with its scale.
    fn next_trials(&mut self) -> Vec<(Stage, Recipe, f64)> {
        let [small, larger] = self.climb.scales;
        self.measured.retain(|it| self.climb.holds_a_record(&it.1));
        let enlarged = |(cost, pattern)| (Stage::Larger(cost), pattern, larger);
        let mut trials = Vec::from_iter(self.measured.drain(..).map(enlarged));
        let fresh = (0..PATTERNS_PER_BATCH).map_while(|_| self.climb.invent(&self.patterns));
        trials.extend(fresh.map(|pattern| (Stage::Small, pattern, small)));

        let is_due = self.dearest.is_none() || self.batches.is_multiple_of(BATCHES_PER_RUNNER_UP);
        let is_worthy = |it: f64| is_due || trials.is_empty() || it >= self.highest_run * MARGIN;
        self.forecasts.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((forecast, pattern)) = self.forecasts.pop_if(|it| is_worthy(it.0)) {
            // What was off the scale at a trial size may already fail there, or only there.
            let scales = [small, larger, 1.0].into_iter();
            let scales = scales.filter(|&it| it == 1.0 || forecast.is_infinite());
            let finals = scales.map(|it| (Stage::Final(forecast), pattern.clone(), it));
            trials.splice(0..0, finals);
        }
        self.batches += 1;
        trials
    }

    fn hear_final(&mut self, forecast: f64, pattern: Recipe, played: &Played) {
        let Fate::Passed { cpu, memory } = played.fate else {
            return;
        };
        if forecast.is_finite() {
            self.highest_run = self.highest_run.max(forecast);
        }
        let case = WorstCase {
            resource: self.meter.resource,
            input: played.case.input.clone(),
            pattern: self.patterns.describe(&pattern),
            cpu,
            memory,
            limits: self.setup.judge.limits(&self.setup.builds.plain.language),
            growth: None,
        };
        // Between near equals an exact forecast decides, so that the clock's noise does not.
        let slack = case.resource.amount(Duration::from_millis(20), MB);
        let beats = |(old_forecast, _, old): &(f64, Recipe, WorstCase)| {
            let [new, old] = [case.amount(), old.amount()];
            match self.meter.run == Run::Counted && new.max(old) < 1.5 * new.min(old) + slack {
                true => forecast >= *old_forecast,
                false => new > old,
            }
        };
        if self.dearest.as_ref().is_none_or(beats) {
            self.dearest = Some((forecast, pattern, case));
        }
    }

    /// The power of the input's size that the pattern's cost grows with, if the sizes that could be
    /// measured differ enough to tell.
    fn growth(&self, player: &mut Player, pattern: &Recipe) -> Result<Option<f64>> {
        let [small, larger] = self.climb.scales;
        let mut logs = Vec::new();
        for scale in [1.0, larger.midpoint(1.0), larger, small] {
            if logs.len() < POINTS_OF_GROWTH
                && let Some(it) = self.patterns.instance(pattern, scale)?
            {
                let played = player.play(round(it.input, self.meter.run))?;
                let cost = self.meter.cost(&played);
                let is_clear = cost.is_finite() && cost > 2.0 * self.meter.noise();
                logs.extend(is_clear.then(|| [(it.size as f64).ln(), cost.ln()]));
            }
        }
        let ends = logs.first().zip(logs.last());
        let ends = ends.filter(|(a, b)| a[0] - b[0] > LEAST_LOG_SPREAD);
        Ok(ends.map(|(a, b)| (a[1] - b[1]) / (a[0] - b[0])))
    }
}

fn is_sole_aim(setup: &Setup) -> bool {
    setup.plan.hunts.len() == 1 && setup.checks == Checks::Nothing
}

fn round<'a>(input: Vec<u8>, run: Run) -> Round<'a> {
    Round::without_reference(Draft::Ready(input.into()), run)
}

impl<'a> Hunt<'a> for Worst<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        let mut rounds = Vec::new();
        // Some patterns lead to no valid input, so a batch may come to nothing.
        let last_try = self.batches + BATCHES_PER_RUNNER_UP;
        while rounds.is_empty() && self.batches < last_try {
            for (stage, pattern, scale) in self.next_trials() {
                let is_final = matches!(stage, Stage::Final(_));
                let run = if is_final { Run::Plain } else { self.meter.run };
                if let Some(instance) = self.patterns.instance(&pattern, scale)? {
                    rounds.push(round(instance.input, run));
                    self.running.push_back((stage, pattern));
                }
            }
        }
        Ok(rounds)
    }

    fn hear(&mut self, played: &Played) -> Result<()> {
        let cost = self.meter.cost(played);
        match self.running.pop_front() {
            Some((Stage::Small, it)) if cost.is_infinite() => self.forecasts.push((cost, it)),
            Some((Stage::Small, it)) => {
                self.climb.note(&it, cost, played.traces[0].as_ref());
                self.measured.push((cost, it));
            }
            Some((Stage::Larger(before), it)) => {
                self.forecasts.push((self.climb.forecast(before, cost), it))
            }
            Some((Stage::Final(forecast), it)) => self.hear_final(forecast, it, played),
            None => {}
        }
        Ok(())
    }

    /// When the worst case is the sole aim, its figures are made fit to report.
    fn conclude(&mut self, player: &mut Player<'a>, findings: &mut Findings) -> Result<()> {
        let Some((_, pattern, mut case)) = self.dearest.take() else {
            return Ok(());
        };
        if is_sole_aim(self.setup) {
            case.growth = self.growth(player, &pattern)?;
            let cold = player.runners.of(self.setup.builds.plain, Start::Cold)?;
            let outcome = cold.execute(&case.input)?.outcome;
            case.cpu = outcome.cpu;
            case.memory = outcome.memory;
        }
        findings.worst_cases.push(case);
        Ok(())
    }
}
