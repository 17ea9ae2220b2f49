//! Guesses the bounds that the statement does not give. A range that is too wide makes `stress`
//! accuse a right program, so each starts as what the examples show, and every step beyond that is
//! an assumption.

use super::assumptions::{Assumption, Ring};
use super::cost::{Cost, ODD, SLIGHT, UNUSUAL, USUAL, tosses, when};
use super::draft::{Basis, Form, Rule, Side};
use super::drafting::{Drafting, roomy};
use super::shape::{Column, Meaning, Variable, linear};
use super::tally::Relation;
use crate::statement::{Op, Term};

const CONTEST_SIZE: i128 = 200_000;
const CONTEST_VALUE: i128 = 1_000_000_000;
/// Many bugs need this many items.
const TELLING_SIZE: i128 = 8;

impl Drafting<'_> {
    pub fn guess_ranges(&mut self) {
        for column in self.columns() {
            if !matches!(self.draft.form(column), None | Some((Form::Word(_), _))) {
                continue;
            }
            let [has_low, has_high] =
                [Side::Low, Side::High].map(|it| self.draft.bounds(column, it).next().is_some());
            let same = self.roles.lengths[column].cloned().or(self.twin(column));
            if let Some(same) = same.filter(|_| !has_low && !has_high) {
                self.draft.add(Rule::exactly(column, &same), Basis::Guessed);
                continue;
            }
            if !has_high {
                self.guess_high(column);
            }
            if !has_low {
                self.guess_low(column, has_high);
            }
            if !self.draft.is_stated(column, Side::High) {
                self.guess_floors(column);
            }
        }
    }

    /// Of two sizes that are equal in every example, there is no telling which counts what.
    fn twin(&self, column: Column) -> Option<Term<Column>> {
        let roles = self.roles;
        let mut equal = roles
            .relations(column)
            .filter(|it| it.excess.only() == Some(0));
        let twin = equal.find(|it| {
            roles.is_peer(column, it.name)
                && (roles.is_size[column] || roles.is_size[it.name.column])
        })?;
        (roles.extremes(column).most > 1).then_some(Term::Name(twin.name.column))
    }

    fn is_size(&self, column: Column) -> bool {
        let (tally, is_word) = (
            &self.roles.evidence[column].tally,
            self.draft.is_word(column),
        );
        // Words that are always as long are not meant to be longer.
        let is_fixed = tally
            .lengths
            .only()
            .is_some_and(|it| it == 1 || tosses(tally.seen) > SLIGHT / 2.0);
        self.roles.is_size[column] || is_word && !is_fixed
    }

    /// "n", "values of a" or "len(s)".
    pub fn subject(&self, column: Column) -> String {
        let name = self.draft.spelled(&Term::Name(column));
        if self.roles.evidence[column].is_array {
            format!("values of {name}")
        } else {
            name
        }
    }

    /// That the rules from `first` on need not hold. It is probably so unless they have `support`.
    pub fn assume_without(
        &mut self,
        first: usize,
        column: Column,
        condition: String,
        support: Cost,
    ) -> &mut Assumption {
        let is_believed = support >= 0.0;
        self.assumptions.push(Assumption {
            ring: if is_believed { Ring::Far } else { Ring::Near },
            condition,
            target: self.draft.spelled(&Term::Name(column)),
            is_size: self.is_size(column),
            doubt: support.max(-UNUSUAL) + UNUSUAL + SLIGHT,
            is_printed: !is_believed,
            drops: first..self.draft.rules.len(),
            adds: Vec::new(),
        });
        let last = self.assumptions.len() - 1;
        &mut self.assumptions[last]
    }

    /// Bounds a side by what was seen, and assumes each step that goes further than the last. A step
    /// is a limit, its ring, and whether the printed spec takes it.
    fn climb(&mut self, column: Column, side: Side, steps: &[(i128, Ring, bool)]) {
        let seen = self.draft.values[column].seen;
        let (mut last, outward) = if side == Side::Low {
            (seen.least, -1)
        } else {
            (seen.most, 1)
        };
        let bound = |limit| Rule::Bound(column, side, Term::Number(limit));
        self.draft.add([bound(last)], Basis::Guessed);
        for &(limit, ring, is_printed) in steps {
            let how = match (limit - last) * outward {
                ..=0 => continue,
                1 => limit.to_string(),
                _ => format!(
                    "{} {last}",
                    if side == Side::Low { "under" } else { "over" }
                ),
            };
            let condition = format!("{} can be {how}", self.subject(column));
            // Growing is likelier than shrinking, for sizes most of all; and the least is the riskiest.
            let doubt = match (side, limit) {
                (Side::High, _) => when(!self.is_size(column), USUAL),
                (Side::Low, 0 | 1) => when(self.is_size(column), ODD) + SLIGHT,
                (Side::Low, _) => 2.0 * USUAL,
            };
            let assumption = self.assume_without(self.draft.rules.len(), column, condition, 0.0);
            assumption.doubt = doubt;
            (assumption.ring, assumption.is_printed, assumption.adds) =
                (ring, is_printed, vec![bound(limit)]);
            last = limit;
        }
    }

    fn guess_high(&mut self, column: Column) {
        let roles = self.roles;
        let (facts, most) = (&roles.evidence[column], self.draft.values[column].seen.most);
        let (is_size, mut caps) = (self.is_size(column), roles.caps[column].clone());
        let follows = !caps.is_empty()
            && (!roles.is_size[column] || caps.iter().any(|it| roles.is_size[it.column]));
        // Far below a name is still below it, when that name is made small.
        let far_below = roles.ceilings(column).first().map(|it| it.1);
        caps.extend(
            far_below.filter(|_| caps.is_empty() && !roles.is_flag(column) && !facts.is_array),
        );
        for cap in caps {
            let first = self.draft.rules.len();
            let limit = Term::Name(cap.column).plus(-i128::from(self.stays_below(column, cap)));
            let condition = format!(
                "{} can be over {}",
                self.subject(column),
                self.draft.spelled(&limit)
            );
            self.draft
                .add([Rule::Bound(column, Side::High, limit)], Basis::Guessed);
            if roles.partner[column].is_none() && cap.meaning != Meaning::Position {
                let is_free = follows && facts.is_array;
                let assumption = self.assume_without(first, column, condition, 0.0);
                let limit = if is_free { CONTEST_VALUE } else { 2 * most };
                assumption.adds.extend(follows.then_some(Rule::Bound(
                    column,
                    Side::High,
                    Term::Number(limit),
                )));
                assumption.ring = if is_free { Ring::Contest } else { Ring::Far };
            }
        }
        let is_exponent = roles.shape.counts().iter().any(|it| {
            it.parts()
                .is_some_and(|it| it.0 == Op::Power && it.2.name() == Some(&column))
        });
        // A few values that keep coming are more likely codes than amounts.
        let is_closed = is_exponent
            || facts.tally.recurrence() >= SLIGHT && most <= 3
            || roles.is_flag(column)
            || most < 0;
        let round = 10_i128.pow(most.max(1).ilog10() + 1) - 1;
        let is_round = round / 10 + 1 == most;
        let steps = match (is_closed, is_size) {
            _ if follows => return,
            (false, true) => vec![
                (roomy(most, facts.tally.seen), Ring::Near, true),
                (
                    TELLING_SIZE.max(2 * most.min(TELLING_SIZE)),
                    Ring::Near,
                    false,
                ),
                (CONTEST_SIZE, Ring::Contest, false),
            ],
            (false, false) if !self.draft.is_word(column) => {
                vec![
                    (if is_round { most } else { round }, Ring::Near, false),
                    (CONTEST_VALUE, Ring::Contest, false),
                ]
            }
            _ => vec![],
        };
        self.climb(column, Side::High, &steps);
    }

    /// Whether it never equals a name that it never passes, and that is no accident.
    fn stays_below(&self, column: Column, name: Variable) -> bool {
        let roles = self.roles;
        let relation = |end: Column| roles.evidence[end].tally.relation(name.column);
        let mut ends = [column]
            .into_iter()
            .chain(roles.partner[column])
            .flat_map(relation);
        let mut capped = roles
            .evidence
            .declared
            .iter()
            .filter(|&&it| roles.caps[it].contains(&name));
        let is_meant = capped.any(|&it| roles.extremes(it).least == 0)
            || relation(column)
                .is_some_and(|it| roles.evidence[column].tally.avoiding(it) >= SLIGHT)
            || self.shares_cap(column, name)
            || !roles.caps[column].contains(&name) && !roles.is_count[name.column];
        ends.all(|it| it.excess.most < 0) && is_meant
    }

    /// Whether the name is on the same line and under the same cap, as `l` is with `r`.
    pub fn shares_cap(&self, column: Column, name: Variable) -> bool {
        let (facts, caps) = (&self.roles.evidence[column], &self.roles.caps);
        !facts.is_array
            && facts.line.contains(&name.column)
            && caps[name.column].iter().any(|it| caps[column].contains(it))
    }

    fn guess_low(&mut self, column: Column, has_high: bool) {
        let roles = self.roles;
        let (facts, seen) = (&roles.evidence[column], self.draft.values[column].seen);
        let is_setting = facts.repeat.is_none() && !facts.is_array;
        let is_index = roles.caps[column]
            .iter()
            .any(|it| !is_setting || roles.is_size[it.column]);
        let stated = self
            .draft
            .bounds(column, Side::High)
            .find_map(|it| it.0.number())
            .filter(|_| has_high);
        if is_index && seen.least >= 0 && !self.is_size(column) {
            let mut ends = [column].into_iter().chain(roles.partner[column]);
            let least = i128::from(ends.all(|end| roles.extremes(end).least != 0));
            return self.draft.add(
                [Rule::Bound(column, Side::Low, Term::Number(least))],
                Basis::Guessed,
            );
        }
        // The cost of calling it an accident that no value came nearer to 0.
        let keeping_away = facts.tally.seen as f64 * (seen.most as f64 / seen.breadth()).ln();
        let reaches = has_high || facts.tally.seen == 1 || keeping_away < SLIGHT;
        let step = |limit, is_likely| {
            (
                limit,
                if is_likely { Ring::Near } else { Ring::Far },
                is_likely,
            )
        };
        // One fewer than it must leave something to count.
        let counts = roles
            .shape
            .counts()
            .into_iter()
            .chain(roles.lengths.iter().flatten().copied());
        let counts_gaps = counts.filter_map(linear).any(|it| it == (column, -1));
        let steps = match seen.least {
            ..0 => vec![
                (-stated.unwrap_or(0), Ring::Near, true),
                (-seen.most, Ring::Near, false),
                (
                    if has_high { 0 } else { -CONTEST_VALUE },
                    Ring::Contest,
                    false,
                ),
            ],
            _ if self.is_size(column) => vec![step(2, true), step(1, !counts_gaps)],
            _ if self.draft.is_word(column) => vec![],
            // A setting is often at least 2.
            _ => {
                let is_tested = is_setting && !has_high && (2..8).contains(&facts.tally.seen);
                vec![
                    step(2, reaches),
                    step(1, reaches && !is_tested),
                    step(0, false),
                ]
            }
        };
        self.climb(column, Side::Low, &steps);
    }

    /// The earlier values of its block that it never falls below; and the other end of its edge, if
    /// it never passes that.
    fn guess_floors(&mut self, column: Column) {
        let (roles, seen) = (self.roles, self.roles.evidence[column].tally.seen);
        let peers = roles
            .relations(column)
            .filter(|it| roles.is_peer(column, it.name));
        let mut floors =
            Vec::from_iter(peers.filter_map(|it| Some((self.floor_doubt(column, it)?, it))));
        floors.sort_by(|a, b| {
            a.0.total_cmp(&b.0)
                .then(a.1.excess.least.cmp(&b.1.excess.least))
        });
        for (doubt, relation) in floors.into_iter().take(2) {
            let (side, offset, beyond) = match relation.excess.least {
                least @ 0.. => (
                    Side::Low,
                    least.min(i128::from(!roles.is_size[column])),
                    "under",
                ),
                _ => (Side::High, relation.excess.most.max(-1), "over"),
            };
            let (first, limit) = (
                self.draft.rules.len(),
                Term::Name(relation.name.column).plus(offset),
            );
            let condition = format!(
                "{} can be {beyond} {}",
                self.subject(column),
                self.draft.spelled(&limit)
            );
            self.draft
                .add([Rule::Bound(column, side, limit)], Basis::Guessed);
            // A statement would have said it, though often not of a range's two ends.
            let is_range = roles.evidence[column]
                .repeat
                .is_some_and(|it| roles.is_intervals(it))
                || self.draft.values[column].name.eq_ignore_ascii_case("r");
            let silence = when(roles.mention(column).is_some() && !is_range, Cost::INFINITY);
            self.assume_without(first, column, condition, tosses(seen) - doubt - silence);
        }
    }

    /// `None` if the two are not worth relating.
    fn floor_doubt(&self, column: Column, relation: &Relation) -> Option<Cost> {
        let (roles, other) = (self.roles, relation.name.column);
        let facts = &roles.evidence[column];
        let place = |it: Column| facts.line.contains(&it).then(|| it - facts.line.start);
        // As in a row of `l r`, or of `x1 y1 x2 y2`.
        let is_opposite = facts.repeat.is_some()
            && matches!(
                (place(other), place(column), facts.line.len()),
                (Some(0), Some(1), _) | (Some(0), Some(2), 4..) | (Some(1), Some(3), 4..)
            );
        let (own, theirs) = (roles.extremes(column), roles.extremes(other));
        let is_unrelated = !roles.is_size[other]
            && (theirs.only().is_some() && facts.tally.seen > 1
                || theirs.least < 0 && own.least >= 0);
        Some(match () {
            _ if relation.excess.least < 0 => (roles.partner[column] == Some(other)
                && relation.excess.most <= 0)
                .then_some(tosses(4))?,
            _ if self.shares_cap(column, relation.name)
                && (is_opposite || roles.partner[other].is_none()) =>
            {
                0.0
            }
            _ if is_unrelated || roles.partner[other].is_some() => return None,
            _ if roles.is_size[column] => (!roles.is_size[other]).then_some(tosses(2))?,
            _ if is_opposite => tosses(2),
            _ if facts.repeat.is_some() => SLIGHT,
            _ => SLIGHT / 2.0,
        })
    }
}
