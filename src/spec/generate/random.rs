//! What the generator knows as it draws one input, and how large it makes it: its counts and
//! lengths, and each block's part of a `sum` clause.

use super::figure::Figure;
use crate::error::{Error, Result};
use crate::rng::Rng;
use crate::spec::model::{Position, SIZE, Slot, Span, Spec, Var};
use crate::spec::pattern::{
    Memory, NumberFamily, Part, Pattern, Recipe, Sampled, Sampler, WIDE, magnitude, uniform, up_to,
};
use crate::spec::walk::{Balance, Request, Walk};
use crate::spec::word::{Grammar, finite};
use crate::spec::writer::Writer;
use crate::units::show_count;

/// The work that may go into tries that come to nothing: about a second.
pub const MOST_WASTE: u64 = 40_000_000;

/// A pattern whose words are no longer than this is more a choice than a size.
const SHORT_PATTERN: i128 = 20;
/// Distinct values and edges are held in memory, to be shuffled.
const MOST_HELD: u64 = 20_000_000;
/// A list or repeat that has written this much shows how large it will be.
const SAMPLE: u64 = 2 << 20;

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
    fn of(self, bound: i128) -> i128 {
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
    /// Of the current block, and how often it has been stuck.
    pub position: Position,
    pub block_tries: u32,
    /// The first blocks take what they can of a budget.
    pub greedy: bool,
    pub figure: Option<Figure>,
    pub draws_figure: bool,
    /// The plan for the list that is going item by item.
    pub items: Vec<i128>,
    /// Of the current value.
    pub tries: u32,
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
            tries: 0,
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

    pub fn size_value(&mut self, request: &Request) -> i128 {
        let rng = &mut self.rng;
        let span = Span::new(request.span().lo, request.span().nearest(request.size_cap));
        if let Some(scale) = self.scale
            && let Some(Part::Size(level)) = self.recipe.parts(request.slot).next()
        {
            let most = span.nearest(scale.of(finite(request.var.span).hi));
            return level.within(Span::new(span.lo, most), 1);
        }
        let is_short_pattern = matches!(request.var.grammar, Some(Grammar::Pattern(_)))
            && request.span().hi <= SHORT_PATTERN;
        match (self.size, request.var.role.enough) {
            (Size::Smallest, _) => span.lo,
            _ if is_short_pattern && self.position.count > 1 && rng.one_in(2) => {
                uniform(rng, request.span())
            }
            _ if span.is_point() => span.lo,
            (Size::Largest, None) => span.hi,
            (Size::Largest, Some(enough)) => {
                let span = Span::new(span.nearest(enough), span.hi);
                let between = span.at(magnitude(rng, span.width()));
                rng.pick(&[span.lo, span.hi, between])
            }
            (Size::UpTo(_), _) if span.width() >= WIDE && rng.one_in(6) => {
                use NumberFamily::{Constants, Powers, Primes, Squares};
                let family = rng.pick(&[Squares, Powers, Primes, Constants]);
                family.draw(rng, span, &self.memory)
            }
            (Size::UpTo(_), _) => match rng.below(8) {
                0..=2 => span.hi,
                3..=5 => uniform(rng, span),
                _ => span.at(magnitude(rng, span.width())),
            },
        }
    }

    /// Gives what the block may spend, and what it would like to.
    ///
    /// A size is given a share to aim for. Any other cost is held to its share on the first try,
    /// or the first blocks would take all: the start of a maze would always be in its first row.
    /// A cost that a plan has settled needs no share.
    pub fn spend(&mut self, balance: &Balance, later: u64) -> (Span, i128) {
        let allowed = balance.allowed(later);
        let blocks = i128::from(later) + 1;
        let unbounded = (allowed, allowed.hi);
        if balance.name.is_some_and(|slot| self.aims[slot].is_some()) {
            return unbounded;
        }
        if let Some(scale) = self.scale {
            let even = |limit| scale.of(limit) / i128::from(self.position.count);
            let share = balance.most.map_or(i128::MAX, even);
            return (allowed, share.min(allowed.hi));
        }
        let cost = balance.cost;
        let rng = &mut self.rng;
        let limit = balance.most.or(balance.least).unwrap_or(0);
        let left = limit.saturating_sub(balance.spent);
        let possible = allowed.meet(cost);
        if balance.least.is_none() && self.greedy {
            return unbounded;
        } else if balance.least.is_none() && balance.is_size {
            let even = allowed.hi.min(left.saturating_add(blocks - 1) / blocks);
            let shares = Span::new(even, even.saturating_mul(2).clamp(even, allowed.hi));
            return (allowed, uniform(rng, shares));
        } else if self.block_tries > 0 || possible.is_empty() {
            return unbounded;
        }
        let spare = left.saturating_sub(cost.lo.saturating_mul(blocks));
        let mut spare = spare.max(0) as u128;
        let blocks = blocks as u128;
        if spare >= blocks {
            spare = up_to(rng, 2 * spare);
        }
        // Rounded up as often as the fraction says.
        let extra = spare / blocks + u128::from(up_to(rng, blocks - 1) < spare % blocks);
        let share = possible.nearest(cost.at(extra));
        match (balance.least, balance.most) {
            (Some(_), Some(_)) => (Span::point(share), share),
            (Some(_), None) => (Span::new(share, allowed.hi), allowed.hi),
            (None, _) => (Span::new(allowed.lo, share), share),
        }
    }
}

/// Refuses early an input that would be too large, going by the size of its first parts.
pub struct SizeEstimate {
    start: u64,
    looked: u64,
}

impl SizeEstimate {
    pub fn new(writer: &Writer) -> Self {
        let start = writer.length();
        let looked = writer.length();
        Self { start, looked }
    }

    /// Comes after the part at `position`.
    pub fn check(&mut self, writer: &Writer, position: Position) -> Result<()> {
        if writer.length() < self.looked + SAMPLE {
            return Ok(());
        }
        self.looked = writer.length();
        let done = u128::from(position.index) + 1;
        let to_come = u128::from(self.looked - self.start) * u128::from(position.later()) / done;
        // A few parts may be unlike the rest; many are not.
        let surely = to_come / 4 * if done < 100 { 1 } else { 3 };
        writer.expect(surely.try_into().unwrap_or(u64::MAX))
    }
}

pub fn check_held(count: u64) -> Result<()> {
    if count > MOST_HELD {
        return Err(Error::usage(format!(
            "at most {} distinct values or edges can be generated; \
             lower the sizes in the spec, or use --range",
            show_count(MOST_HELD)
        )));
    }
    Ok(())
}
