//! An input with its size left open: a choice for each name of the spec.

use super::graph::GraphShape;
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::{Design, Field, FieldShape, Position, Slot, Span, Spec};
use crate::stress::hunt::constants::Constants;
use crate::stress::hunt::sequence::{Level, Sequence};
use crate::units::MB;

const LARGEST_INPUT: u64 = 256 * MB;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern(Vec<(Slot, FieldPattern)>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum FieldPattern {
    /// A count, or the length of a word.
    Size(Level),
    /// A value that comes once.
    Value(Level),
    Values(Sequence),
    Edges(GraphShape),
}

/// The patterns that one spec allows.
pub struct PatternSpace<'a> {
    spec: &'a Spec,
    fields: Vec<Field>,
    constants: Constants,
    seed: u64,
}

/// A pattern at one size.
pub struct Instance {
    pub input: Vec<u8>,
    /// Its values and letters.
    pub size: u64,
}

impl<'a> PatternSpace<'a> {
    pub fn new(spec: &'a Spec, constants: Constants, seed: u64) -> Self {
        Self {
            spec,
            fields: spec.fields(),
            constants,
            seed,
        }
    }

    /// Every size at `level`, and the rest left to chance.
    pub fn plain(&self, level: Level) -> Pattern {
        let ends = self.fields.iter().filter_map(|field| match field.shape {
            FieldShape::Repeat { graph } => Some(graph?.ends),
            _ => None,
        });
        let ends: Vec<Slot> = ends.flatten().collect();
        let choices = |field: &Field| {
            let random = FieldPattern::Values(Sequence::Random);
            let choices = match field.shape {
                FieldShape::Repeat { graph: None } => vec![],
                FieldShape::Repeat { .. } => vec![FieldPattern::Edges(GraphShape::RANDOM)],
                FieldShape::Word { .. } => vec![FieldPattern::Size(level), random],
                FieldShape::Scalar if ends.contains(&field.slot) => vec![],
                FieldShape::Scalar if field.is_size && field.is_number => {
                    vec![FieldPattern::Size(level)]
                }
                FieldShape::Scalar if field.within.is_none() => vec![FieldPattern::Value(level)],
                _ => vec![random],
            };
            let slot = field.slot;
            choices.into_iter().map(move |choice| (slot, choice))
        };
        Pattern(self.fields.iter().flat_map(choices).collect())
    }

    /// The values and letters of a large input.
    pub fn full_size(&self) -> Result<u64> {
        let largest = self.instance(&self.plain(Level::High(0)), 1.0)?;
        Ok(largest.map_or(self.spec.largest_size(), |it| it.size))
    }

    pub fn any(&self, rng: &mut Rng) -> Pattern {
        let mut pattern = self.plain(Level::High(0));
        for (slot, choice) in &mut pattern.0 {
            match choice {
                // Most of the dearest inputs are large.
                FieldPattern::Size(_) if rng.one_in(2) => {}
                // A graph's tree comes first, and light edges make it the way that a search goes.
                FieldPattern::Values(weights) if self.is_on_edges(*slot) && rng.one_in(2) => {
                    *weights = Sequence::any_after_least(rng, &self.constants);
                }
                _ => self.replace(rng, choice),
            }
        }
        pattern
    }

    pub fn varied(&self, rng: &mut Rng, pattern: &Pattern) -> Pattern {
        let mut pattern = pattern.clone();
        for _ in 0..rng.pick(&[1, 1, 1, 2, 3]) {
            let index = rng.index(pattern.0.len());
            match pattern.0.get_mut(index) {
                Some((_, FieldPattern::Values(old))) if rng.one_in(2) => {
                    *old = old.combined(rng, &self.constants)
                }
                Some((_, FieldPattern::Edges(old))) if !rng.one_in(4) => *old = old.varied(rng),
                Some((_, choice)) => self.replace(rng, choice),
                None => {}
            }
        }
        pattern
    }

    fn replace(&self, rng: &mut Rng, choice: &mut FieldPattern) {
        use Level::{Half, High, Low, Root};
        match choice {
            FieldPattern::Size(it) => {
                *it = rng.pick(&[Low(0), Low(0), Low(1), Root, Half, High(0), High(0)])
            }
            FieldPattern::Value(it) => *it = Level::any(rng, &self.constants),
            FieldPattern::Values(it) => *it = Sequence::any(rng, &self.constants),
            FieldPattern::Edges(it) => *it = GraphShape::any(rng),
        }
    }

    /// Bounds on sizes are raised to the power `scale`, so 1 is full size. `None` if the pattern
    /// leads to no valid input.
    pub fn instance(&self, pattern: &Pattern, scale: f64) -> Result<Option<Instance>> {
        let mut scaled = Scaled {
            patterns: self,
            pattern,
            scale,
            rng: Rng::new(self.seed, 0),
            size: 0,
        };
        let input = self.spec.compose(&mut scaled, LARGEST_INPUT)?;
        Ok(input.map(|input| Instance {
            input,
            size: scaled.size,
        }))
    }

    /// Each name, and what the pattern makes of it.
    pub fn describe(&self, pattern: &Pattern) -> Vec<(String, String)> {
        let describe = |(slot, choice): &(Slot, FieldPattern)| {
            let field = self.field(*slot)?;
            let name = field.name.clone();
            Some(match (choice, &field.shape) {
                (FieldPattern::Size(_), FieldShape::Word { .. }) if field.lengths.is_point() => {
                    return None;
                }
                (FieldPattern::Size(level), FieldShape::Word { .. }) => {
                    (format!("len({name})"), level.to_string())
                }
                (FieldPattern::Size(level) | FieldPattern::Value(level), _) => {
                    (name, level.to_string())
                }
                (FieldPattern::Values(sequence), _) => (name, sequence.to_string()),
                (FieldPattern::Edges(shape), judge) => {
                    let is_tree =
                        matches!(judge, FieldShape::Repeat { graph: Some(it) } if it.tree);
                    ("edges".to_owned(), shape.describe(is_tree))
                }
            })
        };
        pattern.0.iter().filter_map(describe).collect()
    }

    fn is_on_edges(&self, slot: Slot) -> bool {
        let repeat = self.field(slot).and_then(|it| self.field(it.within?));
        repeat.is_some_and(|it| matches!(it.shape, FieldShape::Repeat { graph: Some(_) }))
    }

    fn field(&self, slot: Slot) -> Option<&Field> {
        self.fields.iter().find(|field| field.slot == slot)
    }
}

struct Scaled<'a> {
    patterns: &'a PatternSpace<'a>,
    pattern: &'a Pattern,
    scale: f64,
    rng: Rng,
    size: u64,
}

impl<'a> Scaled<'a> {
    fn choices(&self, slot: Slot) -> impl DoubleEndedIterator<Item = &'a FieldPattern> + use<'a> {
        let own = self.pattern.0.iter().filter(move |it| it.0 == slot);
        own.map(|(_, choice)| choice)
    }

    /// Bounds near the largest keep their ratio to it, as between edges and vertices.
    fn shrunk(&self, bound: i128) -> i128 {
        let (size, largest) = (bound as f64, self.patterns.spec.largest_size() as f64);
        let yardstick = if (0.125..=8.0).contains(&(size / largest)) {
            largest
        } else {
            size
        };
        match bound > 1 && self.scale < 1.0 {
            true => (size * yardstick.powf(self.scale - 1.0)).ceil() as i128,
            false => bound,
        }
    }
}

impl Design for Scaled<'_> {
    fn value(&mut self, slot: Slot, span: Span, ample: i128, at: Position) -> i128 {
        self.size += 1;
        match (self.choices(slot).next(), self.patterns.field(slot)) {
            (Some(FieldPattern::Size(level)), Some(field)) => {
                let is_word = matches!(field.shape, FieldShape::Word { .. });
                let bound = if is_word { field.lengths } else { field.values }.hi;
                level.within(
                    Span::new(span.lo, span.nearest(ample.min(self.shrunk(bound)))),
                    1,
                )
            }
            (Some(FieldPattern::Value(level)), _) => level.within(span, 1),
            (Some(FieldPattern::Values(sequence)), _) => {
                sequence.value(span, at.index, at.count, self.patterns.seed ^ slot as u64)
            }
            _ => span.lo,
        }
    }

    fn items(&mut self, slot: Slot, span: Span, count: u64, _: Position) -> Vec<i128> {
        self.size += count;
        match self.choices(slot).next_back() {
            Some(FieldPattern::Values(sequence)) => sequence.values(span, count, self.rng.bits()),
            _ => Vec::new(),
        }
    }

    fn edges(&mut self, repeat: Slot, vertices: u64, count: u64) -> Vec<[u64; 2]> {
        self.size += 2 * count;
        let judge = self.patterns.field(repeat).map(|field| &field.shape);
        match (self.choices(repeat).next(), judge) {
            (Some(FieldPattern::Edges(shape)), Some(FieldShape::Repeat { graph: Some(judge) })) => {
                shape.edges(&mut self.rng, vertices, count, judge.simple)
            }
            _ => Vec::new(),
        }
    }

    fn allowance(&mut self, limit: i128) -> i128 {
        self.shrunk(limit)
    }
}
