//! The recipes that one spec allows, for a search that tries each small and then at full size.

use super::expr::Slot;
use super::fields::{Field, FieldShape};
use super::generate::Instance;
use super::model::Spec;
use super::pattern::{GraphShape, Level, Memory, Part, Pattern, Recipe, Trend};
use crate::error::Result;
use crate::rng::Rng;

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
        let [most, least] = [Level::High(0), Level::Low(0)].map(Pattern::Constant);
        let [rising, falling] = [Trend::Rising, Trend::Falling].map(Pattern::Trend);
        let patterns = [
            [&most, &most],
            [&least, &least],
            [&most, &rising],
            [&most, &falling],
        ];
        patterns.map(|[once, many]| self.all(Level::High(0), once.clone(), many.clone()))
    }

    fn all(&self, level: Level, once: Pattern, many: Pattern) -> Recipe {
        let parts = |field: &Field| {
            let many = Part::Values(many.clone());
            let parts = match field.shape {
                FieldShape::Repeat { graph: None } => vec![],
                FieldShape::Repeat { .. } => vec![Part::Edges(GraphShape::RANDOM)],
                FieldShape::Word { .. } => vec![Part::Size(level), many],
                _ if self.spec.vars[field.slot].role.vertex => vec![],
                _ if field.is_size => vec![Part::Size(level)],
                _ if comes_once(field) => vec![Part::Values(once.clone())],
                _ => vec![many],
            };
            let slot = field.slot;
            parts.into_iter().map(move |part| (slot, part))
        };
        Recipe(self.fields.iter().flat_map(parts).collect())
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
        match part {
            Part::Size(it) => {
                *it = rng.pick(&[Low(0), Low(0), Low(1), Root, Half, High(0), High(0)])
            }
            Part::Values(it) if comes_once(field) => {
                *it = Pattern::Constant(Level::any(rng, &self.spec.hints))
            }
            Part::Values(it) => *it = Pattern::any(rng, field.values, &self.memory),
            Part::Edges(it) => *it = GraphShape::any(rng),
        }
    }

    /// Bounds on sizes are raised to the power `scale`, so 1 is full size. `None` if the recipe
    /// leads to no valid input.
    pub fn instance(&self, recipe: &Recipe, scale: f64) -> Result<Option<Instance>> {
        self.spec.follow(recipe, scale, Rng::new(self.seed, 0))
    }

    /// Each name, and what the recipe makes of it.
    pub fn describe(&self, recipe: &Recipe) -> Vec<(String, String)> {
        let describe = |(slot, part): &(Slot, Part)| {
            let field = self.field(*slot);
            let name = field.name.clone();
            Some(match (part, &field.shape) {
                (Part::Size(level), FieldShape::Word { .. }) => {
                    let length = (format!("len({name})"), level.to_string());
                    return (!field.lengths.is_point()).then_some(length);
                }
                (Part::Size(level), _) => (name, level.to_string()),
                (Part::Values(pattern), _) => (name, pattern.to_string()),
                (Part::Edges(shape), rules) => {
                    let is_tree =
                        matches!(rules, FieldShape::Repeat { graph: Some(it) } if it.tree);
                    ("edges".to_owned(), shape.describe(is_tree))
                }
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
