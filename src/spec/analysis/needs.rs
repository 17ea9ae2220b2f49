//! The conditions that each step sets for the names before it.

use std::ops::Range;

use super::survey::Survey;
use crate::spec::domain::Domain;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{Budget, Need, Repeat, RowRule, Tuple, ValueKind, Var, inputs_of};
use crate::spec::span::Span;

impl Survey {
    /// There must be a value to choose, or enough different ones.
    pub fn need_room(&mut self, slot: Slot, var: &Var) {
        let complaint = format!("no value is left for `{}`", var.name);
        if var.lo != var.hi {
            self.need(
                var.lo.clone().at_most(var.hi.clone()),
                0..slot,
                complaint.clone(),
            );
        }
        for [lo, hi] in &var.holes {
            let covered = (lo.clone().at_most(var.lo.clone()))
                .apply(Op::And, var.hi.clone().at_most(hi.clone()));
            self.need(covered.negated(), 0..slot, complaint.clone());
        }
        // Where the bounds move with the index, no one item's range has to hold them all.
        if let Some(list) = var.list.as_ref().filter(|list| list.distinct)
            && list
                .position
                .is_none_or(|index| !var.lo.mentions(index) && !var.hi.mentions(index))
        {
            self.need(
                list.count.clone().at_most(self.choices(var)),
                0..slot,
                too_few(var),
            );
        }
    }

    pub fn need_tuples(&mut self, repeat: &Repeat, tuple: &Tuple) {
        let each = tuple
            .names
            .iter()
            .map(|&slot| self.choices(&self.vars[slot]));
        let values = |formula: &Expr| formula.span(&self.spans).members().try_into();
        let each = each
            .chain((tuple.formulas.iter()).map(|it| Expr::Number(values(it).unwrap_or(i128::MAX))));
        let all = each.fold(Expr::Number(1), |all, each| all.apply(Op::Multiply, each));
        let line = repeat.line;
        let complaint =
            format!("too few distinct values are left for the repeat on line {line} of the spec");
        self.need(repeat.count.clone().at_most(all), 0..repeat.slot, complaint);
    }

    /// An array with no value twice leaves only so many of the same range to a name that avoids it.
    pub fn need_room_beside(&mut self, slot: Slot, var: &Var, array: Slot) {
        let other = &self.vars[array];
        if let Some(taken) = other.list.as_ref().filter(|list| list.distinct)
            && (&other.lo, &other.hi) == (&var.lo, &var.hi)
        {
            let own = match &var.list {
                Some(list) if list.distinct => list.count.clone(),
                Some(list) => list.count.clone().apply(Op::Min, Expr::Number(1)),
                None => Expr::Number(1),
            };
            let width = var.width();
            let fits = own
                .apply(Op::Add, taken.count.clone())
                .at_most(width.apply(Op::Max, Expr::Number(0)));
            self.need(fits, 0..slot, too_few(var));
        }
    }

    pub fn need_room_for_rows(&mut self, repeat: &Repeat, slot: Slot) {
        let var = &self.vars[slot];
        if let (Some(list), Some(RowRule::Distinct)) = (&var.list, var.row_rule) {
            let items = repeat.count.clone().apply(Op::Multiply, list.count.clone());
            let fits = items.at_most(self.choices(var).apply(Op::Max, Expr::Number(0)));
            self.need(fits, 0..repeat.slot, too_few(var));
        }
    }

    /// The blocks must be able to come to the limit of the budget.
    pub fn need_funds(&mut self, repeat: &Repeat, budget: &Budget) {
        let times_count = |each: Expr| repeat.count.clone().apply(Op::Multiply, each);
        let mut highest = times_count(budget.cost.clone());
        let mut lowest = highest.clone();
        let name = repeat.constrained_cost(budget, &self.vars);
        if name.is_some_and(|slot| repeat.is_distinct(slot)) {
            // Numbers that differ lie at least 0, 1, 2 and so on from either bound.
            let steps =
                times_count(repeat.count.clone().plus(-1)).apply(Op::Divide, Expr::Number(2));
            highest = highest.apply(Op::Subtract, steps.clone());
            lowest = lowest.apply(Op::Add, steps);
        }
        let above = budget.least.clone().map(|least| least.at_most(highest));
        let below = budget.most.clone().map(|most| lowest.at_most(most));
        // Limits that an outer block hands down are not known before it.
        let first = budget.subtotal.map_or(0, |_| self.within);
        for condition in above.into_iter().chain(below) {
            self.need(condition, first..repeat.slot, budget.complaint.clone());
        }
    }

    /// At least as many as the values that `var` can take.
    fn choices(&self, var: &Var) -> Expr {
        if var.is_word() {
            let letters = Expr::Number(var.alphabet().len() as i128);
            return letters
                .apply(Op::Power, var.hi.clone())
                .apply(Op::Multiply, var.width());
        }
        let surely =
            |[lo, hi]: &[Expr; 2]| Span::new(lo.span(&self.spans).hi, hi.span(&self.spans).lo);
        let members = Domain::new(var.span, var.holes.iter().map(surely).collect())
            .ranks()
            .members();
        match members.try_into() {
            Ok(members) if !var.holes.is_empty() => {
                var.width().apply(Op::Min, Expr::Number(members))
            }
            _ => var.width(),
        }
    }

    /// Has the names in `heeded_by` keep `condition` possible.
    pub fn need(&mut self, condition: Expr, heeded_by: Range<Slot>, complaint: String) {
        let escapes = self.escapes.iter().rev();
        let condition = escapes
            .filter(|escape| escape.span(&self.spans).hi == 1)
            .fold(condition, |rest, escape| escape.clone().apply(Op::Or, rest));
        // A forecast only asks whether some position will do, but the last one must too.
        for position in self.positions.clone() {
            if condition.mentions(position) {
                let at_last = condition.replacing(position, &self.vars[position].hi);
                let earlier = heeded_by.start..heeded_by.end.min(position);
                self.heed(at_last, earlier, complaint.clone());
            }
        }
        self.heed(condition, heeded_by, complaint);
    }

    fn heed(&mut self, condition: Expr, heeded_by: Range<Slot>, complaint: String) {
        if condition.span(&self.spans).lo == 1 {
            return;
        }
        self.has_dead_ends = true;
        let index = self.needs.len();
        for slot in self.add(condition, complaint) {
            if heeded_by.contains(&slot) {
                self.vars[slot].role.needs.push(index);
            }
        }
    }

    /// Has a generator try to keep `amount` within the hidden name `limit`.
    pub fn wish(&mut self, amount: Expr, limit: Slot, heeded_by: Range<Slot>) {
        let index = self.needs.len();
        for slot in self.add(amount.at_most(Expr::Name(limit)), String::new()) {
            if heeded_by.contains(&slot) {
                self.vars[slot].role.wishes.push(index);
            }
        }
    }

    /// Returns the names that could heed the condition. An array or a position cannot: it stands
    /// for many values at once.
    fn add(&mut self, condition: Expr, complaint: String) -> Vec<Slot> {
        let mut inputs = inputs_of(&condition, &self.vars);
        inputs.retain(|&slot| self.vars[slot].kind != ValueKind::Hidden);
        let bounds = |&slot: &Slot| self.vars[slot].lo.terms() + self.vars[slot].hi.terms();
        let terms = condition.terms() + inputs.iter().map(bounds).sum::<u64>();
        self.needs.push(Need {
            effort: terms.div_ceil(4),
            condition,
            inputs: inputs.clone(),
            complaint,
        });
        inputs.retain(|&slot| {
            self.vars[slot].list.is_none() && self.vars[slot].kind != ValueKind::Position
        });
        inputs
    }
}

fn too_few(var: &Var) -> String {
    format!("too few distinct values are left for `{}`", var.name)
}
