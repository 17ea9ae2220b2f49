//! Looks for the valid input that takes the most time or memory.
//!
//! It searches among patterns, not inputs. A round is one pattern measured at a small size, and
//! only those with the best forecasts are given to the loop to run at full size.

mod climb;
mod growth;
mod meter;

use std::collections::VecDeque;
use std::time::Duration;

use super::constants::Constants;
use super::small_input;
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::{Outcome, Start};
use crate::process::Limits;
use crate::spec::{Level, Recipes};
use crate::stress::source::{Batch, Candidate, InputSource, Observation, SizeCeiling};
use crate::stress::{Findings, Plan, StressTest};
use crate::units::MB;
use crate::warning::{About, warn};
use climb::{Climb, Forecast, MARGIN};
use meter::Meter;

const ROUNDS_PER_BATCH: usize = 64;
/// Counts miss what caches do, so now and then a lesser forecast is run as well.
const BATCHES_PER_RUNNER_UP: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

/// The dearest input found, when none went past a limit.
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

struct Worst<'a> {
    patterns: &'a Recipes<'a>,
    meter: &'a Meter<'a>,
    climb: Climb<'a>,
    limits: Limits,
    batches: u64,
    /// Not yet run at full size, the highest last.
    waiting: Vec<Forecast>,
    /// Of the inputs that the loop has, in order.
    running: VecDeque<Forecast>,
    dearest: Option<(Forecast, WorstCase)>,
    highest_run: f64,
}

pub fn search_for_worst(
    test: &StressTest,
    program: &Program,
    plan: Plan,
    resource: Resource,
) -> Result<Findings> {
    let (judge, space) = (test.judge, &test.space);
    let Some(spec) = &space.spec else {
        return Err(Error::usage(
            "--worst builds its inputs from a spec, and there is none; add --spec",
        ));
    };
    if space.program.is_some() && judge.problem.inputs.validators.is_empty() {
        warn(
            About::Inputs,
            "worst cases come from the spec, and not from the generator; if the spec allows more than the problem does, add a validator",
        );
    }
    let spec = &spec.with_hints(&Constants::of(program.texts()).numbers);
    let patterns = Recipes::new(spec, plan.seed);
    let least_input = match patterns.instance(&patterns.plain(Level::Low(0)), 1.0)? {
        Some(instance) => instance.input.into(),
        None => small_input(spec)?,
    };
    // A program in a batch may be a stranger's, which must not have a fork server.
    let start = if plan.in_batch {
        Start::Cold
    } else {
        Start::Warm
    };
    let meter = Meter::new(judge, program, resource, &least_input, start)?;
    let mut worst = Worst {
        patterns: &patterns,
        meter: &meter,
        climb: Climb::new(&patterns, &meter, plan)?,
        limits: judge.limits(&program.language),
        batches: 0,
        waiting: vec![Forecast {
            pattern: patterns.plain(Level::High(0)),
            cost: 0.0,
        }],
        running: VecDeque::new(),
        dearest: None,
        highest_run: 0.0,
    };
    Ok(test.search_with(program, plan, &mut worst))
}

impl Resource {
    fn amount(self, cpu: Duration, memory: u64) -> f64 {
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

    fn amount(&self) -> f64 {
        self.resource.amount(self.cpu, self.memory)
    }
}

impl Worst<'_> {
    /// The inputs of the best forecast that is waiting, if it is worth a real run.
    fn finalists(&mut self) -> Result<Vec<Content>> {
        let is_due = self.dearest.is_none() || self.batches.is_multiple_of(BATCHES_PER_RUNNER_UP);
        let to_beat = if is_due {
            0.0
        } else {
            self.highest_run * MARGIN
        };
        let mut inputs = Vec::new();
        while inputs.is_empty()
            && let Some(forecast) = self.waiting.pop_if(|it| it.cost >= to_beat)
        {
            // What was off the scale at a trial size may already fail there, or only there.
            let trial_scales = self
                .climb
                .scales
                .into_iter()
                .filter(|_| forecast.cost.is_infinite());
            for scale in trial_scales.chain([1.0]) {
                let instance = self.patterns.instance(&forecast.pattern, scale)?;
                inputs.extend(instance.map(|it| Content::from(it.input)));
            }
            self.running = vec![forecast; inputs.len()].into();
        }
        Ok(inputs)
    }

    /// Between near equals an exact forecast decides, so that the clock's noise does not.
    fn is_dearest(&self, forecast: &Forecast, case: &WorstCase) -> bool {
        let Some((old_forecast, old)) = &self.dearest else {
            return true;
        };
        let slack = case.resource.amount(Duration::from_millis(20), MB);
        let (amounts, is_exact) = ([case.amount(), old.amount()], self.meter.is_exact());
        match is_exact && amounts[0].max(amounts[1]) < 1.5 * amounts[0].min(amounts[1]) + slack {
            true => forecast.cost >= old_forecast.cost,
            false => amounts[0] > amounts[1],
        }
    }
}

impl<'a> InputSource<'a> for Worst<'a> {
    fn next_batch(&mut self, _: SizeCeiling) -> Result<Option<Batch<'a>>> {
        self.waiting
            .extend(self.climb.try_patterns(ROUNDS_PER_BATCH)?);
        self.waiting.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.batches += 1;
        let finalists = self.finalists()?.into_iter().map(Candidate::Alone);
        let rounds = finalists.chain(std::iter::repeat_with(|| Candidate::Spent));
        Ok(Some(Box::new(rounds.take(ROUNDS_PER_BATCH).map(Ok))))
    }

    fn observe(&mut self, observation: &Observation) {
        let (Some(forecast), Observation::Passed { input, cpu, memory }) =
            (self.running.pop_front(), observation)
        else {
            return;
        };
        if forecast.cost.is_finite() {
            self.highest_run = self.highest_run.max(forecast.cost);
        }
        let case = WorstCase {
            resource: self.meter.resource,
            input: input.clone(),
            pattern: self.patterns.describe(&forecast.pattern),
            cpu: *cpu,
            memory: *memory,
            limits: self.limits,
            growth: None,
        };
        if self.is_dearest(&forecast, &case) {
            self.dearest = Some((forecast, case));
        }
    }

    fn conclude(&mut self, findings: &mut Findings) -> Result<()> {
        let Some((forecast, case)) = self.dearest.take() else {
            return Err(Error::usage(
                "no pattern of values gave a valid input; loosen the spec, or search without --worst",
            ));
        };
        let growth = self.climb.growth(&forecast.pattern)?;
        let Outcome { cpu, memory, .. } = self.meter.run_cold(&case.input)?;
        findings.worst_case = Some(WorstCase {
            cpu,
            memory,
            growth,
            ..case
        });
        Ok(())
    }

    /// Its size is much of the point of a worst case.
    fn slow_shrinking_runs(&self) -> u32 {
        6
    }
}
