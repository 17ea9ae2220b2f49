//! Finds the names that decide how large an input is. A generator lets those grow with the round,
//! and the shrinker lowers them together with what they count.

use super::survey::Survey;
use crate::spec::expr::{Expr, Slot};
use crate::spec::model::{Budget, Repeat, SIZE, ValueKind};

/// A name that only bounds other values, as `n` does vertices, is taken for a number of things
/// (and so for a size) if it stays under this.
const MOST_THINGS: i128 = 1_000_000;

impl Survey {
    pub fn budget(&mut self, repeat: &Repeat, budget: &Budget) {
        budget
            .least
            .iter()
            .chain(&budget.most)
            .for_each(|limit| self.mark_used(limit));
        self.need_funds(repeat, budget);
        // The names of an inner repeat are given shares of their own.
        let inner = budget
            .cost
            .names()
            .into_iter()
            .find_map(|slot| match self.vars[slot].kind {
                ValueKind::Subtotal(inner) => Some(inner),
                _ => None,
            });
        self.wish(
            budget.cost.clone(),
            budget.share,
            repeat.slot..inner.unwrap_or(Slot::MAX),
        );
        let Some(limit) = &budget.most else { return };
        let (cost, limit) = (budget.cost.span(&self.spans), limit.span(&self.spans));
        if cost.lo >= 0 {
            self.spans[budget.room].hi = limit.hi;
        }
        let mut spenders = budget.cost.names();
        spenders.retain(|&slot| slot > repeat.slot && !self.vars[slot].is_derived());
        if budget.least.is_some() || spenders.is_empty() && inner.is_none() {
            return;
        }
        // A few blocks at their largest spend the budget as well as many small ones do.
        if let Expr::Name(count) = repeat.count {
            let blocks = limit.hi.saturating_sub(1) / cost.hi.max(1);
            let enough = &mut self.vars[count].role.enough;
            *enough = (*enough).max(Some(blocks + 1));
        }
        for &slot in &spenders {
            self.mark_number_of_things(slot);
            if spenders.iter().any(|&other| other > slot) {
                let later_most = cost.hi / self.spans[slot].hi.max(1);
                self.vars[slot].role.enough = Some(limit.hi / later_most.max(1));
            }
        }
    }

    pub fn count(&mut self, count: &Expr, line: u64) {
        self.mark_used(count);
        for slot in count.names() {
            self.vars[slot].role.sized = true;
        }
        if matches!(count, Expr::Apply(..)) {
            self.wish(count.clone(), SIZE, 0..Slot::MAX);
        }
        let complaint = format!("the count on line {line} of the spec is negative");
        self.need(
            Expr::Number(0).at_most(count.clone()),
            0..Slot::MAX,
            complaint,
        );
        self.counts.push(count.clone());
    }

    pub fn mark_number_of_things(&mut self, slot: Slot) {
        let (span, var) = (self.spans[slot], &mut self.vars[slot]);
        let is_single =
            var.list.is_none() && !matches!(var.kind, ValueKind::Measure(_) | ValueKind::Choice(_));
        var.role.sized |= is_single && span.lo >= 0 && span.hi <= MOST_THINGS;
    }

    /// The bounds of a size are sizes too.
    pub fn spread_sizes(&mut self) {
        for slot in (0..self.vars.len()).rev() {
            if self.vars[slot].role.sized {
                for floor in self.vars[slot].lo.names() {
                    self.vars[floor].role.sized = true;
                }
                for ceiling in self.vars[slot].hi.names() {
                    self.mark_number_of_things(ceiling);
                }
            }
        }
    }
}
