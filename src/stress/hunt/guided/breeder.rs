//! Makes new inputs from those that were kept, and traces them to know which to keep.
//!
//! A trace costs as much as a round does, so fewer batches are traced the longer it is since one
//! taught anything. With no traces at all, as in most languages, it edits random inputs.

use super::corpus::{Corpus, Specimen, comparisons};
use super::coverage::{Coverage, Footprint};
use super::descent::{Descent, Offspring};
use crate::error::Result;
use crate::files::Content;
use crate::rng::Rng;
use crate::spec::{InputMutator, Record, Size, Spec, magnitude};
use crate::stress::hunt::constants::Constants;
use crate::stress::hunt::trace::Unreached;
use crate::stress::hunt::{STREAM, generated};

pub const LONGEST_INPUT: u64 = 64 << 10;
const LARGEST_FRESH_SIZE: u64 = 32;
/// About a tenth of a second.
const BLOCKS_PER_BATCH: u64 = 20_000_000;
/// After this many traced batches that taught nothing, one more batch is skipped between them.
const PATIENCE: u32 = 12;

pub struct Breeder<'a> {
    /// Its random inputs try the constants too.
    spec: Spec,
    rng: Rng,
    mutator: InputMutator,
    coverage: Coverage<'a>,
    corpus: Corpus,
    /// The next moves of descents.
    pending: Vec<Offspring>,
    /// The mean cost of the latest traces.
    cost: u64,
    dull_batches: u32,
    batches_to_skip: u32,
    ceiling: u64,
}

impl<'a> Breeder<'a> {
    pub fn new(spec: &Spec, constants: Constants, coverage: Coverage<'a>, seed: u64) -> Self {
        let spec = spec.with_hints(&constants.numbers);
        Self {
            rng: Rng::new(seed, STREAM),
            mutator: InputMutator::new(&spec, constants.words),
            spec,
            coverage,
            corpus: Corpus::default(),
            pending: Vec::new(),
            cost: BLOCKS_PER_BATCH / 16,
            dull_batches: 0,
            batches_to_skip: 0,
            ceiling: 1,
        }
    }

    /// At most `count` inputs, with no count or length above `ceiling`.
    pub fn batch(&mut self, count: usize, ceiling: u64) -> Result<Vec<Content>> {
        self.ceiling = ceiling;
        let is_held_back = ceiling < self.spec.largest_size();
        let is_traced = self.batches_to_skip == 0 && !self.coverage.is_blind();
        let traced = if is_traced {
            count.min(1 + (BLOCKS_PER_BATCH / self.cost.max(1)) as usize)
        } else {
            0
        };
        // Some room is always left for new ideas.
        let resumed = self.pending.len().min(traced - traced / 4);
        let mut drafts: Vec<Offspring> = self.pending.drain(..resumed).collect();
        while drafts.len() < count {
            drafts.push(self.invent()?);
        }
        let (mut inputs, mut descents) = (Vec::new(), Vec::new());
        for (mut record, descent) in drafts {
            self.mutator
                .limit_sizes(&mut record, if is_held_back { ceiling } else { u64::MAX });
            if let Some(input) = self
                .spec
                .replay(&record, Some(&mut self.rng), LONGEST_INPUT)?
            {
                inputs.push(Content::from(input));
                descents.push(descent);
            }
        }
        match is_traced {
            true => self.learn(&inputs[..traced.min(inputs.len())], descents)?,
            false => self.batches_to_skip = self.batches_to_skip.saturating_sub(1),
        }
        Ok(inputs)
    }

    /// The solution's lines that no traced input reached. Large inputs get their chance first.
    pub fn unreached(&mut self) -> Result<Vec<Unreached>> {
        let largest = match self.ceiling < self.spec.largest_size() {
            true => Size::UpTo(self.ceiling),
            false => Size::Largest,
        };
        for size in [
            Size::UpTo(self.ceiling.isqrt()),
            Size::UpTo(self.ceiling.div_ceil(16)),
            largest,
        ] {
            if !self.coverage.unreached().is_empty() {
                let input = generated(&self.spec, &mut self.rng, size)?;
                self.coverage.trace(&[input.into()])?;
            }
        }
        Ok(self.coverage.unreached())
    }

    fn invent(&mut self) -> Result<Offspring> {
        if self.rng.one_in(3)
            && let Some((record, target)) = self.corpus.target(&mut self.rng)
        {
            return Ok(Descent::start(
                &mut self.rng,
                &self.mutator,
                record.clone(),
                target,
            ));
        }
        let (mut record, donor) = (self.parent(4)?, self.parent(2)?);
        self.mutator.mutate(&mut self.rng, &mut record, &donor);
        Ok((record, None))
    }

    /// An input that was kept or, one time in `odds`, a fresh one.
    fn parent(&mut self, odds: u64) -> Result<Record> {
        match self.corpus.any(&mut self.rng) {
            Some(kept) if !self.rng.one_in(odds) => Ok(kept.record.clone()),
            _ => {
                let size = 1 + magnitude(&mut self.rng, LARGEST_FRESH_SIZE.into()) as u64;
                self.spec
                    .record(&generated(&self.spec, &mut self.rng, Size::UpTo(size))?)
            }
        }
    }

    fn learn(&mut self, inputs: &[Content], descents: Vec<Option<Descent>>) -> Result<()> {
        let footprints = self.coverage.trace(inputs)?;
        self.cost = footprints.iter().map(|it| it.cost).sum::<u64>() / inputs.len().max(1) as u64;
        self.dull_batches += 1;
        for ((input, descent), Footprint { sites, .. }) in
            inputs.iter().zip(descents).zip(footprints)
        {
            let text = input.head(2 * LONGEST_INPUT)?;
            let (record, compared) = (self.spec.record(&text)?, comparisons(&sites));
            if let Some(descent) = descent {
                self.pending
                    .extend(descent.next(&mut self.rng, record.clone(), &compared));
            }
            if self.corpus.consider(
                Specimen {
                    record,
                    compared,
                    bytes: text.len(),
                },
                &sites,
            ) {
                self.dull_batches = 0;
            }
        }
        self.batches_to_skip = self.dull_batches / PATIENCE;
        Ok(())
    }
}
