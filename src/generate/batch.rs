//! Distinct tests with their answers, made in a scratch folder.
//!
//! Nothing is stored until all are made, so a failing generator or reference changes no test.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::error::Result;
use crate::files::{Content, Location, scratch, write_pair};
use crate::judge::{
    Answer, Generator, InputSpace, Judge, Reference, Start, Variety, pool, with_input,
};
use crate::spec::Size;

/// After this many repeats in a row, chance is not going to find another input.
const MOST_REPEATS: u32 = 200;

pub struct TestBatch {
    folder: TempDir,
    pub count: usize,
}

/// How to draw a batch at random.
pub struct Draw<'a> {
    pub space: &'a InputSpace<'a>,
    pub count: usize,
    pub seed: u64,
    pub starts_with_smallest: bool,
    /// Where an input came from, for an error on it.
    pub origin: &'a str,
}

impl TestBatch {
    pub fn new() -> Result<Self> {
        let folder = scratch::folder()?;
        Ok(Self { folder, count: 0 })
    }

    pub fn add(&mut self, input: &Content, answer: &Content) -> Result<()> {
        for (content, extension) in [(input, "in"), (answer, "out")] {
            content.copy_to(&mut File::create(self.file(self.count, extension).path())?)?;
        }
        self.count += 1;
        Ok(())
    }

    pub fn input(&self, index: usize) -> Result<Content> {
        Content::load(&self.file(index, "in"))
    }

    pub fn store(&self, index: usize, input_path: &Path, answer_extension: &str) -> Result<()> {
        let answer = Content::load(&self.file(index, "out"))?;
        write_pair(input_path, answer_extension, &self.input(index)?, &answer)
    }

    fn file(&self, index: usize, extension: &str) -> Location {
        Location::new(self.folder.path().join(format!("{index}.{extension}")))
    }
}

impl Draw<'_> {
    /// Edge cases, then random inputs, then, if chance runs dry, whatever else the spec allows.
    pub fn gather(&self, judge: &Judge) -> Result<TestBatch> {
        let (machine, space) = (judge.machine, self.space);
        let (mut batch, seen) = (TestBatch::new()?, Digests::default());
        let prepare = || Ok((space.generator()?, Reference::new(judge, Start::Cold)?));
        // An input that is already a test, or that the reference declines, gets no answer.
        let solve = |reference: &mut Reference, input: &Content| {
            if seen.digests().contains(&input.digest()?) {
                return Ok(None);
            }
            let blame = |error| with_input(error, self.origin, input);
            match reference.try_answer(input).map_err(blame)? {
                Answer::Given { text, .. } => Ok(Some(text)),
                Answer::Declined => Ok(None),
                Answer::TooHard(error) => Err(blame(error)),
            }
        };
        let add =
            |batch: &mut TestBatch, input: &Content, answer: Option<Content>| -> Result<bool> {
                match answer {
                    Some(answer) if seen.digests().insert(input.digest()?) => {
                        machine.advance(1);
                        batch.add(input, &answer).map(|()| true)
                    }
                    _ => Ok(false),
                }
            };

        let (mut generator, mut reference) = prepare()?;
        for edge in space.edge_cases().filter(|_| self.starts_with_smallest) {
            if batch.count < self.count / 2 && generator.any_objection(&edge)?.is_none() {
                add(&mut batch, &edge, solve(&mut reference, &edge)?)?;
            }
        }
        let draw = |(generator, reference): &mut (Generator, Reference), round| {
            let size = size_of_round(round, space.largest_size());
            let input = generator.draw(self.seed, round, size)?;
            Ok((solve(reference, &input)?, input))
        };
        let (mut repeats, mut variety) = (0, Variety::default());
        let rounds = u64::from(!self.starts_with_smallest)..;
        pool::run(machine.jobs, rounds, prepare, draw, |(answer, input)| {
            variety.note(&input)?;
            repeats = if add(&mut batch, &input, answer)? {
                0
            } else {
                repeats + 1
            };
            Ok(pool::stop_if(
                batch.count == self.count || repeats == MOST_REPEATS,
            ))
        })?;
        variety.warn_if_unseeded(space);
        let mut rest = space.spec.iter().flat_map(|it| it.enumerate());
        while let Some(input) = (batch.count < self.count).then(|| rest.next()).flatten() {
            let input = Content::from(input?);
            if generator.objection(&input)?.is_none() {
                add(&mut batch, &input, solve(&mut reference, &input)?)?;
            }
        }
        Ok(batch)
    }

    /// Why the batch has fewer tests than were asked for, if it has.
    pub fn shortfall(&self, batch: &TestBatch) -> Option<String> {
        let source = match self.space.spec {
            Some(_) => "the spec allows",
            None => "the generator gave",
        };
        let made = crate::units::counted(batch.count, "distinct input");
        (batch.count < self.count).then(|| format!("{source} only {made}, not {}", self.count))
    }
}

#[derive(Default)]
struct Digests(Mutex<HashSet<[u8; 32]>>);

impl Digests {
    fn digests(&self) -> MutexGuard<'_, HashSet<[u8; 32]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The smallest, then over and over from the largest down through the orders of magnitude.
fn size_of_round(round: u64, largest: u64) -> Size {
    const STEPS: u32 = 6;
    let bits = largest.max(1).ilog2() + 1;
    match round
        .checked_sub(1)
        .map(|it| (it % u64::from(STEPS + 2)) as u32)
    {
        None => Size::Smallest,
        Some(0 | 1) => Size::Largest,
        Some(step) => Size::UpTo((largest >> (bits * (step - 2) / STEPS)).max(3).min(largest)),
    }
}
