//! Turns the conditions that a statement states into bounds, holes, totals and requirements.

use super::draft::{Basis, Form, Rule, Side};
use super::drafting::Drafting;
use super::shape::{Column, Expr};
use super::words::{long_integer, number, set};
use crate::statement::{Claim, Measure, Op, Says, Term, ValueKind, Weight};

const MOST_IMPLIED: usize = 300;
/// A pattern that spells out 10 to a higher power is slow to build.
const HIGHEST_SPELLED_POWER: i128 = 1000;

impl Drafting<'_> {
    pub fn state_bounds(&mut self) {
        let conditions = self
            .facts
            .claims
            .iter()
            .filter_map(|claim| match &claim.says {
                Says::Holds(condition) => Some((condition.clone(), claim)),
                _ => None,
            });
        let is_sweeping = |condition: &Term| condition.names().iter().any(|it| it.base.is_empty());
        let (firm, mut others): (Vec<_>, Vec<_>) =
            conditions.partition(|it| it.1.weight == Weight::Firm && !is_sweeping(&it.0));
        for (condition, claim) in &firm {
            self.is_unread[claim.sentence] |= !self.state(condition, claim);
        }
        others.sort_by_key(|it| (it.1.weight, is_sweeping(&it.0)));
        for (condition, claim) in [implied(&firm), others.clone(), implied(&others)].concat() {
            for column in self.named(&condition.names(), claim) {
                self.fill_gap(&condition, column, claim.weight);
            }
        }
    }

    /// Whether it is about some column, and holds for each that it is about.
    fn state(&mut self, condition: &Term, claim: &Claim) -> bool {
        let mut outcomes = Vec::new();
        for column in self.named(&condition.names(), claim) {
            if let Some(rules) = self.rules(condition, column) {
                outcomes.push(self.admit(rules, Basis::Stated));
            }
        }
        // The values of a key are listed in the shape.
        let is_key = |it: &&crate::statement::Name| {
            let mut keys = self
                .roles
                .evidence
                .declared
                .iter()
                .filter(|it| !self.columns().contains(it));
            keys.any(|&key| {
                self.roles
                    .mention(key)
                    .is_some_and(|mention| mention.answers_to(it))
            })
        };
        !outcomes.is_empty() && outcomes.iter().all(|&it| it)
            || condition.names().iter().all(is_key)
    }

    fn fill_gap(&mut self, condition: &Term, column: Column, weight: Weight) {
        let is_example =
            condition.parts().is_some_and(|it| it.0 == Op::Equal) && !self.draft.is_word(column);
        let mut rules = self
            .rules(condition, column)
            .filter(|_| !is_example)
            .unwrap_or_default();
        rules.retain(|rule| match rule {
            Rule::Bound(_, side, _) => !self.draft.is_stated(column, *side),
            Rule::Form(..) => weight < Weight::Partial && !self.draft.is_stated(column, Side::High),
            _ => false,
        });
        if weight < Weight::Partial {
            self.admit(rules, Basis::Stated);
            return;
        }
        // The loosest bound of any subtask is the best guess.
        let seen = self.draft.values[column].seen;
        for rule in rules {
            if let Rule::Bound(_, side, Term::Number(_)) = rule {
                let seen = if side == Side::Low {
                    seen.least
                } else {
                    seen.most
                };
                self.admit(
                    vec![rule, Rule::Bound(column, side, Term::Number(seen))],
                    Basis::Guessed,
                );
            }
        }
    }

    /// `None` unless the column is the last that the condition mentions.
    fn rules(&self, condition: &Term, column: Column) -> Option<Vec<Rule>> {
        if self
            .roles
            .mention(column)
            .is_some_and(|it| it.kind == Some(ValueKind::LongInteger))
            && let Some(rules) = self.of_long_integer(condition, column)
        {
            return Some(rules);
        }
        let condition = self.resolved(condition, column)?;
        let (op, left, right) = condition.parts()?;
        if left == right {
            return Some(Vec::new());
        }
        if let Some(members) = members(&condition, column) {
            return Some(among_numbers(column, members));
        }
        let is_own = |side: &Expr| side.names().contains(&&column);
        let (own, other, side) = match (is_own(left), is_own(right)) {
            (false, false) => return None,
            (true, true) => return Some(vec![Rule::Require(column, condition.clone())]),
            (true, false) => (left, right, Side::High),
            (false, true) => (right, left, Side::Low),
        };
        let (own, offset) = own.less_offset();
        let is_decimal = matches!(self.draft.form(column), Some((Form::Decimal(..), _)));
        let inward =
            i128::from(op == Op::Below && !is_decimal) * if side == Side::Low { 1 } else { -1 };
        let limit = other.plus(inward - offset);
        let mut rules = match (op, own) {
            (Op::AtMost | Op::Below, Term::Name(_)) => {
                vec![Rule::Bound(column, side, limit.clone())]
            }
            (Op::Equal, Term::Name(_)) => Rule::exactly(column, &limit),
            (Op::Unequal, Term::Name(_)) => vec![Rule::Except(column, limit.clone())],
            (Op::AtMost | Op::Below, Term::Of(Measure::Bars, value))
                if value.name().is_some() && side == Side::High =>
            {
                vec![
                    Rule::Bound(column, Side::Low, limit.clone().negated()),
                    Rule::Bound(column, side, limit.clone()),
                ]
            }
            (
                Op::AtMost | Op::Below | Op::Equal,
                Term::Of(sum @ (Measure::Sum | Measure::Total), _),
            ) => {
                let sign = [">=", "<=", "=="][if op == Op::Equal { 2 } else { side as usize }];
                let total = format!(
                    "{} {sign} {}",
                    self.draft.spelled(own),
                    self.draft.spelled(&limit)
                );
                let repeat = self.summed_over(column, *sum);
                vec![
                    repeat.map_or(Rule::Require(column, condition.clone()), |it| {
                        Rule::Clause(it, total)
                    }),
                ]
            }
            _ => vec![Rule::Require(column, condition.clone())],
        };
        rules.extend((op == Op::Below && is_decimal).then_some(Rule::Except(column, limit)));
        Some(rules)
    }

    /// The repeat, unless the sum is of one array.
    fn summed_over(&self, column: Column, sum: Measure) -> Option<usize> {
        let facts = &self.roles.evidence[column];
        let is_row = facts.repeat.is_some_and(|it| it + 1 == facts.part);
        match sum {
            Measure::Total => self.roles.shape.enclosing(facts.part).first().copied(),
            _ => facts.repeat.filter(|_| !facts.is_array || is_row),
        }
    }

    /// For one that is written as a word of digits.
    fn of_long_integer(&self, condition: &Term, column: Column) -> Option<Vec<Rule>> {
        let (op, left, right) = condition
            .parts()
            .filter(|it| matches!(it.0, Op::AtMost | Op::Below))?;
        let has_zero =
            matches!(self.draft.form(column), Some((Form::Word(it), _)) if it.starts_with("/0|"));
        let length = |side, limit| Rule::Bound(column, side, Term::Number(limit));
        let word = |has_zero| Rule::Form(column, Form::Word(long_integer(has_zero)));
        if let (Some(least), Some(_)) = (left.number(), right.name()) {
            let least = least + i128::from(op == Op::Below);
            return (0..=1)
                .contains(&least)
                .then(|| vec![word(least == 0), length(Side::Low, 1)]);
        }
        let (power, offset) = right.less_offset();
        let digits = left
            .name()
            .and(power.parts())
            .filter(|it| (it.0, it.1.number()) == (Op::Power, Some(10)))?
            .2
            .number()?;
        let has_zero = has_zero || self.roles.evidence[column].tally.has_zero;
        Some(
            match op == Op::AtMost && offset == 0 && digits <= HIGHEST_SPELLED_POWER {
                true => {
                    let zero = if has_zero { "0|" } else { "" };
                    let pattern = format!("/{zero}[1-9][0-9]{{0,{}}}|10{{{digits}}}/", digits - 1);
                    vec![
                        Rule::Form(column, Form::Whole(pattern)),
                        length(Side::High, digits + 1),
                    ]
                }
                false => vec![word(has_zero), length(Side::High, digits)],
            },
        )
    }
}

/// The constants of `x = 1 or x = 2`.
fn members(condition: &Expr, column: Column) -> Option<Vec<i128>> {
    let member = |it: &Expr| match it.parts()? {
        (Op::Equal, Term::Name(name), Term::Number(member)) if *name == column => {
            Some(vec![*member])
        }
        _ => members(it, column),
    };
    let (_, left, right) = condition.parts().filter(|it| it.0 == Op::Or)?;
    Some([member(left)?, member(right)?].concat())
}

pub fn among_numbers(column: Column, mut members: Vec<i128>) -> Vec<Rule> {
    members.sort_unstable();
    members.dedup();
    let ends = [(Side::Low, members.first()), (Side::High, members.last())].into_iter();
    let mut rules = Vec::from_iter(
        ends.filter_map(|(side, end)| Some(Rule::Bound(column, side, Term::Number(*end?)))),
    );
    if members.windows(2).any(|it| it[0] + 1 < it[1]) {
        rules.push(Rule::Form(
            column,
            Form::Whole(set(members.into_iter().map(number))),
        ));
    }
    rules
}

/// What follows from the conditions: `k ≤ 9` from `k ≤ n ≤ 9`, and from `k + n ≤ 9`.
fn implied<'c>(conditions: &[(Term, &'c Claim)]) -> Vec<(Term, &'c Claim)> {
    let mut orders =
        Vec::from_iter(conditions.iter().filter_map(
            |(condition, claim)| match condition.parts()? {
                (Op::AtMost | Op::Equal, low, high) => Some((low.clone(), high.clone(), *claim)),
                (Op::Below, low, high) => Some((low.plus(1), high.clone(), *claim)),
                _ => None,
            },
        ));
    let (given, mut next) = (orders.len(), 0);
    while let Some((low, high, claim)) = orders
        .get(next)
        .cloned()
        .filter(|_| orders.len() < given + MOST_IMPLIED)
    {
        next += 1;
        let mut found = Vec::from_iter(
            terms_of(&low)
                .into_iter()
                .map(|it| (it, high.clone(), claim)),
        );
        let (middle, offset) = high.less_offset();
        for (other, above, source) in &orders[..given] {
            let (core, more) = other.less_offset();
            if core == middle
                && middle.real().is_none()
                && source.weight == claim.weight
                && claim.weight < Weight::Partial
            {
                found.push((low.clone(), above.plus(offset - more), claim));
            }
        }
        found.retain(|new| {
            new.0.less_offset().0 != new.1.less_offset().0
                && !orders.iter().any(|it| (&it.0, &it.1) == (&new.0, &new.1))
        });
        orders.extend(found);
    }
    orders
        .into_iter()
        .skip(given)
        .map(|(low, high, claim)| (low.apply(Op::AtMost, high), claim))
        .collect()
}

/// Of a sum or a product.
fn terms_of(term: &Term) -> Vec<Term> {
    match (term, term.parts()) {
        (Term::Of(Measure::Sum | Measure::Total, each), _) => vec![Term::clone(each)],
        (_, Some((Op::Add | Op::Multiply, left, right)))
            if right.real().is_none() && left.real().is_none() =>
        {
            vec![left.clone(), right.clone()]
        }
        _ => Vec::new(),
    }
}
