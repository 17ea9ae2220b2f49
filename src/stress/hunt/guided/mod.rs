//! Looks for rare faults by editing the inputs that made the programs do something new.
//!
//! Random rounds come first, so that an easy fault costs no compilation, and keep a share of the
//! rounds afterwards, since only they are large.

mod breeder;
mod corpus;
mod coverage;
mod descent;

use super::constants::Constants;
use super::small_input;
use crate::compile::Program;
use crate::error::Result;
use crate::spec::Spec;
use crate::stress::findings::Findings;
use crate::stress::schedule::Random;
use crate::stress::source::{Batch, Candidate, InputSource, SizeCeiling};
use crate::stress::{Plan, StressTest};
use breeder::{Breeder, LONGEST_INPUT};
pub use coverage::Builds;
use coverage::Coverage;

const INPUTS_PER_BATCH: usize = 128;

pub struct Guided<'a> {
    test: &'a StressTest<'a>,
    spec: &'a Spec,
    solution: &'a Program,
    plan: Plan,
    builds: &'a Builds,
    random: Random,
    /// The random inputs that had been drawn at the latest batch of its own.
    drawn_before: u64,
    breeder: Option<Breeder<'a>>,
}

impl<'a> Guided<'a> {
    pub fn new(
        test: &'a StressTest,
        spec: &'a Spec,
        solution: &'a Program,
        plan: Plan,
        builds: &'a Builds,
    ) -> Self {
        let random = Random::new(plan).in_short_batches();
        Self {
            test,
            spec,
            solution,
            plan,
            builds,
            random,
            drawn_before: 0,
            breeder: None,
        }
    }

    /// Whether the spec has inputs that are small enough to breed from.
    pub fn suits(spec: &Spec) -> bool {
        small_input(spec).is_ok_and(|it| it.len() <= LONGEST_INPUT / 4)
    }

    fn start_breeding(&self) -> Result<Breeder<'a>> {
        let (judge, plan) = (self.test.judge, self.plan);
        let programs = self.test.programs(self.solution)?;
        let constants = Constants::of(programs.iter().flat_map(|it| it.texts()));
        // Each of a class's programs would have to be compiled again, and none may start warm.
        let traced = if plan.in_batch { &[][..] } else { &programs };
        let coverage = Coverage::new(
            judge,
            traced,
            self.builds,
            &small_input(self.spec)?,
            plan.jobs,
        )?;
        Ok(Breeder::new(self.spec, constants, coverage, plan.seed))
    }
}

impl<'a> InputSource<'a> for Guided<'a> {
    fn next_batch(&mut self, ceiling: SizeCeiling) -> Result<Option<Batch<'a>>> {
        if self.random.is_climbing() || self.random.drawn() == self.drawn_before {
            return self.random.next_batch(ceiling);
        }
        self.drawn_before = self.random.drawn();
        let breeder = self
            .breeder
            .take()
            .map_or_else(|| self.start_breeding(), Ok)?;
        let inputs = self
            .breeder
            .insert(breeder)
            .batch(INPUTS_PER_BATCH, ceiling.size)?;
        Ok(Some(Box::new(
            inputs.into_iter().map(Candidate::Proposed).map(Ok),
        )))
    }

    fn conclude(&mut self, findings: &mut Findings) -> Result<()> {
        if let Some(breeder) = &mut self.breeder {
            findings.unreached = breeder.unreached()?;
        }
        Ok(())
    }
}
