//! Guesses the bounds that the statement does not give. A range that is too wide makes `stress`
//! accuse a right program, so each starts as what the examples show, and every step beyond that is
//! an assumption.

use super::assumptions::{Ring, Ring::*};
use super::cost::{Cost, ODD, SLIGHT, USUAL, tosses, when};
use super::draft::{Basis::Guessed, Rule, Side, Side::*, Spot, exactly};
use super::drafting::Drafting;
use super::roles::Type;
use super::shape::{Column, Variable, linear};
use super::tally::Relation;
use crate::statement::Term;

/// For a size alone, for each side of a grid, and for each of three sides.
const CONTEST_SIZES: [i128; 3] = [200_000, 1000, 100];
/// What a case can have of a total, on average, when there are as many cases as can be.
const SMALLEST_CASE: i128 = 20;
const CONTEST_VALUE: i128 = 1_000_000_000;
/// Many bugs need this many items.
const ENOUGH_FOR_BUGS: i128 = 8;

/// A bound beyond what was seen, its ring, and whether the printed spec goes that far.
struct Step(i128, Ring, bool);

fn unprinted(limit: i128, ring: Ring) -> Step {
    Step(limit, ring, false)
}

/// Near and printed if it is likely, and else far.
fn step(limit: i128, is_likely: bool) -> Step {
    Step(limit, if is_likely { Near } else { Far }, is_likely)
}

impl Drafting<'_> {
    pub fn guess_range(&mut self, column: Column) {
        let roles = self.roles;
        let is_listed = matches!(self.draft.form(column), Some((Spot::Whole(_), ..)));
        if roles.types[column] == Type::Decimal || is_listed {
            return;
        }
        let [has_low, has_high] = Side::BOTH.map(|it| !self.draft.bounds(column, it).is_empty());
        // Of two sizes that are equal in every example, there is no telling which counts what.
        let is_sized = |it: Variable| roles.is_size[column] || roles.is_size[it.column];
        let is_twin = |it: &&Relation| it.excess.only() == Some(0) && is_sized(it.name);
        let twin = roles.peers(column).find(is_twin);
        let twin = twin.filter(|_| roles.extremes(column).most > 1);
        let twin = twin.map(|it| Term::Name(it.name.column));
        if let (Some(same), false) = (roles.lengths[column].or(twin.as_ref()), has_low || has_high)
        {
            return self.draft.add(exactly(column, same), Guessed);
        }
        if !has_high {
            self.guess_caps(column);
            self.guess_floors(column);
        }
        if !has_low {
            self.guess_low(column, has_high);
        }
    }

    /// Words that are always as long are not meant to be longer.
    fn can_grow(&self, column: Column) -> bool {
        let is_fixed = self.roles[column].tally.has_fixed_length();
        self.roles.is_size[column] || self.draft.is_word(column) && !is_fixed
    }

    /// Bounds a side by a name, and returns the condition that lifts that: "k can be over n".
    fn relate(&mut self, column: Column, side: Side, name: Variable, offset: i128) -> String {
        let limit = Term::Name(name.column).plus(offset);
        let beyond = format!("{} {}", side.beyond(), self.draft.spelled(&limit));
        self.draft.add([Rule::Bound(column, side, limit)], Guessed);
        self.can_be(column, &beyond)
    }

    /// Bounds a side by what was seen, and assumes each step that goes further than the last.
    fn climb(&mut self, column: Column, side: Side, steps: &[Step]) {
        let seen = self.roles.extremes(column);
        let is_size = self.can_grow(column);
        let mut last = side.pick(seen.least, seen.most);
        let bound = |limit| Rule::Bound(column, side, Term::Number(limit));
        self.draft.add([bound(last)], Guessed);
        let cases = self.roles.outermost(column);
        let has_total = is_size && !self.roles[column].is_array;
        for &Step(limit, ring, is_printed) in steps {
            let how = match (limit - last) * side.outward() {
                ..=0 => continue,
                1 => limit.to_string(),
                _ => format!("{} {last}", side.beyond()),
            };
            let it = self.assume(column, self.can_be(column, &how), 0.0);
            it.ring = ring;
            it.is_printed = is_printed;
            it.drops = None;
            it.adds.push(bound(limit));
            if let Some(repeat) = cases.filter(|_| has_total && ring == Contest) {
                let total = format!("sum({}) <= {limit}", it.target);
                it.adds.push(Spot::With(repeat).rule(total));
            }
            // Growing is likelier than shrinking, for sizes most of all; and the least is the
            // riskiest.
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
        let roles = self.roles;
        let mut largest = CONTEST_SIZES[0];
        for &column in &self.columns {
            let around = roles.shape.enclosing(roles[column].part).into_iter();
            let counts = around.filter_map(|it| roles.shape.count_of(it));
            let own = [roles.array_count(column), roles.lengths[column]];
            let counts = counts.chain(own.into_iter().flatten());
            let mut sides = Vec::from_iter(counts.flat_map(Term::names).copied());
            let is_free_word = self.draft.is_word(column) && roles.lengths[column].is_none();
            sides.extend((is_free_word && self.can_grow(column)).then_some(column));
            // A position is as large as a size of the same block.
            let value = |&it: &Column| if self.columns.contains(&it) { it } else { size };
            let blocks = Vec::from_iter(sides.iter().map(|it| roles[value(it)].repeat));
            let own = roles[size].repeat;
            let is_side = sides.contains(&size);
            for block in blocks.iter().filter(|&&it| is_side && it >= own) {
                let sharing = blocks.iter().filter(|&it| it == block).count();
                let cases = if *block == own { 1 } else { SMALLEST_CASE };
                largest = largest.min(CONTEST_SIZES[sharing.min(3) - 1] / cases);
            }
        }
        largest
    }

    fn guess_caps(&mut self, column: Column) {
        let roles = self.roles;
        let shown = &roles[column];
        let most = roles.extremes(column).most;
        let mut caps = roles.caps[column].clone();
        let follows = (caps.iter()).any(|it| !roles.is_size[column] || roles.is_size[it.column]);
        // Far below a name is still below it, when that name is made small.
        if caps.is_empty() && !roles.is_flag(column) && !shown.is_array {
            caps.extend(roles.ceilings(column).first().map(|it| it.1));
        }
        // How far it goes once a cap is lifted.
        let (ring, limit) = match shown.is_array {
            true => (Contest, CONTEST_VALUE),
            false => (Far, 2 * most),
        };
        for cap in caps {
            let offset = -i128::from(self.stays_below(column, cap));
            let relation = shown.tally.relation(cap.column);
            // Many statements have `k < n`, so an input with `k = n` is not like such examples.
            if offset == 0 && shown.is_setting() && relation.is_some_and(|it| it.excess.most < 0) {
                self.relate(column, High, cap, -1);
                let condition = self.can_be(column, &self.draft.spelled(&Term::Name(cap.column)));
                self.assume(column, condition, -SLIGHT);
            }
            let condition = self.relate(column, High, cap, offset);
            if roles.partner[column].is_none() && !cap.is_position() {
                let it = self.assume(column, condition, 0.0);
                it.ring = ring;
                let instead = Rule::Bound(column, High, Term::Number(limit));
                it.adds.extend(follows.then_some(instead));
            }
        }
        if !follows {
            self.guess_high(column, most);
        }
    }

    fn guess_high(&mut self, column: Column, most: i128) {
        let roles = self.roles;
        let tally = &roles[column].tally;
        let power = Term::Number(2).apply('^', Term::Name(column));
        // A few values that keep coming are more likely codes than amounts.
        let is_code =
            most <= 3 && tally.recurrence() >= SLIGHT || roles.is_flag(column) || most < 0;
        let for_bugs = (2 * most).clamp(ENOUGH_FOR_BUGS, 2 * ENOUGH_FOR_BUGS);
        let nines = 10_i128.pow((most - 1).max(1).ilog10() + 1) - 1;
        let steps = match self.can_grow(column) {
            _ if roles.shape.counts().contains(&&power) => Vec::new(),
            true => vec![
                step(roles.extremes(column).roomy(tally.seen), true),
                unprinted(for_bugs, Near),
                unprinted(self.contest_size(column), Contest),
            ],
            false if is_code || self.draft.is_word(column) => Vec::new(),
            false => vec![unprinted(nines, Near), unprinted(CONTEST_VALUE, Contest)],
        };
        self.climb(column, High, &steps);
    }

    /// Whether it never equals a name that it never passes, and that is no accident.
    fn stays_below(&self, column: Column, name: Variable) -> bool {
        let roles = self.roles;
        let tally = &roles[column].tally;
        let relation = |end: Column| roles[end].tally.relation(name.column);
        let ends = roles.partner[column].into_iter().chain([column]);
        let is_capped = |it: Column| roles.caps[it].contains(&name);
        let starts_at_0 = |&it: &Column| is_capped(it) && roles.extremes(it).least == 0;
        let is_meant = self.columns.iter().any(starts_at_0)
            || relation(column).is_some_and(|it| tally.avoiding(it) >= SLIGHT)
            || roles.shares_cap(column, name)
            || !is_capped(column) && !roles.is_count[name.column];
        ends.flat_map(relation).all(|it| it.excess.most < 0) && is_meant
    }

    fn guess_low(&mut self, column: Column, has_high: bool) {
        let roles = self.roles;
        let shown = &roles[column];
        let seen = roles.extremes(column);
        let is_index =
            (roles.caps[column].iter()).any(|it| !shown.is_setting() || roles.is_size[it.column]);
        if is_index && seen.least >= 0 && !self.can_grow(column) {
            let other = roles.partner[column].map_or(1, |it| roles.extremes(it).least);
            let least = Term::Number(seen.least.min(other).min(1));
            return self.draft.add([Rule::Bound(column, Low, least)], Guessed);
        }
        // The cost of calling it an accident that no value came nearer to 0.
        let keeping_away = shown.tally.seen as f64 * (seen.most as f64 / seen.breadth()).ln();
        let reaches = has_high || shown.tally.seen == 1 || keeping_away < SLIGHT;
        // A setting is often at least 2; and one fewer than a size must leave something to count.
        let is_tried = shown.is_setting() && !has_high && (2..8).contains(&shown.tally.seen);
        let mut counts = roles.shape.counts();
        counts.extend(roles.lengths.iter().flatten());
        let counts_gaps = counts.iter().any(|it| linear(it) == Some((column, -1)));
        let highs = self.draft.bounds(column, High);
        let stated = highs.iter().find_map(|it| it.0.number());
        let to_1 = Step(1, if reaches { Near } else { Far }, reaches && !is_tried);
        let steps = match (seen.least, stated) {
            // It is the usual mark for "none".
            (-1, _) => vec![step(-seen.most.max(2), false)],
            (..0, Some(most)) if has_high => vec![step(-most, true)],
            (..0, _) => vec![
                unprinted(-seen.most, Near),
                unprinted(-CONTEST_VALUE, Contest),
            ],
            _ if self.can_grow(column) => vec![step(2, true), step(1, !counts_gaps)],
            _ if self.draft.is_word(column) => Vec::new(),
            _ => vec![step(2, reaches), to_1, step(0, false)],
        };
        self.climb(column, Low, &steps);
    }

    /// The earlier values of its block that it never falls below; and the other end of its edge, if
    /// it never passes that.
    fn guess_floors(&mut self, column: Column) {
        let roles = self.roles;
        let shown = &roles[column];
        let doubted = |it| Some((self.floor_doubt(column, it)?, it));
        let mut floors = Vec::from_iter(roles.peers(column).filter_map(doubted));
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A statement would have said it, though often not of the two ends of a range.
        let is_range = shown.repeat.is_some_and(|it| roles.is_intervals(it))
            || self.draft.names[column].eq_ignore_ascii_case("r");
        let silence = when(roles.mention(column).is_some() && !is_range, Cost::INFINITY);
        let support = tosses(shown.tally.seen) - silence;
        let may_be_strict = !roles.is_size[column] && roles.mention(column).is_none();
        for (doubt, Relation { name, excess, .. }) in floors.into_iter().take(2) {
            let condition = match excess.least {
                ..0 => self.relate(column, High, *name, excess.most.max(-1)),
                least => self.relate(column, Low, *name, least.min(may_be_strict.into())),
            };
            self.assume(column, condition, support - doubt);
        }
    }

    /// `None` if the two are not worth relating.
    fn floor_doubt(&self, column: Column, relation: &Relation) -> Option<Cost> {
        let roles = self.roles;
        let shown = &roles[column];
        let other = relation.name.column;
        // As in a row of `l r`, or of `x1 y1 x2 y2`.
        let places = [other, column].map(|it| it.wrapping_sub(shown.line.start));
        let is_corner = matches!(places, [0, 2] | [1, 3]) && shown.line.len() >= 4;
        let is_opposite = shown.repeat.is_some() && (places == [0, 1] || is_corner);
        let theirs = roles.extremes(other);
        let is_end = roles.partner[other].is_some();
        let is_other_kind = theirs.only().is_some() && shown.tally.seen > 1
            || theirs.least < 0 && roles.extremes(column).least >= 0;
        let falls = roles.partner[column] == Some(other) && relation.excess.most <= 0;
        match relation.excess.least {
            ..0 => falls.then_some(tosses(4)),
            _ if roles.shares_cap(column, relation.name) && (is_opposite || !is_end) => Some(0.0),
            _ if is_end || is_other_kind && !is_opposite && !roles.is_size[other] => None,
            _ if roles.is_size[column] => (!roles.is_size[other]).then_some(tosses(2)),
            _ if is_opposite => Some(tosses(2)),
            _ => Some(shown.repeat.map_or(SLIGHT / 2.0, |_| SLIGHT)),
        }
    }
}
