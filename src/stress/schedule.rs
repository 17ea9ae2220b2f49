//! The two plain sources: every input in order, and random inputs.

use super::source::{Batch, Candidate, InputSource, SizeCeiling};
use super::stress_test::Plan;
use crate::error::Result;
use crate::spec::Spec;

/// Workers wait for each other at the end of a batch, so batches are short only while sizes climb.
const FIRST_BATCHES: u64 = 64;
const LATER_BATCHES: u64 = 2048;
const CLIMBING_ROUNDS: u64 = 512;
/// While the reference is slow, this many full-size inputs are tried for each `CLIMBING_ROUNDS`.
const FULL_SIZE_ROUNDS: u64 = 8;

/// Its one batch takes the spec, and so there is no second.
pub struct Exhaustive<'a>(pub Option<&'a Spec>);

impl<'a> InputSource<'a> for Exhaustive<'a> {
    fn next_batch(&mut self, _: SizeCeiling) -> Result<Option<Batch<'a>>> {
        let listed = |input: Result<Vec<u8>>| Ok(Candidate::Listed(input?.into()));
        Ok((self.0.take()).map(|spec| Box::new(spec.enumerate().map(listed)) as Batch))
    }
}

pub struct Random {
    drawn: u64,
    drawn_at_full_size: u64,
    /// A test needs an answer, so a search for tests leaves these out.
    tries_full_size_alone: bool,
    has_short_batches: bool,
}

impl Random {
    pub fn new(plan: Plan) -> Self {
        Self {
            drawn: 0,
            drawn_at_full_size: 0,
            tries_full_size_alone: !plan.in_batch,
            has_short_batches: false,
        }
    }

    /// For taking turns with another source.
    pub fn in_short_batches(self) -> Self {
        Self {
            has_short_batches: true,
            ..self
        }
    }

    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    pub fn is_climbing(&self) -> bool {
        self.drawn < CLIMBING_ROUNDS
    }
}

impl<'a> InputSource<'a> for Random {
    fn next_batch(&mut self, ceiling: SizeCeiling) -> Result<Option<Batch<'a>>> {
        let is_due = self.drawn_at_full_size <= self.drawn / CLIMBING_ROUNDS * FULL_SIZE_ROUNDS;
        let (drawn, count, candidate): (_, _, fn(u64) -> Candidate) =
            if self.tries_full_size_alone && ceiling.reference_is_slow && is_due {
                (
                    &mut self.drawn_at_full_size,
                    FULL_SIZE_ROUNDS,
                    Candidate::Largest,
                )
            } else if self.is_climbing() || self.has_short_batches || ceiling.reference_is_slow {
                (&mut self.drawn, FIRST_BATCHES, Candidate::Random)
            } else {
                (&mut self.drawn, LATER_BATCHES, Candidate::Random)
            };
        *drawn += count;
        Ok(Some(Box::new(
            (*drawn - count..*drawn).map(candidate).map(Ok),
        )))
    }
}
