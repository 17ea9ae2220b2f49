//! Turns the conditions that a statement states into bounds, holes, totals and requirements.

use std::collections::BTreeSet;

use super::draft::{Basis, Rule, Side, Spot, exactly};
use super::drafting::Drafting;
use super::roles::Type;
use super::shape::{Column, Expr};
use super::spelling::{number, set};
use crate::statement::{Condition, Measure, Term, Weight};

const MOST_IMPLIED: usize = 200;

/// Whether it is about every value.
fn is_sweeping(condition: &Term) -> bool {
    condition.names().iter().any(|it| it.is_every_value())
}

impl Drafting<'_> {
    pub fn state_conditions(&mut self) {
        let is_exact = |it: &Condition| it.weight == Weight::Firm && !is_sweeping(&it.term);
        let (exact, mut others): (Vec<_>, Vec<_>) =
            self.facts.conditions().into_iter().partition(is_exact);
        for Condition { term, sentence, .. } in &exact {
            let columns = self.named(&term.names(), *sentence).into_iter();
            let tries = Vec::from_iter(columns.filter_map(|it| self.rules(term, it)));
            self.remarks[*sentence].is_unread |=
                tries.is_empty() || !tries.into_iter().all(|it| self.admit(it, Basis::Stated));
        }
        others.sort_by_key(|it| (it.weight, is_sweeping(&it.term)));
        for condition in implied(&exact).iter().chain(&others) {
            let Condition { term, sentence, .. } = condition;
            let before = self.draft.rules.len();
            for column in self.named(&term.names(), *sentence) {
                self.fill_in(term, column, condition.weight);
            }
            let is_lost = self.draft.rules.len() == before && condition.weight == Weight::Firm;
            let left = term.parts().map(|(left, ..)| left);
            let is_total = matches!(left, Some(Term::Of(Measure::Sum | Measure::Total, _)));
            self.remarks[*sentence].is_unread |= is_lost && is_total;
        }
        // A word that has a longest length, and no shortest, is not empty.
        for column in self.columns.clone() {
            let sides = Side::BOTH.map(|it| self.draft.is_stated(column, it));
            if self.draft.is_word(column) && sides == [false, true] {
                let least = Rule::Bound(column, Side::Low, Term::Number(1));
                self.admit(vec![least], Basis::Stated);
            }
        }
    }

    /// Bounds a side that nothing surer has. Of the bounds of subtasks, the loosest is the best
    /// guess. What is said of all values is not the bound of a tree's vertices.
    fn fill_in(&mut self, condition: &Term, column: Column, weight: Weight) {
        let roles = self.roles;
        let is_word = self.draft.is_word(column);
        let is_example = matches!(condition, Term::Binary('=', _)) && !is_word;
        let edges = roles.partner[column].and(roles[column].repeat);
        let is_vertex = edges.is_some_and(|it| roles.could_be_tree(it));
        let is_for_all_tests = weight < Weight::Partial;
        let mut rules = self.rules(condition, column).unwrap_or_default();
        rules.retain(|rule| match rule {
            _ if is_example || is_sweeping(condition) && (is_vertex || !is_for_all_tests) => false,
            Rule::Bound(.., Term::Number(..0)) if roles.is_count[column] => false,
            Rule::Bound(_, side, _) if self.draft.is_stated(column, *side) => false,
            Rule::Bound(.., limit) => is_for_all_tests || limit.number().is_some(),
            Rule::Text(spot, _) => {
                matches!(spot, Spot::With(_)) && weight == Weight::Firm && is_word
            }
        });
        self.admit(rules, Basis::stated_if(is_for_all_tests));
    }

    /// `None` unless the column is the last that the condition mentions.
    fn rules(&self, condition: &Term, column: Column) -> Option<Vec<Rule>> {
        let condition = self.resolved(condition, column)?;
        let (left, sign, right) = condition.parts()?;
        let required = Spot::Require(column).rule(self.draft.spelled(&condition));
        let listed = members(&condition).and_then(|it| among(column, it));
        let (own, other, side) = match [left, right].map(|it| it.names().contains(&&column)) {
            _ if left == right => return (sign == '=').then(Vec::new),
            [false, false] => return None,
            [true, true] => return listed.or(Some(vec![required])),
            [true, false] => (left, right, Side::High),
            [false, true] => (right, left, Side::Low),
        };
        let (own, offset) = own.less_offset();
        let is_open = sign == '<' && self.roles.types[column] == Type::Decimal;
        let inward = i128::from(sign == '<' && !is_open) * -side.outward();
        let limit = other.plus(inward - offset);
        let hole = self.draft.except(column, &limit);
        let shown = &self.roles[column];
        let is_high = side == Side::High;
        let bound = Rule::Bound(column, side, limit.clone());
        Some(match (sign, own) {
            ('<', Term::Name(_)) if is_open => vec![bound, hole],
            ('≤' | '<', Term::Name(_)) => vec![bound],
            ('=', Term::Name(_)) => exactly(column, &limit),
            ('≠', Term::Name(_)) => vec![hole],
            ('≤' | '<', Term::Of(Measure::Bars, it)) if it.name().is_some() && is_high => {
                let opposite = Term::Number(0).apply('-', limit);
                let holes = [self.draft.except(column, &opposite), hole];
                let mut rules = vec![bound, Rule::Bound(column, Side::Low, opposite)];
                rules.extend(holes.into_iter().filter(|_| is_open));
                rules
            }
            ('≤' | '<' | '=', Term::Of(sum @ (Measure::Sum | Measure::Total), _)) => {
                let order = side.pick(">=", "<=");
                let sign = if sign == '=' { "==" } else { order };
                let [total, limit] = [own, &limit].map(|it| self.draft.spelled(it));
                let repeat = match sum {
                    Measure::Total => self.roles.outermost(column),
                    _ => (shown.repeat).filter(|it| !shown.is_array || it + 1 == shown.part),
                };
                let clause = |at| Spot::With(at).rule(format!("{total} {sign} {limit}"));
                vec![repeat.map_or(required, clause)]
            }
            _ => vec![required],
        })
    }
}

/// The constants of `x = 1 or x = 2`.
fn members(condition: &Expr) -> Option<BTreeSet<i128>> {
    let names = condition.names();
    match condition.parts()? {
        _ if names.iter().any(|it| *it != names[0]) => None,
        (Term::Name(_), '=', member) => Some([member.number()?].into()),
        (left, '∨', right) => Some(&members(left)? | &members(right)?),
        _ => None,
    }
}

/// `None` unless there are several members.
pub fn among(column: Column, members: BTreeSet<i128>) -> Option<Vec<Rule>> {
    let (&least, &most) = (members.first()?, members.last()?);
    let bound = |side, end| Rule::Bound(column, side, Term::Number(end));
    let mut rules = vec![bound(Side::Low, least), bound(Side::High, most)];
    if most.abs_diff(least) >= members.len() as u128 {
        rules.push(Spot::Whole(column).rule(set(members.into_iter().map(number))));
    }
    (least < most).then_some(rules)
}

/// What follows from the conditions: `k ≤ 9` from `k ≤ n ≤ 9`, and from `k + n ≤ 9`.
fn implied(conditions: &[Condition]) -> Vec<Condition> {
    // Each is a term, one that it never passes, and their sentence.
    let mut orders = Vec::from_iter(conditions.iter().filter_map(|it| match it.term.parts()? {
        (low, '≤' | '=', high) => Some((low.clone(), high.clone(), it.sentence)),
        (low, '<', high) => Some((low.plus(1), high.clone(), it.sentence)),
        _ => None,
    }));
    let given = orders.len();
    let mut next = 0;
    while next < orders.len() && orders.len() < given + MOST_IMPLIED {
        let (low, high, sentence) = orders[next].clone();
        let terms = match &low {
            Term::Of(Measure::Sum | Measure::Total, each) => vec![Term::clone(each)],
            Term::Binary('+' | '*', both) if both[1].number().is_none() => both.to_vec(),
            _ => Vec::new(),
        };
        let mut found = Vec::from_iter(terms.into_iter().map(|it| (it, high.clone(), sentence)));
        let (middle, offset) = high.less_offset();
        for (above, top, _) in &orders[..given] {
            let (core, more) = above.less_offset();
            if core == middle && !middle.names().is_empty() {
                found.push((low.clone(), top.plus(offset - more), sentence));
            }
        }
        found.retain(|it| it.0.less_offset().0 != it.1.less_offset().0 && !orders.contains(it));
        orders.extend(found);
        next += 1;
    }
    let condition = |(low, high, sentence): (Term, _, _)| Condition {
        term: low.apply('≤', high),
        weight: Weight::Aside,
        sentence,
    };
    orders.drain(given..).map(condition).collect()
}
