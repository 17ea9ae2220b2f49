//! Turns the conditions that a statement states into bounds, holes, totals and requirements.

use super::draft::{Basis, Rule, Side, Spot, exactly};
use super::drafting::Drafting;
use super::shape::{Column, Expr};
use super::types::Type;
use super::words::{number, set};
use crate::statement::{Claim, Measure, Says, Term, Weight};

const MOST_IMPLIED: usize = 200;

/// With its weight and its sentence.
type Condition = (Term, Weight, usize);

impl Drafting<'_> {
    pub fn state_conditions(&mut self) {
        let mut others = Vec::from_iter(self.facts.claims.iter().filter_map(|claim| match claim {
            Claim(Says::Holds(it), weight, sentence) => Some((it.clone(), *weight, *sentence)),
            _ => None,
        }));
        let is_sweeping = |it: &Condition| it.0.names().iter().any(|it| it.base.is_empty());
        let firm =
            Vec::from_iter(others.extract_if(.., |it| it.1 == Weight::Firm && !is_sweeping(it)));
        for (condition, _, sentence) in &firm {
            let columns = self.named(&condition.names(), *sentence);
            let tries = Vec::from_iter(
                columns
                    .into_iter()
                    .filter_map(|it| self.rules(condition, it)),
            );
            self.is_unread[*sentence] |=
                tries.is_empty() || !tries.into_iter().all(|it| self.admit(it, Basis::Stated));
        }
        others.sort_by_key(|it| (it.1, is_sweeping(it)));
        for (condition, weight, sentence) in [implied(&firm), others].concat() {
            for column in self.named(&condition.names(), sentence) {
                self.fill_gap(&condition, column, weight);
            }
        }
        // A word that has a longest length, and no shortest, is not empty.
        for column in self.columns.clone() {
            if self.draft.is_word(column) && self.draft.is_stated(column, Side::High) {
                self.admit(
                    vec![Rule::Bound(column, Side::Low, Term::Number(1))],
                    Basis::Stated,
                );
            }
        }
    }

    /// Of the bounds of subtasks, the loosest is the best guess.
    fn fill_gap(&mut self, condition: &Term, column: Column, weight: Weight) {
        let is_example = matches!(condition, Term::Binary('=', _)) && !self.draft.is_word(column);
        let mut rules = self
            .rules(condition, column)
            .filter(|_| !is_example)
            .unwrap_or_default();
        rules.retain(|it| matches!(it, Rule::Bound(_, side, limit) if !self.draft.is_stated(column, *side) && (weight < Weight::Partial || limit.number().is_some())));
        self.admit(
            rules,
            if weight < Weight::Partial {
                Basis::Stated
            } else {
                Basis::Guessed
            },
        );
    }

    /// `None` unless the column is the last that the condition mentions.
    fn rules(&self, condition: &Term, column: Column) -> Option<Vec<Rule>> {
        let condition = self.resolved(condition, column)?;
        let (left, sign, right) = condition.parts()?;
        let required = Rule::Text(Spot::Require(column), self.draft.spelled(&condition));
        let (own, other, side) = match [left, right].map(|it| it.names().contains(&&column)) {
            _ if left == right => return Some(Vec::new()),
            [false, false] => return None,
            [true, true] => {
                return Some(members(&condition).map_or(vec![required], |it| among(column, it)));
            }
            [true, false] => (left, right, Side::High),
            [false, true] => (right, left, Side::Low),
        };
        let (own, offset) = own.less_offset();
        let is_open = sign == '<' && self.roles.types[column] == Type::Decimal;
        let limit =
            other.plus(i128::from(sign == '<' && !is_open) * [1, -1][side as usize] - offset);
        let hole = Rule::Text(
            Spot::After(column),
            format!("except {}", self.draft.spelled(&limit)),
        );
        let bound = Rule::Bound(column, side, limit.clone());
        let facts = &self.roles.evidence[column];
        Some(match (sign, own) {
            ('<', Term::Name(_)) if is_open => vec![bound, hole],
            ('≤' | '<', Term::Name(_)) => vec![bound],
            ('=', Term::Name(_)) => exactly(column, &limit),
            ('≠', Term::Name(_)) => vec![hole],
            ('≤' | '<', Term::Of(Measure::Bars, it))
                if it.name().is_some() && side == Side::High =>
            {
                vec![
                    bound,
                    Rule::Bound(column, Side::Low, Term::Number(0).apply('-', limit)),
                ]
            }
            ('≤' | '<' | '=', Term::Of(sum @ (Measure::Sum | Measure::Total), _)) => {
                let sign = [">=", "<=", "=="][if sign == '=' { 2 } else { side as usize }];
                let clause = format!(
                    "{} {sign} {}",
                    self.draft.spelled(own),
                    self.draft.spelled(&limit)
                );
                let repeat = match sum {
                    Measure::Total => self.roles.shape.enclosing(facts.part).first().copied(),
                    _ => facts
                        .repeat
                        .filter(|it| !facts.is_array || it + 1 == facts.part),
                };
                vec![repeat.map_or(required, |it| Rule::Text(Spot::With(it), clause))]
            }
            _ => vec![required],
        })
    }
}

/// The constants of `x = 1 or x = 2`.
fn members(condition: &Expr) -> Option<Vec<i128>> {
    let names = condition.names();
    match condition
        .parts()
        .filter(|_| names.iter().all(|it| *it == names[0]))?
    {
        (Term::Name(_), '=', member) => Some(vec![member.number()?]),
        (left, '∨', right) => Some([members(left)?, members(right)?].concat()),
        _ => None,
    }
}

/// There must be some members.
pub fn among(column: Column, mut members: Vec<i128>) -> Vec<Rule> {
    members.sort_unstable();
    members.dedup();
    let (least, most) = (members[0], members[members.len() - 1]);
    let bound = |side, end| Rule::Bound(column, side, Term::Number(end));
    let holes = most.abs_diff(least) >= members.len() as u128;
    let whole =
        holes.then(|| Rule::Text(Spot::Whole(column), set(members.into_iter().map(number))));
    Vec::from_iter(
        [bound(Side::Low, least), bound(Side::High, most)]
            .into_iter()
            .chain(whole),
    )
}

/// What follows from the conditions: `k ≤ 9` from `k ≤ n ≤ 9`, and from `k + n ≤ 9`.
fn implied(conditions: &[Condition]) -> Vec<Condition> {
    let mut orders = Vec::from_iter(conditions.iter().filter_map(|(it, _, sentence)| {
        let (low, sign, high) = it.parts().filter(|it| "≤<=".contains(it.1))?;
        Some((low.plus((sign == '<').into()), high.clone(), *sentence))
    }));
    let given = orders.len();
    for next in 0..given + MOST_IMPLIED {
        let Some((low, high, sentence)) = orders
            .get(next)
            .cloned()
            .filter(|_| orders.len() < given + MOST_IMPLIED)
        else {
            break;
        };
        let terms = match &low {
            Term::Of(Measure::Sum | Measure::Total, each) => vec![Term::clone(each)],
            Term::Binary('+' | '*', both) if both[1].number().is_none() => both.to_vec(),
            _ => Vec::new(),
        };
        let mut found = Vec::from_iter(terms.into_iter().map(|it| (it, high.clone(), sentence)));
        let (middle, offset) = high.less_offset();
        let above = orders[..given]
            .iter()
            .filter(|it| it.0.less_offset().0 == middle && !middle.names().is_empty());
        found.extend(above.map(|it| {
            (
                low.clone(),
                it.1.plus(offset - it.0.less_offset().1),
                sentence,
            )
        }));
        found.retain(|it| it.0.less_offset().0 != it.1.less_offset().0 && !orders.contains(it));
        orders.extend(found);
    }
    Vec::from_iter(
        orders
            .drain(given..)
            .map(|it| (it.0.apply('≤', it.1), Weight::Aside, it.2)),
    )
}
