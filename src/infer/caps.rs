//! Finds the names that bound a column from above, as `n` does a vertex. In a few samples many
//! names are never passed, so what counts is whether the values follow the name.

use super::roles::Roles;
use super::shape::{Column, Count, Meaning, Variable};
use super::tally::{Extremes, Relation};
use super::types::Type;

/// Slacks, as in `ColumnTally::slack`: the most at which values are taken to follow a name; the most
/// for a name that seldom bounds anything; and how far a second name may trail the best.
const LIKELY: f64 = 2.5;
const CERTAIN: f64 = -8.0;
const RIVALLING: f64 = 1.5;

impl Roles<'_> {
    pub fn caps_of(&self, column: Column) -> Vec<Variable> {
        if self.is_flag(column) {
            return Vec::new();
        }
        let mut caps = self.ceilings(column);
        caps.retain(|(slack, _)| *slack <= LIKELY);
        if let Some(&(_, position)) = caps.iter().find(|it| it.1.meaning == Meaning::Position) {
            return vec![position];
        }
        // What a size within its block explains needs no help from the number of blocks.
        if let Some(repeat) = self.evidence[column].repeat {
            let is_inner_size =
                |name: Column| self.evidence[name].repeat == Some(repeat) && self.is_count[name];
            if caps.iter().any(|(_, name)| is_inner_size(name.column)) {
                caps.retain(|&(_, name)| !self.repeats_of(name).contains(&repeat));
            }
        }
        let tightest = |among_peers: bool| {
            let caps = caps
                .iter()
                .filter(move |it| self.is_peer(column, it.1) == among_peers);
            let least = caps.clone().next().map_or(0.0, |it| it.0);
            caps.take(2)
                .filter(move |it| it.0 <= least + RIVALLING)
                .map(|it| it.1)
        };
        tightest(false).chain(tightest(true)).collect()
    }

    /// Only ever 0 or 1, which any small size would seem to bound.
    pub fn is_flag(&self, column: Column) -> bool {
        let tally = &self.evidence[column].tally;
        let is_binary = tally.numbers == Extremes { least: 0, most: 1 };
        is_binary && tally.seen >= 4 && !self.is_count[column]
    }

    /// The names that the values never pass, and that could well be why; each with its slack,
    /// the tightest first.
    pub fn ceilings(&self, column: Column) -> Vec<(f64, Variable)> {
        let (tally, most) = (&self.evidence[column].tally, self.extremes(column).most);
        let unpassed = self
            .relations(column)
            .filter(|it| most > 0 && it.excess.most <= 0);
        let mut ceilings: Vec<_> = unpassed
            .map(|it| (tally.slack(it, most), it.name))
            .collect();
        ceilings.retain(|&(slack, name)| self.could_bound(column, name, slack));
        ceilings.sort_by(|a, b| a.0.total_cmp(&b.0));
        ceilings
    }

    fn could_bound(&self, column: Column, name: Variable, slack: f64) -> bool {
        let facts = &self.evidence[column];
        if name.meaning == Meaning::Position {
            let is_own = !facts.is_array || name.column == column + 1;
            let is_first = facts.is_array || facts.line.start == column;
            let lacks_root = matches!(self.group_count(column), Some(Count::Plus(_, -1)));
            return is_own && (is_first && lacks_root || slack < CERTAIN && facts.tally.seen >= 40);
        }
        if !self.is_peer(column, name) {
            // An index is never below -1, the usual mark for "none".
            let is_unlikely = self.counts_queries(name) || self.extremes(column).least < -1;
            return !self.counts_cases(name) && (slack < CERTAIN || !is_unlikely);
        }
        // Each pair of peers is in order half the time anyway.
        facts.tally.seen
            >= match facts.repeat {
                _ if self.is_count[column] => 3,
                _ if self.is_count[name.column] || name.meaning == Meaning::Length => 1,
                None if facts.line.start + 1 == column => 1,
                None => 2,
                Some(_) => 5,
            }
    }

    /// The repeats that the name counts, if it counts nothing else.
    fn repeats_of(&self, name: Variable) -> Vec<usize> {
        let counts_it = |&at: &usize| self.shape.count_of(at) == Some(Count::Plus(name.column, 0));
        let repeats = Vec::from_iter((0..self.shape.parts.len()).filter(counts_it));
        let mut uses = self.shape.counts();
        uses.retain(|it| it.columns().contains(&name.column));
        if repeats.len() == uses.len() {
            repeats
        } else {
            Vec::new()
        }
    }

    /// Whether the name counts only blocks of several lines, as `t` does.
    fn counts_cases(&self, name: Variable) -> bool {
        let is_long = |&at: &usize| self.shape.end_of(at) > Some(at + 3);
        self.repeats_of(name).iter().any(is_long)
    }

    /// Whether the name counts only cases, or comes after a size and counts only rows, as `q` does.
    fn counts_queries(&self, name: Variable) -> bool {
        let mut earlier = self.relations(name.column);
        let is_later = earlier.any(|it| self.is_peer(name.column, it.name));
        self.counts_cases(name) || is_later && !self.repeats_of(name).is_empty()
    }

    /// A repeat's first two values, if one name bounds both; and that name.
    pub fn ends_of_edges(&self, repeat: usize) -> Option<([Column; 2], Variable)> {
        let (ends, pairing) = self.evidence.parts[repeat].pair.as_ref()?;
        let could_be_vertex = |&end: &Column| {
            self.types[end] == Type::Integer && !self.is_count[end] && self.extremes(end).least >= 0
        };
        let never_passes = |it: &Relation| it.excess.most <= 0;
        let bounds_both = |name: &Variable| {
            let is_below = |&end: &Column| {
                self.evidence[end]
                    .tally
                    .relation(name.column)
                    .is_some_and(never_passes)
            };
            name.meaning == Meaning::Number && self.can_mention(*name) && ends.iter().all(is_below)
        };
        let spanned = pairing.connects.iter().map(|&column| Variable {
            column,
            meaning: Meaning::Number,
        });
        let caps = ends.map(|end| {
            self.caps[end]
                .iter()
                .find(|it| it.column != ends[0])
                .copied()
        });
        let agreed = match caps {
            [Some(first), Some(second)] => (first == second).then_some(first),
            [first, second] => first.or(second).filter(|_| pairing.simple),
        };
        let mut names = spanned.filter(|&it| !self.counts_queries(it)).chain(agreed);
        names
            .find(bounds_both)
            .filter(|_| ends.iter().all(could_be_vertex))
            .map(|name| (*ends, name))
    }
}
