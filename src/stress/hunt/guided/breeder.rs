//! Makes new inputs from those that were kept, and has them traced to know which to keep.
//!
//! A trace costs more than a round does, so fewer batches are traced the longer it is since one
//! taught anything. With no traces at all, as in most languages, it edits random inputs.

use std::collections::{HashSet, VecDeque};

use super::corpus::{Corpus, Specimen, comparisons};
use super::descent::{Descent, Offspring};
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::{InputMutator, Record, Size, Spec, magnitude};
use crate::stress::hunt::contract::{Hunt, STREAM};
use crate::stress::trace::Trace;
use crate::stress::{Build, Draft, Findings, Played, Player, Round, Run, Setup, Variant};

const INPUTS_PER_BATCH: usize = 128;
const LONGEST_INPUT: u64 = 64 << 10;
const LARGEST_FRESH_SIZE: u64 = 32;
/// About a tenth of a second.
const BLOCKS_PER_BATCH: u64 = 20_000_000;

pub struct Guided<'a> {
    setup: &'a Setup<'a>,
    is_traced: bool,
    spec: &'a Spec,
    /// The same, for random inputs whose values and letters lie close together.
    crowded: Spec,
    /// The latest parent, which gives parts to the next.
    donor: Record,
    rng: Rng,
    mutator: InputMutator,
    corpus: Corpus,
    /// The solution's blocks that any input entered.
    entered: HashSet<u32>,
    /// For each round that is being traced, the descent that waits for it.
    awaited: VecDeque<Option<Descent>>,
    /// The next moves of descents.
    pending: Vec<Offspring>,
    /// A running mean of the cost of a trace.
    cost: u64,
    dull_batches: u32,
    skipped_batches: u32,
}

impl<'a> Guided<'a> {
    /// `None` unless the spec has inputs that are small enough to breed from.
    pub fn new(setup: &'a Setup) -> Result<Option<Self>> {
        // Beside a generator, the spec may allow too much.
        let (Some(spec), None) = (&setup.hinted, setup.space.program) else {
            return Ok(None);
        };
        let least = generated(spec, &mut Rng::new(0, STREAM), Size::Smallest)?;
        if least.len() as u64 > LONGEST_INPUT / 4 {
            return Ok(None);
        }
        let mut is_traced = false;
        for variant in [Variant::Traced, Variant::TracedReference] {
            is_traced |= setup.build(variant)?.is_some();
        }
        Ok(Some(Self {
            setup,
            is_traced,
            spec,
            crowded: spec.crowded(),
            donor: Record::new(),
            rng: Rng::new(setup.plan.seed, STREAM),
            mutator: InputMutator::new(spec, setup.constants.words.clone()),
            corpus: Corpus::default(),
            entered: HashSet::new(),
            awaited: VecDeque::new(),
            pending: Vec::new(),
            cost: BLOCKS_PER_BATCH / 16,
            dull_batches: 0,
            skipped_batches: 0,
        }))
    }

    /// How many inputs of the next batch are to be traced.
    fn traces_due(&mut self) -> usize {
        if !self.is_traced || self.skipped_batches < self.dull_batches {
            self.skipped_batches += 1;
            return 0;
        }
        self.dull_batches += 1;
        self.skipped_batches = 0;
        INPUTS_PER_BATCH.min(1 + (BLOCKS_PER_BATCH / self.cost.max(1)) as usize)
    }

    fn invent(&mut self) -> Result<Offspring> {
        if self.rng.one_in(3)
            && let Some((record, target)) = self.corpus.target(&mut self.rng)
        {
            let record = record.clone();
            return Ok(Descent::start(&mut self.rng, &self.mutator, record, target));
        }
        let mut record = self.parent()?;
        let donor = std::mem::replace(&mut self.donor, record.clone());
        self.mutator.mutate(&mut self.rng, &mut record, &donor);
        Ok((record, None))
    }

    /// An input that was kept or, now and then, a fresh one.
    fn parent(&mut self) -> Result<Record> {
        match self.corpus.any(&mut self.rng) {
            Some(kept) if !self.rng.one_in(4) => Ok(kept.record.clone()),
            _ => {
                let size = 1 + magnitude(&mut self.rng, LARGEST_FRESH_SIZE.into()) as u64;
                let specs = [self.spec, self.spec, self.spec, &self.crowded];
                let spec = self.rng.pick(&specs);
                spec.record(&generated(spec, &mut self.rng, Size::UpTo(size))?)
            }
        }
    }

    fn note_entered(&mut self, trace: Option<&Trace>) {
        let sites = trace.iter().flat_map(|it| &it.sites);
        self.entered.extend(sites.map(|it| it.address));
    }
}

impl<'a> Hunt<'a> for Guided<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        let traces = self.traces_due();
        // Some room is always left for new ideas.
        let resumed = self.pending.len().min(traces - traces / 4);
        let mut drafts: Vec<Offspring> = self.pending.drain(..resumed).collect();
        while drafts.len() < INPUTS_PER_BATCH {
            drafts.push(self.invent()?);
        }
        let reach = Some(self.setup.reach.size()).filter(|&it| it < self.spec.largest_size());
        let mut rounds = Vec::new();
        for (mut record, descent) in drafts {
            self.mutator
                .limit_sizes(&mut record, reach.unwrap_or(u64::MAX));
            let gaps = Some(&mut self.rng);
            if let Some(input) = self.spec.replay(&record, gaps, LONGEST_INPUT)? {
                let is_traced = rounds.len() < traces;
                self.awaited.extend(is_traced.then_some(descent));
                let run = if is_traced { Run::Traced } else { Run::Plain };
                rounds.push(Round::new(Draft::Ready(input.into()), run));
            }
        }
        Ok(rounds)
    }

    fn hear(&mut self, played: &Played) -> Result<()> {
        let Some(descent) = self.awaited.pop_front().filter(|_| played.has_passed()) else {
            return Ok(());
        };
        self.note_entered(played.traces[0].as_ref());
        let mut sites = Vec::new();
        let mut cost = 0;
        for (program, trace) in played.traces.iter().enumerate() {
            cost += trace.as_ref().map_or(0, |it| it.cost);
            let own = trace.iter().flat_map(|it| &it.sites);
            sites.extend(own.map(|&site| ((program, site.address), site)));
        }
        self.cost = (self.cost * 15 + cost) / 16;
        let text = played.case.input.head(2 * LONGEST_INPUT)?;
        let specimen = Specimen {
            record: self.spec.record(&text)?,
            compared: comparisons(&sites),
            bytes: text.len(),
        };
        if let Some(descent) = descent {
            let record = specimen.record.clone();
            self.pending
                .extend(descent.next(&mut self.rng, record, &specimen.compared));
        }
        if self.corpus.consider(specimen, &sites) {
            self.dull_batches = 0;
        }
        Ok(())
    }

    /// Names the solution's lines that no traced input reached. Large inputs get their chance first.
    fn conclude(&mut self, player: &mut Player<'a>, findings: &mut Findings) -> Result<()> {
        let Some(Build {
            program,
            lines: Some(lines),
        }) = self.setup.build(Variant::Traced)?
        else {
            return Ok(());
        };
        let top = self.setup.reach.top;
        let whole_spec = self.setup.whole_spec();
        let largest = whole_spec.map_or(Size::UpTo(top), |_| Size::Largest);
        for size in [Size::UpTo(top.isqrt()), Size::UpTo(top / 16 + 1), largest] {
            if !lines.unreached(program, &self.entered).is_empty() {
                let input = generated(self.spec, &mut self.rng, size)?.into();
                self.note_entered(player.runners.trace(Variant::Traced, &input)?.as_ref());
            }
        }
        findings.unreached = lines.unreached(program, &self.entered);
        Ok(())
    }
}

fn generated(spec: &Spec, rng: &mut Rng, size: Size) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    spec.generate(rng, size, &mut input).map(|()| input)
}
