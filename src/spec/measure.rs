//! What an expression can ask of an array or a word: `sum(a)`, `count(row, "S")` and the like.
//! Each measure is a name of its own, so the lookahead finds which values it may have before any
//! item is chosen. A `RunningMeasure` then keeps each item to what leaves one of those in reach.

use super::domain::Domain;
use super::expr::Slot;
use super::model::{Measure, Var};
use super::order::Order;
use super::span::Span;

/// One measure of an array or word that is under way.
pub struct RunningMeasure<'s> {
    pub slot: Slot,
    pub measure: &'s Measure,
    /// Where it must end up.
    pub allowed: Span,
    /// For `Measure::Item`, its index.
    pub index: Option<u64>,
    pub so_far: i128,
}

/// Which of how many values is meant.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub index: u64,
    pub count: u64,
}

impl Position {
    pub fn later(self) -> u64 {
        self.count - self.index - 1
    }
}

impl Measure {
    /// What it is for no items, each of which would lie in `items`.
    pub fn of_nothing(&self, items: Span) -> i128 {
        match self {
            Self::Sum | Self::Count(_) => 0,
            Self::Min => items.hi,
            Self::Max | Self::Item(_) => items.lo,
        }
    }
}

impl RunningMeasure<'_> {
    /// `None` if a sum passes 128 bits.
    pub fn add(&mut self, index: u64, item: i128) -> Option<()> {
        self.so_far = match self.measure {
            Measure::Sum => self.so_far.checked_add(item)?,
            Measure::Min => self.so_far.min(item),
            Measure::Max => self.so_far.max(item),
            Measure::Count(counted) => self.so_far + i128::from(counted.contains(&item)),
            Measure::Item(_) if self.index == Some(index) => item,
            Measure::Item(_) => self.so_far,
        };
        Some(())
    }

    /// What the rest of a sum or count must come to.
    pub fn left(&self) -> Span {
        let Span { lo, hi } = self.allowed;
        Span::new(
            lo.saturating_sub(self.so_far),
            hi.saturating_sub(self.so_far),
        )
    }

    /// What is left of `domain` for the item at `position`, if the later ones lie in `items`.
    pub fn narrow(&self, domain: &Domain, position: Position, var: &Var, items: Span) -> Domain {
        let (later, left) = (i128::from(position.later()), self.left());
        let rises = var.order == Some(Order::Ascending);
        let is_last_chance = |last: bool| last && !self.allowed.contains(self.so_far);
        domain.within(match (self.measure, self.index) {
            (Measure::Sum, _) => Span::new(
                left.lo.saturating_sub(items.hi.saturating_mul(later)),
                match rises {
                    true => left.hi.div_euclid(later + 1),
                    false => left.hi.saturating_sub(items.lo.saturating_mul(later)),
                },
            ),
            (Measure::Min, _) if is_last_chance(later == 0 || rises) => self.allowed,
            (Measure::Max, _) if is_last_chance(later == 0) => self.allowed,
            (Measure::Count(counted), _) if left.hi == 0 => return domain.without(counted),
            (Measure::Count(counted), _) if left.lo > later => Span::point(counted[0]),
            (_, Some(index)) if index == position.index => self.allowed,
            (_, Some(index)) if index > position.index && rises => {
                let between =
                    i128::from(index - position.index) * i128::from(var.is_distinct_list());
                Span::new(i128::MIN, self.allowed.hi.saturating_sub(between))
            }
            _ => Span::ALL,
        })
    }
}
