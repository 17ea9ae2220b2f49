//! An input with its size left open: a pattern for some or all of a spec's names. The generator
//! follows it as far as the rules allow, and chooses whatever it leaves out.

use super::chance::Level;
use super::graphs::GraphShape;
use super::special::Memory;
use super::values::{Crowd, Pattern};
use crate::rng::Rng;
use crate::spec::fields::{Field, FieldShape};
use crate::spec::model::Slot;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Recipe(pub(in crate::spec) Vec<(Slot, Part)>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Part {
    /// A count, or the length of a word.
    Size(Level),
    Values(Pattern),
    /// For the slot of a repeat.
    Edges(GraphShape),
}

impl Recipe {
    /// Crowds most values, and the letters of words, and gives a few names any pattern.
    pub(in crate::spec) fn crowded(fields: &[Field], rng: &mut Rng, memory: &Memory) -> Self {
        let shared = Crowd::any(rng);
        let letters = Crowd::NearZero(rng.pick(&[0, 1, 1, 1, 2]));
        // A vertex or a position must stay free to be any of 1..n.
        let mut tied = Vec::new();
        let part = |field: &Field| {
            let span = field.values;
            let pattern = match (&field.shape, rng.below(8)) {
                (FieldShape::Repeat { graph: Some(_) }, 0 | 1) => {
                    return Some((field.slot, Part::Edges(GraphShape::any(rng))));
                }
                (FieldShape::Word { .. }, 0) => Pattern::any(rng, span, memory),
                (FieldShape::Word { .. }, _) if span.width() > 3 => {
                    Pattern::crowded(letters, rng, span)
                }
                _ if field.is_size || field.bounded_by.iter().any(|it| tied.contains(it)) => {
                    tied.push(field.slot);
                    return None;
                }
                (_, draw) if draw == 1 || !field.is_number || span.width() <= 10 => return None,
                (_, 0) => Pattern::any(rng, span, memory),
                (_, 2..=4) => Pattern::crowded(shared, rng, span),
                _ => Pattern::crowded(Crowd::any(rng), rng, span),
            };
            Some((field.slot, Part::Values(pattern)))
        };
        Self(fields.iter().filter_map(part).collect())
    }

    /// A word has its `Size`, and then its `Values`.
    pub(in crate::spec) fn parts(&self, slot: Slot) -> impl Iterator<Item = &Part> {
        let own = self.0.iter().filter(move |it| it.0 == slot);
        own.map(|(_, part)| part)
    }

    pub(in crate::spec) fn pattern(&self, slot: Slot) -> Option<&Pattern> {
        match self.parts(slot).last()? {
            Part::Values(pattern) => Some(pattern),
            _ => None,
        }
    }
}
