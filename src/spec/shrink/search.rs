//! The best input so far, and the one gate that every candidate goes through.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::error::{ErrorKind, Result};
use crate::interrupt;
use crate::rng::Rng;
use crate::spec::model::{Slot, Spec, Var};
use crate::spec::record::{Record, count_blocks, set_values, values_of};

/// In values handled: some hundreds of candidates at n = 2e5, and a few seconds.
const MOST_WORK: u64 = 50_000_000;
/// What a candidate costs beyond its values.
const CANDIDATE_WORK: u64 = 100;
/// What a block costs beyond its values.
const BLOCK_WORK: usize = 2;

/// What the shrinker needs to know of the failure.
pub trait Oracle {
    /// Whether the program still fails, in the same way, on this valid input.
    fn fails(&mut self, input: &[u8]) -> Result<bool>;

    /// Further inputs to try in place of this one. They need not be valid.
    fn candidates(&mut self, input: &[u8], rng: &mut Rng) -> Vec<Vec<u8>>;

    /// Of two inputs of one size, the one that weighs less is simpler.
    fn weight(&mut self, input: &[u8]) -> u64;
}

pub struct ReadInput {
    pub text: Vec<u8>,
    pub record: Record,
    /// Every value and letter, in order. Their number is the size of the input.
    pub values: Vec<(Slot, i128)>,
    weight: OnceCell<u64>,
}

impl ReadInput {
    pub fn read(spec: &Spec, text: Vec<u8>) -> Result<Self> {
        let mut record = spec.record(&text)?;
        Ok(Self {
            text,
            values: values_of(&mut record),
            record,
            weight: OnceCell::new(),
        })
    }

    /// The simpler input is the lesser.
    pub fn compare(&self, other: &Self, oracle: &mut dyn Oracle) -> Ordering {
        let mut weight = |it: &Self| *it.weight.get_or_init(|| oracle.weight(&it.text));
        let [own, others] = [self, other].map(|it| it.values.iter().map(|it| rank(it.1)));
        (self.values.len().cmp(&other.values.len()))
            .then_with(|| weight(self).cmp(&weight(other)))
            .then_with(|| own.cmp(others))
    }
}

/// Orders values as 0, 1, -1, 2, -2, ...
pub fn rank(value: i128) -> (u128, bool) {
    (value.unsigned_abs(), value < 0)
}

pub struct ShrinkSearch<'a> {
    pub spec: &'a Spec,
    pub oracle: &'a mut dyn Oracle,
    pub best: ReadInput,
    pub runs_left: u32,
    pub improvements: u64,
    work: u64,
    /// The best only gets simpler, so a candidate that lost once would lose again.
    seen: HashSet<u64>,
}

impl<'a> ShrinkSearch<'a> {
    pub fn new(spec: &'a Spec, oracle: &'a mut dyn Oracle, best: ReadInput, runs: u32) -> Self {
        Self {
            spec,
            oracle,
            best,
            runs_left: runs,
            improvements: 0,
            work: 0,
            seen: HashSet::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.best.values.len()
    }

    /// A place is an index among all the values of the best input.
    pub fn value(&self, place: usize) -> i128 {
        self.best.values[place].1
    }

    pub fn var(&self, place: usize) -> &'a Var {
        &self.spec.vars[self.best.values[place].0]
    }

    /// Whether changing this value leaves the sizes alone.
    pub fn is_plain(&self, place: usize) -> bool {
        self.var(place).has_parts() || !self.var(place).role.sized
    }

    /// How far the value is from the simplest that its name allows.
    pub fn distance(&self, place: usize) -> i128 {
        let simplest = self.var(place).values().nearest(0);
        self.value(place).saturating_sub(simplest)
    }

    pub fn is_over(&self) -> bool {
        self.runs_left == 0 || self.work > MOST_WORK
    }

    pub fn spend(&mut self, values: usize) {
        self.work += values as u64 + CANDIDATE_WORK;
    }

    /// No simpler input is much longer than this.
    pub fn longest_text(&self) -> u64 {
        2 * self.best.text.len() as u64 + 1000
    }

    /// Each `try_` method says whether its candidate became the best.
    pub fn try_edit(&mut self, edit: impl FnOnce(&mut Record)) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        self.spend(self.size() + BLOCK_WORK * count_blocks(&self.best.record));
        let mut record = self.best.record.clone();
        edit(&mut record);
        let text = self.spec.replay(&record, None, self.longest_text())?;
        let input = text.map_or(Ok(None), |text| self.read_new(text))?;
        input.map_or(Ok(false), |input| self.try_input(input))
    }

    /// `edits` are places and new values, in the order of the input.
    pub fn try_values(&mut self, edits: &[(usize, i128)]) -> Result<bool> {
        self.try_edit(|record| set_values(record, edits))
    }

    /// `None` if the text is invalid, or has been tried.
    pub fn read_new(&mut self, text: Vec<u8>) -> Result<Option<ReadInput>> {
        interrupt::check()?;
        if self.seen.contains(&self.fingerprint(&text)) {
            return Ok(None);
        }
        match ReadInput::read(self.spec, text) {
            Ok(input) => Ok(Some(input)),
            Err(error) if error.kind == ErrorKind::Usage => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn try_input(&mut self, input: ReadInput) -> Result<bool> {
        let is_new = !self.is_over() && self.seen.insert(self.fingerprint(&input.text));
        if !is_new || input.compare(&self.best, self.oracle).is_ge() {
            return Ok(false);
        }
        self.runs_left -= 1;
        let fails = self.oracle.fails(&input.text)?;
        if fails {
            self.best = input;
            self.improvements += 1;
        }
        Ok(fails)
    }

    fn fingerprint(&self, text: &[u8]) -> u64 {
        self.seen.hasher().hash_one(text)
    }
}
