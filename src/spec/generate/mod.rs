//! Random valid inputs. Nearly every rule is met by construction; for the rest a value, then a
//! block, then the whole input is tried again.

mod arrays;
mod block_plan;
mod column;
mod draft;
mod edge_plan;
mod estimate;
mod figure;
mod random;
mod repeats;
mod sizes;
mod source;

use std::io::{self, Write};

use super::model::Spec;
use super::pattern::Recipe;
use super::walk::WalkStop;
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::rng::Rng;
use crate::units::{MB, show_size};
pub use random::Size;
use random::{MOST_WASTE, RandomValues, Scale};

const TRIES: u64 = 1000;
/// After this many tries, no input of the size asked for may exist, so others are tried.
const TRIES_AT_ONE_SIZE: u64 = 20;
/// A longer input is not kept from its rehearsal, but drawn again.
const MOST_REHEARSED: usize = 16 << 20;

const LARGEST_INSTANCE: u64 = 256 * MB;

/// A recipe at one size.
pub struct Instance {
    pub input: Vec<u8>,
    /// Its values and letters.
    pub size: u64,
}

/// The text of a walk that may yet get stuck. `None` once it is too long.
struct Rehearsal(Option<Vec<u8>>);

impl Write for Rehearsal {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Some(kept) if kept.len() + text.len() <= MOST_REHEARSED => kept.extend_from_slice(text),
            _ => self.0 = None,
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Spec {
    /// About the largest count or length that the spec allows; 1 if it has none.
    pub fn largest_size(&self) -> u64 {
        self.largest_size
    }

    /// The same spec, whose random inputs also try these values, their neighbours and their
    /// multiples: the constants in a program's source, say.
    pub fn with_hints(&self, hints: &[i128]) -> Spec {
        Self {
            hints: hints.into(),
            ..self.clone()
        }
    }

    /// The same spec, whose random inputs mostly have their values crowded together and few
    /// letters, and at times any other pattern.
    pub fn crowded(&self) -> Spec {
        Self {
            is_crowded: true,
            ..self.clone()
        }
    }

    /// `None` if no valid input comes of it.
    pub(super) fn follow(&self, recipe: &Recipe, power: f64, rng: Rng) -> Result<Option<Instance>> {
        let writer = Writer::holding(LARGEST_INSTANCE);
        let mut walk = RandomValues::walk(self, rng, Size::Largest, false, writer);
        let (random, largest_size) = (&mut walk.source, self.largest_size);
        random.recipe = recipe.clone();
        random.scale = Some(Scale {
            power,
            largest_size,
        });
        // Neither edges nor points are left to the generator's whim.
        (random.greedy, random.draws_figure) = (true, false);
        Ok(walk.try_run(LARGEST_INSTANCE)?.then(|| Instance {
            size: walk.source.writer.values,
            input: walk.source.writer.into_held(),
        }))
    }

    pub(super) fn check_size(&self, limit: u64) -> Result<()> {
        if self.least_bytes > limit {
            return Err(Error::usage(format!(
                "even the smallest input would be larger than {}; lower the sizes in the spec",
                show_size(limit)
            )));
        }
        Ok(())
    }

    /// Streams one valid input.
    pub fn generate(&self, rng: &mut Rng, size: Size, out: &mut dyn Write) -> Result<()> {
        self.generate_within(LARGEST_TEST, rng, size, out).map(drop)
    }

    /// Returns the work that went into tries that came to nothing.
    pub(super) fn generate_within(
        &self,
        limit: u64,
        rng: &mut Rng,
        size: Size,
        out: &mut dyn Write,
    ) -> Result<u64> {
        self.check_size(limit)?;
        let seed = rng.bits();
        let (mut tries, mut waste) = (0, 0);
        // Nothing that is sent can be taken back, so a walk that may get stuck is rehearsed.
        let mut rehearsing = self.has_dead_ends;
        loop {
            let mut rehearsal = Rehearsal(Some(Vec::new()));
            let writer = Writer::streaming(
                if rehearsing {
                    &mut rehearsal
                } else {
                    &mut *out
                },
                limit,
            );
            // Crowded values may well break a rule, so they get one try, whose work is not counted.
            let is_crowded = self.is_crowded && tries == 0;
            let (rng, size) = (Rng::new(seed, tries), self.relaxed(size, tries));
            let mut walk = RandomValues::walk(self, rng, size, is_crowded, writer);
            walk.source.waste = waste;
            let outcome = walk.run();
            let RandomValues {
                writer,
                waste: waste_so_far,
                ..
            } = walk.source;
            let reason = match outcome {
                Ok(()) => {
                    writer.finish()?;
                    // With no rehearsal, all has been sent and nothing was kept.
                    let Rehearsal(Some(kept)) = rehearsal else {
                        rehearsing = false;
                        continue;
                    };
                    out.write_all(&kept)?;
                    return Ok(waste_so_far);
                }
                Err(WalkStop::Stuck(reason)) => reason,
                Err(WalkStop::Failed(error)) => return Err(error),
            };
            tries += 1;
            if !is_crowded {
                waste = waste_so_far + walk.names.work + writer.length();
            }
            if tries == TRIES || waste > MOST_WASTE || !rehearsing {
                return Err(Error::usage(format!(
                    "the spec cannot be satisfied, or only rarely: in the last of {tries} tries, {reason}; \
                     loosen the spec or the ranges, or use a generator program"
                )));
            }
        }
    }

    fn relaxed(&self, size: Size, tries: u64) -> Size {
        let doublings = (tries / TRIES_AT_ONE_SIZE).min(20);
        match size {
            _ if doublings == 0 => size,
            Size::Smallest => Size::UpTo(1 << doublings),
            Size::UpTo(size) => Size::UpTo(size.max(1).saturating_mul(1 << doublings)),
            Size::Largest => Size::UpTo((self.largest_size >> (doublings - 1)).max(2)),
        }
    }
}
