//! The recipes that one spec allows, for a search that tries each small and then at full size.

use super::random::{RandomValues, Scale, Size};
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::fields::{Field, FieldShape};
use crate::spec::model::{Slot, Spec};
use crate::spec::pattern::{GraphShape, Level, Memory, Part, Pattern, Recipe, Trend};
use crate::spec::range::target_of;
use crate::spec::writer::Writer;
use crate::units::MB;

const LARGEST_INSTANCE: u64 = 256 * MB;

/// A recipe at one size.
pub struct Instance {
    pub input: Vec<u8>,
    /// Its values and letters.
    pub size: u64,
}

pub struct Recipes<'a> {
    spec: &'a Spec,
    fields: Vec<Field>,
    memory: Memory,
    seed: u64,
}

impl<'a> Recipes<'a> {
    /// Its patterns use the hints of `spec` too.
    pub fn new(spec: &'a Spec, seed: u64) -> Self {
        Self {
            spec,
            fields: spec.fields(),
            memory: Memory::new(&spec.hints),
            seed,
        }
    }

    /// Every size, and every value that comes once, at `level`; the rest is random.
    pub fn plain(&self, level: Level) -> Recipe {
        self.all(level, Pattern::Constant(level), Pattern::Uniform)
    }

    /// Every size at its most, and the values all highest, all lowest, rising or falling.
    pub fn extremes(&self) -> [Recipe; 4] {
        let [most, least] = &[Level::High(0), Level::Low(0)].map(Pattern::Constant);
        let [rising, falling] = &[Trend::Rising, Trend::Falling].map(Pattern::Trend);
        let patterns = [[most; 2], [least; 2], [most, rising], [most, falling]];
        patterns.map(|[once, many]| self.all(Level::High(0), once.clone(), many.clone()))
    }

    fn all(&self, level: Level, once: Pattern, many: Pattern) -> Recipe {
        let mut recipe = Recipe::default();
        for field @ &Field { slot, .. } in &self.fields {
            let many = Part::Values(many.clone());
            let parts = match field.shape {
                FieldShape::Repeat { graph: None } => continue,
                FieldShape::Repeat { .. } => vec![Part::Edges(GraphShape::RANDOM)],
                FieldShape::Word { .. } => vec![Part::Size(level), many],
                _ if self.spec.vars[slot].role.vertex => continue,
                _ if field.is_size => vec![Part::Size(level)],
                _ if comes_once(field) => vec![Part::Values(once.clone())],
                _ => vec![many],
            };
            recipe.0.extend(parts.into_iter().map(|part| (slot, part)));
        }
        recipe
    }

    /// The values and letters of a large input.
    pub fn full_size(&self) -> Result<u64> {
        let largest = self.instance(&self.plain(Level::High(0)), 1.0)?;
        Ok(largest.map_or(self.spec.largest_size(), |it| it.size))
    }

    pub fn any(&self, rng: &mut Rng) -> Recipe {
        let mut recipe = self.plain(Level::High(0));
        for (slot, part) in &mut recipe.0 {
            let field = self.field(*slot);
            match part {
                // Most of the dearest inputs are large.
                Part::Size(_) if rng.one_in(2) => {}
                // A graph's tree comes first, and light edges make it the way that a search goes.
                Part::Values(weights) if self.is_on_edges(field) && rng.one_in(2) => {
                    let rest = Pattern::any_simple(rng, field.values, &self.memory);
                    *weights = Pattern::Halves([Pattern::Constant(Level::Low(0)), rest].into());
                }
                _ => self.replace(rng, field, part),
            }
        }
        recipe
    }

    /// The same but for a part or a few.
    pub fn varied(&self, rng: &mut Rng, recipe: &Recipe) -> Recipe {
        let mut recipe = recipe.clone();
        for _ in 0..rng.pick(&[1, 1, 1, 2, 3]).min(3 * recipe.0.len()) {
            let index = rng.index(recipe.0.len());
            let field = self.field(recipe.0[index].0);
            match &mut recipe.0[index].1 {
                Part::Values(old) if !comes_once(field) && rng.one_in(2) => {
                    *old = old.combined(rng, field.values, &self.memory)
                }
                Part::Edges(old) if !rng.one_in(4) => *old = old.varied(rng),
                part => self.replace(rng, field, part),
            }
        }
        recipe
    }

    fn replace(&self, rng: &mut Rng, field: &Field, part: &mut Part) {
        use Level::{Half, High, Low, Root};
        let sizes = [Low(0), Low(0), Low(1), Root, Half, High(0), High(0)];
        match part {
            Part::Size(it) => *it = rng.pick(&sizes),
            Part::Values(it) if comes_once(field) => {
                *it = Pattern::Constant(Level::any(rng, &self.spec.hints))
            }
            Part::Values(it) => *it = Pattern::any(rng, field.values, &self.memory),
            Part::Edges(it) => *it = GraphShape::any(rng),
        }
    }

    /// Bounds on sizes are raised to `power`, so 1 is full size. `None` if the recipe
    /// leads to no valid input.
    pub fn instance(&self, recipe: &Recipe, power: f64) -> Result<Option<Instance>> {
        let rng = Rng::new(self.seed, 0);
        let writer = Writer::holding(LARGEST_INSTANCE);
        let mut walk = RandomValues::walk(self.spec, rng, Size::Largest, writer);
        let random = &mut walk.source;
        let largest = self.spec.largest_size as f64;
        random.recipe = recipe.clone();
        random.scale = Some(Scale { power, largest });
        // Neither edges nor points are left to the generator's whim.
        random.greedy = true;
        random.draws_figure = false;
        Ok(walk.try_run(LARGEST_INSTANCE)?.then_some(Instance {
            size: walk.source.writer.values,
            input: walk.source.writer.held,
        }))
    }

    /// Each name, and what the recipe makes of it.
    pub fn describe(&self, recipe: &Recipe) -> Vec<(String, String)> {
        let describe = |(slot, part): &(Slot, Part)| {
            let field = self.field(*slot);
            let is_word = matches!(field.shape, FieldShape::Word { .. });
            let is_tree = matches!(field.shape, FieldShape::Repeat { graph: Some(it) } if it.tree);
            Some(match part {
                Part::Size(_) if is_word && field.lengths.is_point() => return None,
                Part::Size(level) => (target_of(&field.name, is_word), level.to_string()),
                Part::Values(pattern) => (field.name.clone(), pattern.to_string()),
                Part::Edges(shape) => ("edges".to_owned(), shape.describe(is_tree)),
            })
        };
        recipe.0.iter().filter_map(describe).collect()
    }

    fn is_on_edges(&self, field: &Field) -> bool {
        let repeat = field.within.map(|slot| &self.field(slot).shape);
        matches!(repeat, Some(FieldShape::Repeat { graph: Some(_) }))
    }

    fn field(&self, slot: Slot) -> &Field {
        let field = self.fields.iter().find(|field| field.slot == slot);
        field.expect("a recipe is for the fields of its own spec")
    }
}

fn comes_once(field: &Field) -> bool {
    field.shape == FieldShape::Scalar && field.within.is_none()
}
