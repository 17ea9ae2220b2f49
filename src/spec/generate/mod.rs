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
mod tries;

use super::model::{Drawing, Spec};
use super::pattern::Recipe;
use super::writer::Writer;
use crate::error::Result;
use crate::rng::Rng;
use crate::units::MB;
pub use random::Size;
use random::{RandomValues, Scale};

const LARGEST_INSTANCE: u64 = 256 * MB;

/// A recipe at one size.
pub struct Instance {
    pub input: Vec<u8>,
    /// Its values and letters.
    pub size: u64,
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
            drawing: Drawing::Crowded,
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
}
