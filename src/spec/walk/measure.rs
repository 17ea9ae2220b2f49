//! What an expression can ask of an array or a word: `sum(a)`, `count(row, "S")` and the like.
//! Each measure is a name of its own, so the lookahead finds which values it may have before any
//! item is chosen. A `RunningMeasure` then keeps each item to what leaves one of those in reach.

use crate::spec::model::{Domain, Measure, Order, Position, Slot, Span, Var};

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

pub type Measures<'s> = Vec<RunningMeasure<'s>>;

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

    /// What is left of `domain` for the item at `position`, if the later ones lie in `items`.
    pub fn narrow(&self, domain: &Domain, position: Position, var: &Var, items: Span) -> Domain {
        let later = i128::from(position.later());
        let Span { lo, hi } = self.allowed;
        // What the rest of a sum or count must come to.
        let [least, most] = [lo, hi].map(|end| end.saturating_sub(self.so_far));
        let beside = |rest: i128, each: i128| rest.saturating_sub(each.saturating_mul(later));
        let rises = var.order == Some(Order::Ascending);
        let is_last_chance = |last: bool| last && !self.allowed.contains(self.so_far);
        domain.within(match (self.measure, self.index) {
            (Measure::Sum, _) if rises => {
                Span::new(beside(least, items.hi), most.div_euclid(later + 1))
            }
            (Measure::Sum, _) => Span::new(beside(least, items.hi), beside(most, items.lo)),
            (Measure::Min, _) if is_last_chance(later == 0 || rises) => self.allowed,
            (Measure::Max, _) if is_last_chance(later == 0) => self.allowed,
            (Measure::Count(counted), _) if most == 0 => return domain.without(counted),
            (Measure::Count(counted), _) if least > later => Span::point(counted[0]),
            (_, Some(index)) if index == position.index => self.allowed,
            (_, Some(index)) if index > position.index && rises => {
                let between = (index - position.index) * u64::from(var.is_distinct_list());
                Span::new(i128::MIN, hi.saturating_sub(between.into()))
            }
            _ => Span::ALL,
        })
    }
}
