//! A repeat under way, and the accounts of the clauses that tie its blocks together.

use std::collections::HashSet;
use std::iter::once;

use crate::spec::graph::Edges;
use crate::spec::lookahead::Names;
use crate::spec::model::{Domain, Order, Position, Repeat, Slot, Span, Tuple};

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
        let index = self.done;
        let count = self.count;
        Position { index, count }
    }

    /// What the `sum` clauses of this sorted or distinct number allow its values to come to.
    pub fn total_of(&self, slot: Slot) -> Span {
        let balances = self.balances.iter().filter(|it| it.name == Some(slot));
        balances.fold(Span::ALL, |total, it| total.meet(it.allowed(0)))
    }

    fn previous(&self, slot: Slot) -> Option<i128> {
        self.previous[self.repeat.sorted.iter().position(|&it| it == slot)?]
    }

    /// The values of a sorted name that follow the block before, and leave enough for those after.
    pub(super) fn in_order(&self, slot: Slot, order: Order, domain: &Domain) -> Domain {
        let previous = self.previous(slot).map(|value| domain.rank_of(value));
        let distinct = self.repeat.is_distinct(slot);
        let later = self.position().later();
        match order.window(domain.ranks(), previous, distinct, later) {
            Span { lo, hi } if lo > hi => Span::EMPTY.into(),
            Span { lo, hi } => domain.within(Span::new(domain.at_rank(lo), domain.at_rank(hi))),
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
        self.repeated(Some(slot), names)
    }

    /// What is wrong with the tuples that `last` completes, or else the end of the block.
    pub(super) fn repeated(&self, last: Option<Slot>, names: &Names) -> Option<&'static str> {
        let is_repeated = |seen: &SeenTuples| seen.tuple.last == last && seen.holds(names);
        let fault = "an earlier block has the same values, but they must be distinct";
        self.tuples.iter().any(is_repeated).then_some(fault)
    }
}

/// The account of one `sum` clause.
pub struct Balance {
    /// What all the blocks must come to. An end that the clause leaves open is `None`.
    pub least: Option<i128>,
    pub most: Option<i128>,
    /// What the blocks so far have come to.
    pub spent: i128,
    /// Holds the cost of any block.
    pub cost: Span,
    /// The cost is a size, which grows with the round.
    pub is_size: bool,
    /// The cost is this sorted or distinct number, whose values a generator plans all at once.
    pub name: Option<Slot>,
}

impl Balance {
    /// The costs of the next block that leave the budget in reach of the `later` ones.
    pub fn allowed(&self, later: u64) -> Span {
        let after = |limit: i128, each: i128| {
            let left = limit.saturating_sub(self.spent);
            left.saturating_sub(each.saturating_mul(later.into()))
        };
        let lo = self.least.map_or(i128::MIN, |it| after(it, self.cost.hi));
        let hi = self.most.map_or(i128::MAX, |it| after(it, self.cost.lo));
        Span::new(lo, hi)
    }
}

/// The tuples that the blocks so far have had, for a `distinct` clause.
pub struct SeenTuples<'s> {
    tuple: &'s Tuple,
    /// One or two numbers of 64 bits, as most tuples are, take no allocation.
    pairs: HashSet<[i64; 2]>,
    others: HashSet<Vec<i128>>,
}

impl<'s> SeenTuples<'s> {
    pub fn new(tuple: &'s Tuple) -> Self {
        Self {
            tuple,
            pairs: HashSet::new(),
            others: HashSet::new(),
        }
    }

    /// Whether an earlier block had the current values.
    fn holds(&self, names: &Names) -> bool {
        match self.pair(names) {
            Some(pair) => self.pairs.contains(&pair),
            None => self.others.contains(&Vec::from_iter(self.values(names))),
        }
    }

    pub fn add(&mut self, names: &Names) {
        match self.pair(names) {
            Some(pair) => self.pairs.insert(pair),
            None => self.others.insert(self.values(names).collect()),
        };
    }

    /// A word's length comes before its letters, so no tuple is the start of another.
    fn values<'n>(&self, names: &'n Names) -> impl Iterator<Item = i128> + use<'n, 's> {
        let values = &names.values;
        let lists = &names.lists;
        let of_name = |&slot: &Slot| once(values[slot].lo).chain(lists[slot].iter().copied());
        // The walk reports a formula that cannot be worked out, when the block ends.
        let formulas = (self.tuple.formulas.iter()).flat_map(|it| it.value(values, lists));
        self.tuple.names.iter().flat_map(of_name).chain(formulas)
    }

    fn pair(&self, names: &Names) -> Option<[i64; 2]> {
        let mut values = self.values(names).map(i64::try_from);
        let pair = [values.next()?.ok()?, values.next().unwrap_or(Ok(0)).ok()?];
        values.next().is_none().then_some(pair)
    }
}
