//! Searches among patterns, not inputs. Most rounds measure a pattern at a small size, and only
//! those with the best forecasts are run at full size.

use std::collections::VecDeque;
use std::time::Duration;

use super::climb::{Climb, MARGIN};
use super::growth;
use super::meter::{Meter, Reading};
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Outcome, Start};
use crate::spec::{Level, Recipe, Recipes};
use crate::stress::findings::Findings;
use crate::stress::hunt::contract::Hunt;
use crate::stress::plan::{Checks, Run};
use crate::stress::player::Player;
use crate::stress::round::{Draft, Fate, Played, Round};
use crate::stress::setup::Setup;
use crate::stress::trace::Purpose;
use crate::stress::worst_case::{Resource, WorstCase};
use crate::units::MB;

const PATTERNS_PER_BATCH: usize = 24;
/// Counts miss what caches do, so now and then a lesser forecast is run as well.
const BATCHES_PER_RUNNER_UP: u64 = 8;

pub struct Worst<'a> {
    setup: &'a Setup<'a>,
    patterns: Recipes<'a>,
    meter: Meter,
    climb: Climb,
    batches: u64,
    /// What each round that is being played is for.
    running: VecDeque<(Stage, Recipe)>,
    /// Of the last batch, at the small size.
    readings: Vec<(Reading, Recipe)>,
    /// Not yet run at full size. A forecast is infinite if a trial failed, or was cut short.
    forecasts: Vec<(f64, Recipe)>,
    highest_run: f64,
    dearest: Option<(f64, Recipe, WorstCase)>,
}

#[derive(Clone, Copy)]
enum Stage {
    Least,
    Small,
    Larger { small_cost: f64 },
    Final { forecast: f64 },
}

impl<'a> Worst<'a> {
    /// Beside a generator, the spec is used only if a validator guards it, or the user insists.
    pub fn new(setup: &'a Setup, resource: Resource) -> Result<Option<Self>> {
        let Setup {
            space,
            builds,
            plan,
            ..
        } = setup;
        let is_guarded = !setup.judge.problem.inputs.validators.is_empty();
        let is_allowed = (space.program.is_none() || is_guarded || is_sole_aim(setup))
            && setup.reach.top == space.largest_size();
        let Some(spec) = setup.hinted_spec()?.filter(|_| is_allowed) else {
            return Ok(None);
        };
        let patterns = Recipes::new(spec, plan.seed);
        let is_exact = match patterns.instance(&patterns.plain(Level::Low(0)), 1.0)? {
            Some(least) if resource == Resource::Time => {
                let counting = builds.instrument(
                    Purpose::Cost,
                    &[builds.plain],
                    &least.input.into(),
                    &setup.clock,
                )?;
                !counting.is_empty()
            }
            _ => false,
        };
        Ok(Some(Self {
            setup,
            meter: Meter::new(resource, is_exact),
            climb: Climb::new(patterns.full_size()?, is_exact, plan.seed),
            batches: 0,
            running: VecDeque::new(),
            readings: Vec::new(),
            forecasts: vec![(0.0, patterns.plain(Level::High(0)))],
            highest_run: 0.0,
            dearest: None,
            patterns,
        }))
    }

    /// Each with its scale.
    fn next_trials(&mut self) -> Vec<(Stage, Recipe, f64)> {
        let ([small, larger], mut trials) = (self.climb.scales, Vec::new());
        if self.batches == 0 {
            trials = vec![(Stage::Least, self.patterns.plain(Level::Low(0)), 1.0); 2];
        }
        self.readings.sort_by(|a, b| b.0.cost.total_cmp(&a.0.cost));
        for (reading, pattern) in std::mem::take(&mut self.readings) {
            if self.climb.sets_a_record(&pattern, &reading) {
                trials.push((
                    Stage::Larger {
                        small_cost: reading.cost,
                    },
                    pattern,
                    larger,
                ));
            }
        }
        let fresh = (0..PATTERNS_PER_BATCH).map_while(|_| self.climb.invent(&self.patterns));
        trials.extend(fresh.map(|pattern| (Stage::Small, pattern, small)));

        let is_due = self.dearest.is_none() || self.batches.is_multiple_of(BATCHES_PER_RUNNER_UP);
        let to_beat = if is_due || trials.is_empty() {
            0.0
        } else {
            self.highest_run * MARGIN
        };
        self.forecasts.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((forecast, pattern)) = self.forecasts.pop_if(|it| it.0 >= to_beat) {
            // What was off the scale at a trial size may already fail there, or only there.
            let scales = [small, larger]
                .into_iter()
                .filter(|_| forecast.is_infinite());
            let finals =
                (scales.chain([1.0])).map(|it| (Stage::Final { forecast }, pattern.clone(), it));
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
        if self.is_dearest(forecast, &case) {
            self.dearest = Some((forecast, pattern, case));
        }
    }

    /// Between near equals an exact forecast decides, so that the clock's noise does not.
    fn is_dearest(&self, forecast: f64, case: &WorstCase) -> bool {
        let Some((old_forecast, _, old)) = &self.dearest else {
            return true;
        };
        let slack = case.resource.amount(Duration::from_millis(20), MB);
        let [new, old] = [case.amount(), old.amount()];
        match self.meter.is_exact && new.max(old) < 1.5 * new.min(old) + slack {
            true => forecast >= *old_forecast,
            false => new > old,
        }
    }

    /// The power of the input's size that the pattern's cost grows with.
    fn growth(&self, player: &mut Player, pattern: &Recipe) -> Result<Option<f64>> {
        let ([small, larger], mut points) = (self.climb.scales, Vec::new());
        for scale in [small, larger, larger.midpoint(1.0), 1.0] {
            let Some(instance) = self.patterns.instance(pattern, scale)? else {
                continue;
            };
            let played = player.play(round(instance.input, self.meter.run()))?;
            match self.meter.read(&played).map_or(0.0, |it| it.cost) {
                f64::INFINITY => break,
                cost if cost > 2.0 * self.meter.noise() => {
                    points.push((instance.size as f64, cost))
                }
                _ => {}
            }
        }
        Ok(growth::exponent(&points[points.len().saturating_sub(3)..]))
    }
}

fn is_sole_aim(setup: &Setup) -> bool {
    setup.plan.hunts.len() == 1 && setup.checks == Checks::Nothing
}

fn round<'a>(input: Vec<u8>, run: Run) -> Round<'a> {
    Round::without_reference(Draft::Ready(Content::from(input)), run)
}

impl<'a> Hunt<'a> for Worst<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        let mut rounds = Vec::new();
        // Some patterns lead to no valid input, so a batch may come to nothing.
        for _ in 0..BATCHES_PER_RUNNER_UP {
            for (stage, pattern, scale) in self.next_trials() {
                let run = match stage {
                    Stage::Final { .. } => Run::Plain,
                    _ => self.meter.run(),
                };
                if let Some(instance) = self.patterns.instance(&pattern, scale)? {
                    rounds.push(round(instance.input, run));
                    self.running.push_back((stage, pattern));
                }
            }
            if !rounds.is_empty() {
                break;
            }
        }
        Ok(rounds)
    }

    fn hear(&mut self, played: &Played) -> Result<()> {
        let Some(((stage, pattern), reading)) =
            self.running.pop_front().zip(self.meter.read(played))
        else {
            return Ok(());
        };
        match stage {
            Stage::Least => self.meter.calibrate(played),
            Stage::Small if reading.cost.is_infinite() => {
                self.forecasts.push((reading.cost, pattern))
            }
            Stage::Small => self.readings.push((reading, pattern)),
            Stage::Larger { small_cost } => {
                let forecast = self.climb.forecast(small_cost, reading.cost);
                self.forecasts.push((forecast, pattern));
            }
            Stage::Final { forecast } => self.hear_final(forecast, pattern, played),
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
            Outcome {
                cpu: case.cpu,
                memory: case.memory,
                ..
            } = cold.execute(&case.input)?.outcome;
        }
        findings.worst_cases.push(case);
        Ok(())
    }
}
