//! Goes through the blocks of a repeat, and keeps its accounts.

use super::blocks::{Blocks, REPEATED};
use super::budget::Spending;
use super::source::{SourceKind, ValueSource};
use super::state::Walk;
use super::stop::{Flow, WalkStop};
use super::tuples::SeenTuples;
use crate::error::Error;
use crate::spec::graph::Edges;
use crate::spec::model::Repeat;
use crate::spec::span::Span;
use crate::spec::writer::Punctuation;
use crate::units::show_count;

/// Blocks that hold no text are not bounded by the size of the input.
const MOST_IDLE_BLOCKS: u64 = 1_000_000;
/// What remembering an edge or a tuple costs, in steps.
const MEMORY_WORK: u64 = 10;

impl<'s, S: ValueSource> Walk<'s, S> {
    pub(super) fn repeat(&mut self, repeat: &'s Repeat) -> Flow {
        if let Some(open) = &repeat.open {
            if S::KIND == SourceKind::Reader {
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
            .map(|budget| self.balance(repeat, budget, S::KIND == SourceKind::Reader));
        let balances = balances.collect::<Flow<_>>()?;
        repeat
            .rows
            .iter()
            .for_each(|&slot| self.earlier.forget_rows(slot));
        let mut edges = None;
        if let Some(graph) = &repeat.graph {
            let first = self.work_out(&graph.first_vertex, repeat.line)?;
            let last = self.work_out(&graph.last_vertex, repeat.line)?;
            let is_only_a_bound = S::KIND == SourceKind::Reader && repeat.open.is_some();
            let expected = if is_only_a_bound { 0 } else { count };
            edges = Some(Edges::new(graph, Span::new(first, last), expected));
        }
        Ok(Blocks {
            repeat,
            count,
            done: 0,
            edges,
            balances,
            tuples: repeat.tuples.iter().map(SeenTuples::new).collect(),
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
        for formula in repeat.tuples.iter().flat_map(|tuple| &tuple.formulas) {
            self.work_out(formula, repeat.line)?;
        }
        let is_repeated = |seen: &SeenTuples| seen.tuple.last.is_none() && seen.holds(&self.names);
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
        for &slot in &repeat.rows {
            self.earlier
                .note_row(slot, &self.names.spec.vars[slot], &self.names.lists[slot]);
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
