//! A repeat under way, and the clauses that tie its blocks together.

use super::budget::{Balance, Spending};
use super::tuples::SeenTuples;
use crate::spec::domain::Domain;
use crate::spec::expr::Slot;
use crate::spec::graph::Edges;
use crate::spec::lookahead::Names;
use crate::spec::measure::Position;
use crate::spec::model::Repeat;
use crate::spec::order::Order;
use crate::spec::span::Span;

pub const REPEATED: &str = "an earlier block has the same values, but they must be distinct";

pub struct Blocks<'s> {
    pub repeat: &'s Repeat,
    /// For a reader of blocks with no count written, the most that there can be.
    pub count: u64,
    pub done: u64,
    pub edges: Option<Edges<'s>>,
    pub(super) balances: Vec<Balance>,
    pub(super) tuples: Vec<SeenTuples<'s>>,
    /// For each of its sorted names, the value in the block before.
    pub(super) previous: Vec<Option<i128>>,
}

impl Blocks<'_> {
    pub fn position(&self) -> Position {
        let (index, count) = (self.done, self.count);
        Position { index, count }
    }

    /// What the `sum` clauses of this sorted or distinct number allow its values to come to.
    pub fn total_of(&self, slot: Slot) -> Span {
        let balances = self.balances.iter().filter(|it| it.name == Some(slot));
        let totals = balances.map(|&balance| Spending::new(balance, 0).allowed);
        totals.fold(Span::ALL, Span::meet)
    }

    fn previous(&self, slot: Slot) -> Option<i128> {
        self.previous[self
            .repeat
            .sorted
            .iter()
            .position(|&sorted| sorted == slot)?]
    }

    /// The values of a sorted name that follow the block before, and leave enough for those after.
    pub(super) fn in_order(&self, slot: Slot, order: Order, domain: &Domain) -> Domain {
        let previous = self.previous(slot).map(|value| domain.rank_of(value));
        let (distinct, later) = (self.repeat.is_distinct(slot), self.position().later());
        match order.window(domain.ranks(), previous, distinct, later) {
            ranks if ranks.is_empty() => Span::EMPTY.into(),
            ranks => domain.within(Span::new(
                domain.at_rank(ranks.lo),
                domain.at_rank(ranks.hi),
            )),
        }
    }

    /// What is wrong with the value just set for `slot`, given the blocks before.
    #[inline]
    pub(super) fn fault(&self, slot: Slot, names: &mut Names) -> Option<&'static str> {
        if let Some(edges) = &self.edges
            && edges.graph.ends[1] == slot
        {
            names.work += 2;
            let ends = edges.graph.ends.map(|end| names.values[end].lo);
            if let Some(fault) = edges.fault(ends, self.position()) {
                return Some(fault);
            }
        }
        if let Some(order) = names.spec.vars[slot].order
            && order.forbids(self.previous(slot), names.values[slot].lo)
        {
            return Some(order.pick(
                "this value is less than the one in the block before, but they must be sorted",
                "this value is more than the one in the block before, but they must be descending",
            ));
        }
        let is_repeated = |seen: &SeenTuples| seen.tuple.last == Some(slot) && seen.holds(names);
        self.tuples.iter().any(is_repeated).then_some(REPEATED)
    }
}
