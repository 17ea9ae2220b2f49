//! Which properties of whole arrays and repeats are more than chance.

use super::bounds::{Bounds, Limit};
use super::roles::Roles;
use super::shape::{Column, Count, Meaning};
use super::types::Type;

/// Surprises, as in `groups`. Samples are often written in order, so that takes the most.
const SURPRISINGLY_SORTED: f64 = 5.5;
const SURPRISINGLY_DISTINCT: f64 = 4.0;
const SURPRISINGLY_APART: f64 = 0.2;

/// What can follow `with`.
pub enum Clause {
    /// Such as `tree`, on these two values.
    Pair(&'static str, [Column; 2]),
    Distinct(Column),
    Sorted(Column),
    Total(Column, i128),
    JustOne(Column, u8),
}

impl Roles<'_> {
    pub fn is_sorted(&self, column: Column) -> bool {
        let is_sorted = self.evidence[column].arrangement.sorted >= Some(SURPRISINGLY_SORTED);
        // A sorted permutation leaves nothing to choose.
        let is_permutation = || {
            self.is_distinct(column)
                && self.caps[column]
                    .iter()
                    .any(|it| self.group_count(column) == Some(Count::Plus(it.column, 0)))
        };
        is_sorted && self.types[column] == Type::Integer && !is_permutation()
    }

    /// Indices are often distinct, so it takes less to believe it of them.
    pub fn is_distinct(&self, column: Column) -> bool {
        let is_index = self.caps[column]
            .iter()
            .any(|it| it.meaning != Meaning::Position);
        let enough = if is_index {
            SURPRISINGLY_APART
        } else {
            SURPRISINGLY_DISTINCT
        };
        let has_parents = self.caps[column]
            .iter()
            .any(|it| it.meaning == Meaning::Position);
        self.types[column] == Type::Integer
            && !has_parents
            && self.evidence[column].arrangement.distinct >= Some(enough)
    }

    /// The two ends, the name that counts the vertices, and whether the edges join them all.
    fn edges(&self, repeat: usize) -> Option<([Column; 2], Column, bool)> {
        let ([u, v], pairing) = self.evidence.parts[repeat].pair.as_ref()?;
        let vertices = self.partner[*u].and(self.caps[*u].first())?.column;
        let ends = [*u, *v].map(|end| self.evidence[end].tally.relation(vertices));
        let from_zero = ends.iter().flatten().all(|it| it.excess.most < 0);
        let starts_alike = self.constants(*u).least == i128::from(!from_zero);
        Some((
            [*u, *v],
            vertices,
            pairing.connects.contains(&vertices) && starts_alike,
        ))
    }

    pub fn is_tree(&self, repeat: usize) -> bool {
        self.edges(repeat)
            .is_some_and(|(_, vertices, is_connected)| {
                is_connected && self.shape.count_of(repeat) == Some(Count::Plus(vertices, -1))
            })
    }

    /// Whether the rows are `l r` and not edges.
    pub fn is_intervals(&self, repeat: usize) -> bool {
        self.edges(repeat)
            .is_some_and(|([u, v], vertices, is_connected)| {
                let rises = self.evidence[v]
                    .tally
                    .relation(u)
                    .is_some_and(|it| it.excess.least >= 0);
                let has_items = self.evidence.declared.iter().any(|&it| {
                    let count = Some(Count::Plus(vertices, 0));
                    self.evidence[it].is_array && self.group_count(it) == count
                        || self.types[it] == Type::Word(count)
                });
                rises && has_items && !is_connected
            })
    }

    pub fn clauses(&self, repeat: usize) -> Vec<Clause> {
        let facts = &self.evidence.parts[repeat];
        let mut clauses = self.pair_clauses(repeat);
        if let Some(&first) = facts
            .singles
            .first()
            .filter(|&&it| self.identifies_rows(it))
        {
            clauses = vec![Clause::Distinct(first)];
        }
        if let Some(&first) = facts.singles.first().filter(|&&it| self.orders_rows(it)) {
            if self.evidence[first].arrangement.distinct.is_some() {
                clauses = vec![Clause::Distinct(first)];
            }
            clauses.push(Clause::Sorted(first));
        }
        for &column in &facts.singles {
            let total = self.evidence[column].largest_total;
            let most = self
                .constants(column)
                .most
                .saturating_mul(facts.blocks.most);
            let is_size = self.is_size[column] || self.types[column] == Type::Word(None);
            if is_size && total >= 1000 && most > 2 * total {
                clauses.push(Clause::Total(column, total));
            }
            clauses.extend(
                self.landmarks(column, facts.runs)
                    .map(|it| Clause::JustOne(column, it)),
            );
        }
        clauses
    }

    /// Whether the rows come in the order of this number. Edges are often listed so, but need not be.
    fn orders_rows(&self, column: Column) -> bool {
        let is_free = |limit: Limit| {
            limit
                .names
                .iter()
                .all(|it| it.0.meaning != Meaning::Position)
        };
        self.is_sorted(column)
            && self.partner[column].is_none()
            && !self.is_size[column]
            && is_free(self.bounds(column).high)
    }

    /// Whether the column is a name or a number that no two rows share.
    fn identifies_rows(&self, column: Column) -> bool {
        let facts = &self.evidence[column];
        let enough = match self.types[column] {
            _ if self.partner[column].is_some() || self.is_size[column] => return false,
            Type::Word(None) if facts.tally.seen >= 3 && facts.tally.lengths.most > 1 => 0.0,
            Type::Pattern if facts.tally.seen >= 3 && facts.tally.form().is_some() => 0.0,
            Type::Integer if self.is_distinct(column) => SURPRISINGLY_DISTINCT,
            _ => return false,
        };
        facts.arrangement.distinct >= Some(enough)
    }

    /// The letters of which each grid has just one, as it has a start.
    fn landmarks(&self, column: Column, grids: u64) -> impl Iterator<Item = u8> {
        let facts = &self.evidence[column];
        let is_grid = matches!(self.types[column], Type::Word(Some(_)))
            && (facts.lone_letters.len() + 1..=8).contains(&facts.tally.alphabet().len())
            && (facts.tally.letter_count() >= 6 * grids || grids >= 3);
        facts
            .lone_letters
            .iter()
            .copied()
            .filter(move |it| is_grid && !it.is_ascii_digit())
    }

    fn pair_clauses(&self, repeat: usize) -> Vec<Clause> {
        let Some((ends, pairing)) = &self.evidence.parts[repeat].pair else {
            return Vec::new();
        };
        let is_plain = |&end: &Column| self.types[end] == Type::Integer && !self.is_size[end];
        // So many problems promise different points that two are evidence enough. Queries may recur.
        let enough = match self.partner[ends[0]] {
            None => f64::MIN_POSITIVE,
            Some(_) => SURPRISINGLY_APART,
        };
        let is_distinct = ends.iter().all(is_plain) && pairing.distinct >= Some(enough);
        let properties = match self.edges(repeat) {
            Some(_) if self.is_intervals(repeat) => vec![],
            Some(_) if self.is_tree(repeat) => vec![("tree", true)],
            Some(([_, v], _, is_connected)) => {
                let Bounds { low, high, .. } = self.bounds(v);
                let has_direction = low.names.len() + high.names.len() > 1;
                vec![
                    ("simple", pairing.simple),
                    ("distinct", !pairing.simple && is_distinct),
                    ("connected", is_connected),
                    ("dag", pairing.acyclic >= Some(3) && !has_direction),
                ]
            }
            None => vec![("distinct", is_distinct)],
        };
        let holding = properties.into_iter().filter(|(_, holds)| *holds);
        holding.map(|(word, _)| Clause::Pair(word, *ends)).collect()
    }

    /// Whether the clauses already keep an end of an edge from the other end.
    pub fn rules_out_loops(&self, end: Column) -> bool {
        let clauses = self.evidence[end].repeat.map(|it| self.pair_clauses(it));
        let does = |clause: &Clause| matches!(clause, Clause::Pair("tree" | "simple" | "dag", ends) if ends.contains(&end));
        clauses.iter().flatten().any(does)
    }
}
