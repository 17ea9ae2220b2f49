//! A repeat under way, and the clauses that tie its blocks together.

use super::budget::{Balance, Spending};
use super::tuples::SeenTuples;
use super::{Flow, Manner, ValueSource, Walk, WalkStop};
use crate::error::Error;
use crate::spec::domain::Domain;
use crate::spec::expr::Slot;
use crate::spec::graph::Edges;
use crate::spec::lookahead::Names;
use crate::spec::measure::Position;
use crate::spec::model::Repeat;
use crate::spec::span::Span;
use crate::spec::writer::Punctuation;
use crate::units::show_count;

/// Blocks that hold no text are not bounded by the size of the input.
const MOST_IDLE_BLOCKS: u64 = 1_000_000;
/// What remembering an edge or a tuple costs, in steps.
const MEMORY_WORK: u64 = 10;
const REPEATED: &str = "an earlier block has the same values, but they must be distinct";

pub struct Blocks<'s> {
    pub repeat: &'s Repeat,
    /// For a reader of blocks with no count written, the most that there can be.
    pub count: u64,
    pub done: u64,
    pub edges: Option<Edges<'s>>,
    balances: Vec<Balance>,
    tuples: Vec<SeenTuples<'s>>,
    /// For each of its sorted names, the value in the block before.
    previous: Vec<Option<i128>>,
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
    pub(super) fn in_order(&self, slot: Slot, domain: &Domain) -> Domain {
        let (ranks, step) = (domain.ranks(), i128::from(self.repeat.is_distinct(slot)));
        let lo = self
            .previous(slot)
            .map_or(i128::MIN, |previous| previous.saturating_add(step));
        match ranks
            .hi
            .checked_sub(step * i128::from(self.position().later()))
        {
            Some(rank) if rank >= ranks.lo => domain.within(Span::new(lo, domain.at_rank(rank))),
            _ => Span::EMPTY.into(),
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
        if Some(names.values[slot].lo) < self.previous(slot) {
            return Some(
                "this value is less than the one in the block before, but they must be sorted",
            );
        }
        let is_repeated = |seen: &SeenTuples| seen.ends_with_number(slot) && seen.holds(names);
        self.tuples.iter().any(is_repeated).then_some(REPEATED)
    }
}

impl<'s, S: ValueSource> Walk<'s, S> {
    pub(super) fn repeat(&mut self, repeat: &'s Repeat) -> Flow {
        if let Some(open) = &repeat.open {
            if S::MANNER == Manner::Reads {
                let most = self.domain(&self.names.spec.vars[open.count])?.span.hi;
                self.names.values[open.count] = Span::point(most);
            } else {
                self.value(open.count, None)?;
            }
        }
        let mut blocks = self.begin(repeat)?;
        S::repeat(self, &mut blocks)?;
        // A counter works out some repeats without walking them.
        if blocks.done == blocks.count {
            self.finish(&blocks)?;
        }
        let Some(line) = repeat.terminator() else {
            return Ok(());
        };
        self.terminators.text(line.as_bytes(), None);
        self.terminators.end_line()?;
        self.source.punctuate(Punctuation::Terminator(line))
    }

    pub fn begin(&mut self, repeat: &'s Repeat) -> Flow<Blocks<'s>> {
        let count = self.count(&repeat.count, repeat.line)?;
        let balances = repeat
            .budgets
            .iter()
            .map(|budget| self.balance(repeat, budget));
        let balances = balances.collect::<Flow<_>>()?;
        let mut edges = None;
        if let Some(graph) = &repeat.graph {
            let first = self.work_out(&graph.first_vertex, repeat.line)?;
            let last = self.work_out(&graph.last_vertex, repeat.line)?;
            let is_only_a_bound = S::MANNER == Manner::Reads && repeat.open.is_some();
            let expected = if is_only_a_bound { 0 } else { count };
            edges = Some(Edges::new(graph, Span::new(first, last), expected));
        }
        Ok(Blocks {
            repeat,
            count,
            done: 0,
            edges,
            balances,
            tuples: (repeat.tuples.iter())
                .map(|tuple| SeenTuples::new(tuple, self.names.spec))
                .collect(),
            previous: vec![None; repeat.sorted.len()],
        })
    }

    /// Walks the next block. If it is stuck, `blocks` is unchanged and it can be tried again.
    pub fn block(&mut self, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        self.move_to(repeat.position, blocks.done)?;
        for (budget, &balance) in repeat.budgets.iter().zip(&blocks.balances) {
            let spending = Spending::new(balance, blocks.position().later().into());
            let (allowed, share) = self.source.share(&spending);
            self.names.values[budget.floor] = Span::point(allowed.lo);
            self.names.values[budget.room] = Span::point(allowed.hi);
            self.names.values[budget.share] = Span::point(share);
        }
        let watched = self
            .terminators
            .is_watching()
            .then(|| self.terminators.clone());
        if let Some(line) = repeat.terminator() {
            self.terminators.watch(line);
        }
        let outcome = self
            .steps(&repeat.body, Some(blocks))
            .and_then(|()| self.settle(blocks));
        if outcome.is_err() {
            self.terminators = watched.unwrap_or_default();
        }
        outcome
    }

    /// Enters the block just walked in the repeat's accounts.
    fn settle(&mut self, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        // A word's letters come after the value that `fault` is asked about.
        let is_repeated = |seen: &SeenTuples| seen.ends_with_word && seen.holds(&self.names);
        if blocks.tuples.iter().any(is_repeated) {
            return Err(WalkStop::Stuck(REPEATED.to_owned()));
        }
        for seen in &mut blocks.tuples {
            seen.add(&self.names);
            self.names.work += MEMORY_WORK;
        }
        for (budget, balance) in repeat.budgets.iter().zip(&mut blocks.balances) {
            let cost = self.work_out(&budget.cost, repeat.line)?;
            balance.spent = balance.spent.saturating_add(cost);
        }
        if let Some(edges) = &mut blocks.edges {
            edges.add(edges.graph.ends.map(|end| self.names.values[end].lo));
            self.names.work += MEMORY_WORK;
        }
        for (previous, &slot) in blocks.previous.iter_mut().zip(&repeat.sorted) {
            *previous = Some(self.names.values[slot].lo);
        }
        blocks.done += 1;
        Ok(())
    }

    /// Checks what can only be told after the last block.
    pub fn finish(&mut self, blocks: &Blocks) -> Flow {
        for (budget, &balance) in blocks.repeat.budgets.iter().zip(&blocks.balances) {
            if !Spending::new(balance, 0).allowed.contains(0) {
                return Err(WalkStop::Stuck(budget.complaint.clone()));
            }
            if let Some(slot) = budget.subtotal {
                self.names.values[slot] = Span::point(balance.spent);
            }
        }
        let fault = blocks.edges.as_ref().and_then(Edges::final_fault);
        fault.map_or(Ok(()), |fault| Err(WalkStop::Stuck(fault)))
    }

    pub fn note_idle_block(&mut self, blocks: &Blocks) -> Flow {
        self.idle_blocks += 1;
        if self.idle_blocks > MOST_IDLE_BLOCKS {
            return Err(WalkStop::Failed(Error::usage(format!(
                "the repeat on line {} of the spec has over {} blocks with nothing in them; \
                 lower its count",
                blocks.repeat.line,
                show_count(MOST_IDLE_BLOCKS)
            ))));
        }
        Ok(())
    }
}
