//! Finds the names that bound a column from above, as `n` does a vertex. In a few samples many
//! names are never passed, so what counts is whether the values follow the name.

use super::cost::{Cost, SLIGHT, UNUSUAL, tosses, when};
use super::roles::Roles;
use super::shape::{Column, Quantity, Variable, linear};
use crate::statement::Term;

impl Roles<'_> {
    /// The names that it follows best: one from outside its block, and one from within.
    pub fn caps_of(&self, column: Column) -> Vec<Variable> {
        let mut caps = self.ceilings(column);
        // Indexes are so common that the values must speak against it.
        caps.retain(|(following, _)| *following >= -SLIGHT && !self.is_flag(column));
        if let Some(&(_, position)) = caps.iter().find(|(_, name)| name.is_position()) {
            return vec![position];
        }
        // What a size within its block explains needs no help from the number of blocks.
        if let Some(repeat) = self[column].repeat {
            let is_inner_size = |it: Column| self[it].repeat == Some(repeat) && self.is_count[it];
            if caps.iter().any(|(_, name)| is_inner_size(name.column)) {
                caps.retain(|&(_, name)| !self.repeats_of(name).contains(&repeat));
            }
        }
        let tightest = |among_peers: bool| {
            let caps = (caps.iter()).filter(move |it| self.is_peer(column, it.1) == among_peers);
            let best = caps.clone().next().map_or(0.0, |it| it.0);
            // The samples cannot choose between two that are nearly as good.
            caps.take(2).filter(move |it| it.0 >= best - SLIGHT / 2.0)
        };
        let caps = tightest(false).chain(tightest(true));
        caps.map(|it| it.1).collect()
    }

    /// The names that the values never pass, and that could well be why; each with how closely they
    /// follow it, the closest first.
    pub fn ceilings(&self, column: Column) -> Vec<(Cost, Variable)> {
        let tally = &self[column].tally;
        let most = self.extremes(column).most;
        let unpassed = (self.relations(column)).filter(|it| most > 0 && it.excess.most <= 0);
        let mut ceilings = Vec::from_iter(unpassed.map(|it| (tally.following(it, most), it.name)));
        ceilings.retain(|&(following, name)| self.could_bound(column, name, following));
        ceilings.sort_by(|a, b| b.0.total_cmp(&a.0));
        ceilings
    }

    fn could_bound(&self, column: Column, name: Variable, following: Cost) -> bool {
        let shown = &self[column];
        if name.is_position() {
            let is_own = !shown.is_array || name.column == column + 1;
            let is_first = shown.is_array || shown.line.start == column;
            let lacks_root = matches!(self.group_count(column).and_then(linear), Some((_, -1)));
            return is_own && (is_first && lacks_root || following > 4.0 * UNUSUAL);
        }
        if !self.is_peer(column, name) {
            // An index is never below -1, the usual mark for "none".
            let is_unlikely = self.counts_queries(name) || self.extremes(column).least < -1;
            return !self.counts_cases(name) && (following > UNUSUAL || !is_unlikely);
        }
        // Each pair of peers is in order half the time anyway.
        let doubt = match shown.repeat {
            _ if self.is_count[column] => SLIGHT / 2.0,
            _ if self.is_count[name.column] => 0.0,
            _ if name.quantity == Quantity::Length => tosses(2),
            None => when(shown.line.start + 1 != column, tosses(2)),
            Some(_) => SLIGHT,
        };
        tosses(shown.tally.seen) >= doubt
    }

    /// The repeats that the name counts, if it counts nothing else.
    fn repeats_of(&self, name: Variable) -> Vec<usize> {
        let repeats = Vec::from_iter(self.shape.repeats_counted_by(name.column));
        let mut uses = self.shape.counts();
        uses.retain(|it| it.names().contains(&&name.column));
        let is_all = uses.len() == repeats.len();
        if is_all { repeats } else { Vec::new() }
    }

    /// Whether the name counts only cases: blocks of several lines; or, if one sample is all there
    /// is to go by, whatever the rest of it holds, unless that is edges.
    fn counts_cases(&self, name: Variable) -> bool {
        let holds_cases = |&at: &usize| {
            let shown = &self[name.column];
            let parts = &self.shape.parts;
            let end = self.shape.end_of(at);
            let is_all_the_rest = at == 1 && end == Some(parts.len() - 1) && shown.is_alone();
            let has_arrays = parts[at + 1].rows().iter().any(|it| it.array.is_some());
            end > Some(at + 2) || is_all_the_rest && shown.tally.seen == 1 && !has_arrays
        };
        self.repeats_of(name).iter().any(holds_cases)
    }

    /// Whether the name counts only cases, or comes after a size and counts only rows, as `q` does.
    fn counts_queries(&self, name: Variable) -> bool {
        let is_later = self.peers(name.column).next().is_some();
        self.counts_cases(name) || is_later && !self.repeats_of(name).is_empty()
    }

    /// A repeat's first two values, if one name bounds both; and that name.
    pub fn ends_of_edges(&self, repeat: usize) -> Option<([Column; 2], Variable)> {
        let ends @ [u, v] = self.evidence.parts[repeat].pair?;
        let is_value = |end: Column| self.is_integer(end) && !self.is_count[end];
        let could_be_vertex = |&end: &Column| is_value(end) && self.extremes(end).least >= 0;
        let relation = |end: Column, name: Column| self[end].tally.relation(name);
        let bounds_both = |name: &Variable| {
            let bounds = |end| relation(end, name.column).is_some_and(|it| it.excess.most <= 0);
            name.quantity == Quantity::Number && bounds(u) && bounds(v)
        };
        let has_loop = relation(v, u).is_none_or(|it| it.was_equal);
        let caps = ends.map(|end| self.caps[end].iter().find(|it| it.column != u).copied());
        let agreed = caps.into_iter().filter(|_| caps[0] == caps[1] || !has_loop);
        // One edge fewer than a name is the mark of a tree.
        let tree = match self.shape.count_of(repeat).and_then(linear) {
            Some((column, -1)) if !has_loop => relation(u, column).map(|it| it.name),
            _ => None,
        };
        let name = tree.into_iter().chain(agreed.flatten()).find(bounds_both)?;
        ends.iter().all(could_be_vertex).then_some((ends, name))
    }

    /// What counts the vertices, if the repeat's rows are edges.
    pub fn vertices(&self, repeat: usize) -> Option<Column> {
        let [u, _] = self.evidence.parts[repeat].pair?;
        Some(self.partner[u].and(self.caps[u].first())?.column)
    }

    pub fn could_be_tree(&self, repeat: usize) -> bool {
        let count = self.shape.count_of(repeat).and_then(linear);
        count.is_some() && count == self.vertices(repeat).map(|it| (it, -1))
    }

    /// Whether the rows are `l r`, over the items of an array or a word, and not edges.
    pub fn is_intervals(&self, repeat: usize) -> bool {
        let (Some([u, v]), Some(size)) = (self.evidence.parts[repeat].pair, self.vertices(repeat))
        else {
            return false;
        };
        let rises = (self[v].tally.relation(u)).is_some_and(|it| it.excess.least >= 0);
        let count = |it: Column| self.lengths[it].or(self.array_count(it));
        let mut columns = self.evidence.declared.iter();
        let has_items = columns.any(|&it| count(it) == Some(&Term::Name(size)));
        rises && has_items && !self.could_be_tree(repeat)
    }
}
