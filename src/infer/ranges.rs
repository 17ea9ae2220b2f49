//! Guesses the bounds that the statement does not give. A range that is too wide makes `stress`
//! accuse a right program, so each starts as what the examples show, and every step beyond that is
//! an assumption.

use super::assumptions::{Ring, Ring::*};
use super::cost::{Cost, ODD, SLIGHT, USUAL, roomy, tosses, when};
use super::draft::{Basis::Guessed, Rule, Side, Side::*, Spot, exactly};
use super::drafting::Drafting;
use super::shape::{Column, Meaning, Variable, linear};
use super::tally::Relation;
use super::types::Type;
use crate::statement::Term;

/// For a size alone, for each side of a grid, and for each of three sides.
const CONTEST_SIZES: [i128; 3] = [200_000, 1000, 100];
/// What a case can have of a total, on average, when there are as many cases as can be.
const SMALLEST_CASE: i128 = 20;
const CONTEST_VALUE: i128 = 1_000_000_000;
/// Many bugs need this many items.
const TELLING_SIZE: i128 = 8;

/// A limit, its ring, and whether the printed spec goes that far.
type Step = (i128, Ring, bool);

impl Drafting<'_> {
    pub fn guess_ranges(&mut self) {
        let roles = self.roles;
        for column in self.columns.clone() {
            let [has_low, has_high] =
                [Low, High].map(|it| !self.draft.bounds(column, it).is_empty());
            // Of two sizes that are equal in every example, there is no telling which counts what.
            let is_sized = |it: Variable| roles.is_size[column] || roles.is_size[it.column];
            let is_twin = |it: &&Relation| {
                it.excess.only() == Some(0) && roles.is_peer(column, it.name) && is_sized(it.name)
            };
            let twin = roles
                .relations(column)
                .find(is_twin)
                .filter(|_| roles.extremes(column).most > 1);
            let same = roles.lengths[column]
                .cloned()
                .or(twin.map(|it| Term::Name(it.name.column)));
            if roles.types[column] == Type::Decimal
                || matches!(self.draft.form(column), Some((Spot::Whole(_), ..)))
            {
                continue;
            } else if let Some(same) = same.filter(|_| !has_low && !has_high) {
                self.draft.add(exactly(column, &same), Guessed);
                continue;
            }
            if !has_high {
                self.guess_high(column);
                self.guess_floors(column);
            }
            if !has_low {
                self.guess_low(column, has_high);
            }
        }
    }

    /// Words that are always as long are not meant to be longer.
    fn can_grow(&self, column: Column) -> bool {
        let tally = &self.roles.evidence[column].tally;
        let is_fixed = tally
            .lengths
            .only()
            .is_some_and(|it| it == 1 || tally.seen > 2);
        self.roles.is_size[column] || self.draft.is_word(column) && !is_fixed
    }

    /// Bounds a side by a name, and returns what it is to do without that.
    fn relate(&mut self, column: Column, side: Side, name: Variable, offset: i128) -> String {
        let (limit, beyond) = (
            Term::Name(name.column).plus(offset),
            ["under", "over"][side as usize],
        );
        let condition = format!(
            "{} can be {beyond} {}",
            self.subject(column),
            self.draft.spelled(&limit)
        );
        self.draft.add([Rule::Bound(column, side, limit)], Guessed);
        condition
    }

    /// Bounds a side by what was seen, and assumes each step that goes further than the last.
    fn climb(&mut self, column: Column, side: Side, steps: &[Step]) {
        let (seen, is_size) = (self.roles.extremes(column), self.can_grow(column));
        let (mut last, outward, beyond) =
            [(seen.least, -1, "under"), (seen.most, 1, "over")][side as usize];
        let bound = |limit| Rule::Bound(column, side, Term::Number(limit));
        self.draft.add([bound(last)], Guessed);
        for &(limit, ring, is_printed) in steps {
            let how = match (limit - last) * outward {
                ..=0 => continue,
                1 => limit.to_string(),
                _ => format!("{beyond} {last}"),
            };
            let total = self
                .total(column, limit)
                .filter(|_| is_size && ring == Contest);
            let condition = format!("{} can be {how}", self.subject(column));
            let it = self.assume(column, condition, 0.0);
            (it.ring, it.is_printed, it.drops) = (ring, is_printed, None);
            it.adds = Vec::from_iter(total.into_iter().chain([bound(limit)]));
            // Growing is likelier than shrinking, for sizes most of all; and the least is the riskiest.
            it.doubt = match (side, limit) {
                (High, _) => when(!is_size, USUAL),
                (Low, 0 | 1) => when(is_size, ODD) + SLIGHT,
                (Low, _) => 2.0 * USUAL,
            };
            last = limit;
        }
    }

    /// Sizes of one block multiply, so they share the room. Those within a repeat have totals.
    fn contest_size(&self, size: Column) -> i128 {
        let (roles, mut largest) = (self.roles, CONTEST_SIZES[0]);
        for &column in &self.columns {
            let facts = &roles.evidence[column];
            let around = roles.shape.enclosing(facts.part).into_iter();
            let counts = around.filter_map(|it| roles.shape.count_of(it));
            let array = roles.group_count(column).filter(|_| facts.is_array);
            let counts = counts.chain(array).chain(roles.lengths[column]);
            let mut sides = Vec::from_iter(counts.flat_map(Term::names).copied());
            let is_free_word = self.draft.is_word(column) && roles.lengths[column].is_none();
            sides.extend((is_free_word && self.can_grow(column)).then_some(column));
            if !sides.contains(&size) {
                continue;
            }
            // A position is as large as the count of its own repeat.
            let block = |side: Column| match roles.evidence.declared.contains(&side) {
                true => roles.evidence[side].repeat,
                false => roles.evidence[size].repeat,
            };
            let room = |own| sides.iter().filter(|&&it| block(it) == own).count().min(3);
            for &side in &sides {
                let share = match block(side).cmp(&block(size)) {
                    std::cmp::Ordering::Less => continue,
                    std::cmp::Ordering::Equal => 1,
                    std::cmp::Ordering::Greater => SMALLEST_CASE,
                };
                largest = largest.min(CONTEST_SIZES[room(block(side)) - 1] / share);
            }
        }
        largest
    }

    /// Over the outermost repeat, if the column is within one.
    fn total(&self, column: Column, limit: i128) -> Option<Rule> {
        let facts = &self.roles.evidence[column];
        let repeat = *self.roles.shape.enclosing(facts.part).first()?;
        let clause = format!("sum({}) <= {limit}", self.draft.target(column));
        (!facts.is_array).then_some(Rule::Text(Spot::With(repeat), clause))
    }

    fn guess_high(&mut self, column: Column) {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (most, mut caps) = (roles.extremes(column).most, roles.caps[column].clone());
        let follows = caps
            .iter()
            .any(|it| !roles.is_size[column] || roles.is_size[it.column]);
        // Far below a name is still below it, when that name is made small.
        let is_loose = caps.is_empty() && !roles.is_flag(column) && !facts.is_array;
        caps.extend(
            roles
                .ceilings(column)
                .first()
                .filter(|_| is_loose)
                .map(|it| it.1),
        );
        for cap in caps {
            let condition = self.relate(
                column,
                High,
                cap,
                -i128::from(self.stays_below(column, cap)),
            );
            if roles.partner[column].is_none() && cap.meaning != Meaning::Position {
                let (ring, limit) = if facts.is_array {
                    (Contest, CONTEST_VALUE)
                } else {
                    (Far, 2 * most)
                };
                let it = self.assume(column, condition, 0.0);
                it.ring = ring;
                it.adds
                    .extend(follows.then_some(Rule::Bound(column, High, Term::Number(limit))));
            }
        }
        let power = Term::Number(2).apply('^', Term::Name(column));
        // A few values that keep coming are more likely codes than amounts.
        let is_code =
            most <= 3 && facts.tally.recurrence() >= SLIGHT || roles.is_flag(column) || most < 0;
        let as_many_digits = 10_i128.pow((most - 1).max(1).ilog10() + 1) - 1;
        let (roomy, twice) = (
            roomy(most, facts.tally.seen),
            2 * most.clamp(TELLING_SIZE / 2, TELLING_SIZE),
        );
        let largest = self.contest_size(column);
        match self.can_grow(column) {
            _ if follows => {}
            _ if roles.shape.counts().contains(&&power) => self.climb(column, High, &[]),
            true => self.climb(
                column,
                High,
                &[
                    (roomy, Near, true),
                    (twice, Near, false),
                    (largest, Contest, false),
                ],
            ),
            false if is_code || self.draft.is_word(column) => self.climb(column, High, &[]),
            false => self.climb(
                column,
                High,
                &[
                    (as_many_digits, Near, false),
                    (CONTEST_VALUE, Contest, false),
                ],
            ),
        }
    }

    /// Whether it never equals a name that it never passes, and that is no accident.
    fn stays_below(&self, column: Column, name: Variable) -> bool {
        let (roles, tally) = (self.roles, &self.roles.evidence[column].tally);
        let relation = |end: Column| roles.evidence[end].tally.relation(name.column);
        let mut ends = roles.partner[column]
            .into_iter()
            .chain([column])
            .flat_map(relation);
        let starts_at_0 =
            |&it: &Column| roles.caps[it].contains(&name) && roles.extremes(it).least == 0;
        let is_meant = self.columns.iter().any(starts_at_0)
            || relation(column).is_some_and(|it| tally.avoiding(it) >= SLIGHT)
            || roles.shares_cap(column, name)
            || !roles.caps[column].contains(&name) && !roles.is_count[name.column];
        ends.all(|it| it.excess.most < 0) && is_meant
    }

    fn guess_low(&mut self, column: Column, has_high: bool) {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let (seen, is_setting) = (
            roles.extremes(column),
            facts.repeat.is_none() && !facts.is_array,
        );
        let is_index = roles.caps[column]
            .iter()
            .any(|it| !is_setting || roles.is_size[it.column]);
        if is_index && seen.least >= 0 && !self.can_grow(column) {
            let other = roles.partner[column].map_or(1, |it| roles.extremes(it).least);
            let least = Term::Number(seen.least.min(other).min(1));
            return self.draft.add([Rule::Bound(column, Low, least)], Guessed);
        }
        // The cost of calling it an accident that no value came nearer to 0.
        let keeping_away = facts.tally.seen as f64 * (seen.most as f64 / seen.breadth()).ln();
        let reaches = has_high || facts.tally.seen == 1 || keeping_away < SLIGHT;
        // A setting is often at least 2; and one fewer than a size must leave something to count.
        let is_tried = is_setting && !has_high && (2..8).contains(&facts.tally.seen);
        let counts = roles
            .shape
            .counts()
            .into_iter()
            .chain(roles.lengths.iter().flatten().copied());
        let counts_gaps = counts.filter_map(linear).any(|it| it == (column, -1));
        let step = |limit, is_likely| (limit, if is_likely { Near } else { Far }, is_likely);
        let stated = self
            .draft
            .bounds(column, High)
            .iter()
            .find_map(|it| it.0.number().filter(|_| has_high));
        let steps = match (seen.least, stated) {
            (..0, Some(most)) => vec![step(-most, true)],
            (..0, None) => vec![(-seen.most, Near, false), (-CONTEST_VALUE, Contest, false)],
            _ if self.can_grow(column) => vec![step(2, true), step(1, !counts_gaps)],
            _ if self.draft.is_word(column) => vec![],
            _ => vec![
                step(2, reaches),
                step(1, reaches && !is_tried),
                step(0, false),
            ],
        };
        self.climb(column, Low, &steps);
    }

    /// The earlier values of its block that it never falls below; and the other end of its edge, if
    /// it never passes that.
    fn guess_floors(&mut self, column: Column) {
        let (roles, facts) = (self.roles, &self.roles.evidence[column]);
        let peers = roles
            .relations(column)
            .filter(|it| roles.is_peer(column, it.name));
        let mut floors =
            Vec::from_iter(peers.filter_map(|it| Some((self.floor_doubt(column, it)?, it))));
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A statement would have said it, though often not of the two ends of a range.
        let is_range = facts.repeat.is_some_and(|it| roles.is_intervals(it))
            || self.draft.names[column].eq_ignore_ascii_case("r");
        let silence = when(roles.mention(column).is_some() && !is_range, Cost::INFINITY);
        let may_be_strict = !roles.is_size[column] && roles.mention(column).is_none();
        for (doubt, Relation { name, excess, .. }) in floors.into_iter().take(2) {
            let condition = match excess.least {
                ..0 => self.relate(column, High, *name, excess.most.max(-1)),
                least => self.relate(column, Low, *name, least.min(may_be_strict.into())),
            };
            self.assume(
                column,
                condition,
                tosses(facts.tally.seen) - doubt - silence,
            );
        }
    }

    /// `None` if the two are not worth relating.
    fn floor_doubt(&self, column: Column, relation: &Relation) -> Option<Cost> {
        let (roles, other, facts) = (
            self.roles,
            relation.name.column,
            &self.roles.evidence[column],
        );
        // As in a row of `l r`, or of `x1 y1 x2 y2`.
        let places = [other, column].map(|it| it.wrapping_sub(facts.line.start));
        let is_opposite = facts.repeat.is_some()
            && matches!(
                (places, facts.line.len()),
                ([0, 1], _) | ([0, 2] | [1, 3], 4..)
            );
        let (theirs, is_end) = (roles.extremes(other), roles.partner[other].is_some());
        let is_other_kind = theirs.only().is_some() && facts.tally.seen > 1
            || theirs.least < 0 && roles.extremes(column).least >= 0;
        match relation.excess.least {
            ..0 => (roles.partner[column] == Some(other) && relation.excess.most <= 0)
                .then_some(tosses(4)),
            _ if roles.shares_cap(column, relation.name) && (is_opposite || !is_end) => Some(0.0),
            _ if is_end || is_other_kind && !roles.is_size[other] => None,
            _ if roles.is_size[column] => (!roles.is_size[other]).then_some(tosses(2)),
            _ if is_opposite => Some(tosses(2)),
            _ => Some(facts.repeat.map_or(SLIGHT / 2.0, |_| SLIGHT)),
        }
    }
}
