//! Measures what an input costs a program, as quietly as its language allows.

use super::Resource;
use crate::compile::Program;
use crate::error::Result;
use crate::files::Content;
use crate::judge::{Judge, Outcome, SolutionRunner, Start};
use crate::stress::hunt::trace::{Instrumented, Purpose, Tracer};
use crate::units::MB;

pub struct Meter<'a> {
    judge: &'a Judge<'a>,
    plain: &'a Program,
    pub resource: Resource,
    start: Start,
    /// A build that counts its blocks, in place of the clock.
    counting: Option<Program>,
    /// What the least input costs.
    overhead: f64,
}

/// One worker's means of measuring.
pub enum CostProbe<'a> {
    Counting(Tracer<'a>),
    Plain(SolutionRunner<'a>),
}

pub struct Reading {
    /// Beyond the overhead. Infinite if the run failed, or was cut short.
    pub cost: f64,
    /// How often each block ran, by its address.
    pub hits: Vec<(u32, u64)>,
}

impl<'a> Meter<'a> {
    pub fn new(
        judge: &'a Judge,
        plain: &'a Program,
        resource: Resource,
        least_input: &Content,
        start: Start,
    ) -> Result<Self> {
        let counting = match resource {
            Resource::Time => Instrumented::build(judge, plain, Purpose::Cost, least_input, start)?,
            Resource::Memory => None,
        };
        let counting = counting.map(|it| it.program);
        let mut meter = Self {
            judge,
            plain,
            resource,
            start,
            counting,
            overhead: 0.0,
        };
        let mut probe = meter.probe()?;
        let mut read = || meter.read(&mut probe, least_input).map(|it| it.cost);
        let overhead = read()?.min(read()?);
        drop(probe);
        meter.overhead = if overhead.is_finite() {
            overhead - meter.noise()
        } else {
            0.0
        };
        Ok(meter)
    }

    pub fn is_exact(&self) -> bool {
        self.counting.is_some()
    }

    /// A cost that cannot be told from none: in blocks, seconds or bytes.
    pub fn noise(&self) -> f64 {
        match self.resource {
            Resource::Time if self.is_exact() => 1.0,
            Resource::Time => 0.002,
            Resource::Memory => (MB / 4) as f64,
        }
    }

    /// For figures that are fit to report.
    pub fn run_cold(&self, input: &Content) -> Result<Outcome> {
        let mut solution = SolutionRunner::new(self.judge, self.plain, Start::Cold)?;
        Ok(solution.execute(input)?.outcome)
    }

    pub fn probe(&self) -> Result<CostProbe<'_>> {
        match &self.counting {
            Some(program) => Tracer::new(self.judge, program, self.start).map(CostProbe::Counting),
            None => SolutionRunner::new(self.judge, self.plain, self.start).map(CostProbe::Plain),
        }
    }

    pub fn read(&self, probe: &mut CostProbe, input: &Content) -> Result<Reading> {
        let mut hits = Vec::new();
        let amount = match probe {
            CostProbe::Counting(tracer) => {
                let whole = tracer
                    .trace(input)?
                    .filter(|it| it.cost < Purpose::Cost.most_blocks());
                hits.extend(
                    whole
                        .iter()
                        .flat_map(|it| &it.sites)
                        .map(|it| (it.address, it.hits)),
                );
                whole.map(|trace| trace.cost as f64)
            }
            CostProbe::Plain(solution) => {
                let outcome = solution.execute(input)?.outcome;
                let amount = self.resource.amount(outcome.cpu, outcome.memory);
                outcome.verdict.earns_credit().then_some(amount)
            }
        };
        let cost = amount.map_or(f64::INFINITY, |it| (it - self.overhead).max(self.noise()));
        Ok(Reading { cost, hits })
    }
}
