//! What the generator knows as it draws one input.

use super::figure::Figure;
use crate::rng::Rng;
use crate::spec::model::{Position, SIZE, Slot, Span, Spec, Var};
use crate::spec::pattern::{Memory, Pattern, Recipe, Sampled, Sampler};
use crate::spec::walk::Walk;
use crate::spec::writer::Writer;

/// The work that may go into tries that come to nothing: about a second.
pub const MOST_WASTE: u64 = 40_000_000;

/// How large an input to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Smallest,
    /// Counts and lengths stay at or under about this, where their bounds allow. Plain values
    /// still use their whole range.
    UpTo(u64),
    /// Counts and lengths are at their upper bounds, and budgets are spent in full.
    Largest,
}

/// Raises the bounds on sizes to a power, so that one recipe can be tried small and at full size.
#[derive(Clone, Copy)]
pub struct Scale {
    pub power: f64,
    /// Of all sizes.
    pub largest: f64,
}

impl Scale {
    /// Bounds near the largest keep their ratio to it, as between edges and vertices.
    pub fn of(self, bound: i128) -> i128 {
        let size = bound as f64;
        let is_near = (0.125..=8.0).contains(&(size / self.largest));
        let yardstick = if is_near { self.largest } else { size };
        match bound > 1 && self.power < 1.0 {
            true => (size * yardstick.powf(self.power - 1.0)).ceil() as i128,
            false => bound,
        }
    }
}

pub struct RandomValues<'o> {
    pub writer: Writer<'o>,
    /// The work that has gone into tries that came to nothing.
    pub waste: u64,
    pub rng: Rng,
    pub size: Size,
    pub memory: Memory,
    pub recipe: Recipe,
    /// For a recipe that gives the sizes too.
    pub scale: Option<Scale>,
    /// By slot.
    pub samplers: Vec<Option<Sampler>>,
    /// By slot, the values that a repeat's plan has for the current block.
    pub aims: Vec<Option<i128>>,
    /// Of the current block.
    pub position: Position,
    /// How often the current block has been stuck.
    pub block_tries: u32,
    /// The first blocks take what they can of a budget.
    pub greedy: bool,
    pub figure: Option<Figure>,
    pub draws_figure: bool,
    /// The plan for the list that is going item by item.
    pub items: Vec<i128>,
    /// How often the current value has been refused.
    pub value_tries: u32,
}

pub type Drawer<'s, 'o> = Walk<'s, RandomValues<'o>>;

impl<'o> RandomValues<'o> {
    pub fn walk<'s>(spec: &'s Spec, mut rng: Rng, size: Size, out: Writer<'o>) -> Walk<'s, Self> {
        let is_coordinate = |var: &Var| var.role.axis.is_some() && !var.role.sized;
        let random = Self {
            writer: out,
            waste: 0,
            greedy: rng.one_in(3),
            draws_figure: spec.vars.iter().any(is_coordinate) && rng.one_in(8),
            rng,
            size,
            memory: Memory::new(&spec.hints),
            recipe: Recipe::default(),
            scale: None,
            samplers: vec![None; spec.vars.len()],
            aims: vec![None; spec.vars.len()],
            position: Position { index: 0, count: 1 },
            block_tries: 0,
            figure: None,
            items: Vec::new(),
            value_tries: 0,
        };
        let mut walk = Walk::new(spec, random);
        if let Size::UpTo(size) = size {
            walk.names.values[SIZE] = Span::point(size.into());
        }
        walk
    }

    /// Takes the name's sampler, to be put back after use. An array often gets a new one.
    pub fn take_sampler(&mut self, slot: Slot, span: Span, kind: Sampled, count: u64) -> Sampler {
        let kept = self.samplers[slot].take();
        let kept = kept.filter(|_| kind != Sampled::Items || self.rng.one_in(2));
        kept.unwrap_or_else(|| {
            let given = self.recipe.pattern(slot).cloned();
            let usual = || Pattern::usual(&mut self.rng, span, kind, count, &self.memory);
            Sampler::new(given.unwrap_or_else(usual), &mut self.rng)
        })
    }
}
