//! The conditions that each step sets for the names before it.

use std::ops::Range;

use super::survey::Survey;
use crate::spec::model::{
    Budget, Expr, Need, Op, Repeat, RowRule, Slot, ValueKind, Var, inputs_of,
};

impl Survey {
    /// There must be a value to choose, or enough different ones.
    pub fn need_room(&mut self, slot: Slot, var: &Var) {
        let complaint = format!("no value is left for `{}`", var.name);
        if var.lo != var.hi {
            self.need(var.lo.at_most(&var.hi), 0..slot, &complaint);
        }
        for [lo, hi] in &var.holes {
            let covered = lo.at_most(&var.lo).apply(Op::And, var.hi.at_most(hi));
            self.need(covered.negated(), 0..slot, &complaint);
        }
        // Where the bounds move with the index, no one item's range has to hold them all.
        let moves = |index| var.lo.mentions(index) || var.hi.mentions(index);
        let has_one_range = !var.position().is_some_and(moves);
        if let Some(list) = var.list.as_ref().filter(|it| it.distinct && has_one_range) {
            let fits = list.count.at_most(self.choices(var));
            self.need(fits, 0..slot, &too_few(var));
        }
    }

    pub fn need_tuples(&mut self, repeat: &Repeat) {
        let line = repeat.line;
        let complaint =
            format!("too few distinct values are left for the repeat on line {line} of the spec");
        for tuple in &repeat.tuples {
            let mut all = Expr::Number(1);
            for &slot in &tuple.names {
                all = all.times(self.choices(&self.vars[slot]));
            }
            for formula in &tuple.formulas {
                let values = formula.span(&self.spans).members();
                all = all.times(i128::try_from(values).unwrap_or(i128::MAX));
            }
            self.need(repeat.count.at_most(all), 0..repeat.slot, &complaint);
        }
    }

    /// An array with no value twice leaves only so many of the same range to a name that avoids it.
    pub fn need_room_beside(&mut self, slot: Slot, var: &Var, array: Slot) {
        let other = &self.vars[array];
        let has_same_range = (&other.lo, &other.hi) == (&var.lo, &var.hi);
        let taken = other.list.as_ref().filter(|list| list.distinct);
        if let Some(taken) = taken.filter(|_| has_same_range) {
            let own = match &var.list {
                Some(list) if list.distinct => list.count.clone(),
                Some(list) => list.count.apply(Op::Min, 1),
                None => 1.into(),
            };
            let all = own.apply(Op::Add, &taken.count);
            let fits = all.at_most(var.width().apply(Op::Max, 0));
            self.need(fits, 0..slot, &too_few(var));
        }
    }

    pub fn need_room_for_rows(&mut self, repeat: &Repeat) {
        for &slot in &repeat.rows {
            let var = &self.vars[slot];
            if let (Some(list), Some(RowRule::Distinct)) = (&var.list, var.row_rule) {
                let items = repeat.count.times(&list.count);
                let fits = items.at_most(self.choices(var).apply(Op::Max, 0));
                self.need(fits, 0..repeat.slot, &too_few(var));
            }
        }
    }

    /// The blocks must be able to come to the limit of the budget.
    pub fn need_funds(&mut self, repeat: &Repeat, budget: &Budget) {
        let name = repeat.constrained_cost(budget, &self.vars);
        let distinct = name.is_some_and(|slot| repeat.is_distinct(slot));
        let [lowest, highest] = repeat.count.sums_of(&budget.cost, distinct);
        let above = budget.least.as_ref().map(|least| least.at_most(highest));
        let below = budget.most.as_ref().map(|most| lowest.at_most(most));
        // Limits that an outer block hands down are not known before it.
        let first = budget.subtotal.map_or(0, |_| self.within);
        for condition in above.into_iter().chain(below) {
            self.need(condition, first..repeat.slot, &budget.complaint);
        }
    }

    /// At least as many as the values that `var` can take.
    fn choices(&self, var: &Var) -> Expr {
        if var.is_word() {
            let letters = Expr::Number(var.alphabet().len() as i128);
            return letters.apply(Op::Power, &var.hi).times(var.width());
        }
        let domain = var.outside_holes(var.span, |end| end.span(&self.spans));
        match i128::try_from(domain.ranks().members()) {
            Ok(members) if !var.holes.is_empty() => var.width().apply(Op::Min, members),
            _ => var.width(),
        }
    }

    /// Has the names in `heeded_by` keep `condition` possible.
    pub fn need(&mut self, condition: Expr, heeded_by: Range<Slot>, complaint: &str) {
        let escapes = self.escapes.iter().rev();
        let escapes = escapes.filter(|escape| escape.span(&self.spans).hi == 1);
        let condition = escapes.fold(condition, |rest, escape| escape.apply(Op::Or, rest));
        // A forecast only asks whether some position will do, but the last one must too.
        for position in self.positions.clone() {
            if condition.mentions(position) {
                let at_last = condition.replacing(position, &self.vars[position].hi);
                let earlier = heeded_by.start..heeded_by.end.min(position);
                self.heed(at_last, earlier, complaint);
            }
        }
        self.heed(condition, heeded_by, complaint);
    }

    /// A condition that always holds is left out.
    fn heed(&mut self, condition: Expr, heeded_by: Range<Slot>, complaint: &str) {
        if condition.span(&self.spans).lo != 1 {
            self.has_dead_ends = true;
            for slot in self.add(condition, heeded_by, complaint) {
                self.vars[slot].role.needs.push(self.needs.len() - 1);
            }
        }
    }

    /// Has a generator try to keep `amount` within the hidden name `limit`.
    pub fn wish(&mut self, amount: &Expr, limit: Slot, heeded_by: Range<Slot>) {
        for slot in self.add(amount.at_most(Expr::Name(limit)), heeded_by, "") {
            self.vars[slot].role.wishes.push(self.needs.len() - 1);
        }
    }

    /// Returns the names in `heeded_by` that can heed the condition. An array or a position cannot:
    /// it stands for many values at once.
    fn add(&mut self, condition: Expr, heeded_by: Range<Slot>, complaint: &str) -> Vec<Slot> {
        let mut inputs = inputs_of(&condition, &self.vars);
        inputs.retain(|&slot| self.vars[slot].kind != ValueKind::Hidden);
        let bounds = |&slot: &Slot| self.vars[slot].lo.terms() + self.vars[slot].hi.terms();
        let terms = condition.terms() + inputs.iter().map(bounds).sum::<u64>();
        self.needs.push(Need {
            effort: terms.div_ceil(4),
            condition,
            inputs: inputs.clone(),
            complaint: complaint.to_owned(),
        });
        let is_one = |var: &Var| var.list.is_none() && var.kind != ValueKind::Position;
        inputs.retain(|&slot| heeded_by.contains(&slot) && is_one(&self.vars[slot]));
        inputs
    }
}

fn too_few(var: &Var) -> String {
    format!("too few distinct values are left for `{}`", var.name)
}
