//! Goes through the blocks of a repeat, and keeps its accounts.

use super::blocks::{Balance, Blocks, SeenTuples};
use super::request::{Flow, stuck};
use super::source::{SourceKind, ValueSource, Walk};
use crate::error::{Error, Result};
use crate::spec::graph::Edges;
use crate::spec::model::{Budget, Expr, Repeat, Span};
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
        let balances = repeat.budgets.iter().map(|it| self.balance(repeat, it));
        let balances = balances.collect::<Flow<_>>()?;
        for &slot in &repeat.rows {
            self.earlier.forget_rows(slot);
        }
        let mut edges = None;
        if let Some(graph) = &repeat.graph {
            let [first, last] = &graph.vertices;
            let vertices = self.span_between(first, last, repeat.line)?;
            let count_is_unknown = S::KIND == SourceKind::Reader && repeat.open.is_some();
            let expected = if count_is_unknown { 0 } else { count };
            edges = Some(Edges::new(graph, vertices, expected));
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

    fn balance(&mut self, repeat: &Repeat, budget: &Budget) -> Flow<Balance> {
        self.names.forecast(&budget.inputs, repeat.slot);
        let vars = &self.names.spec.vars;
        let mut cost = self.names.span(&budget.cost);
        if S::KIND == SourceKind::Reader {
            // The fault belongs to the block that passes the limit, not to one before it.
            cost = cost.hull(Span::point(0));
        }
        let limit = |end: &Option<Expr>| end.as_ref().map(|end| self.work_out(end, repeat.line));
        let mut inner = budget.inputs.iter().filter(|&&slot| slot > repeat.slot);
        Ok(Balance {
            least: limit(&budget.least).transpose()?,
            most: limit(&budget.most).transpose()?,
            spent: 0,
            cost,
            is_size: inner.any(|&slot| vars[slot].role.sized && budget.cost.mentions(slot)),
            // The ends of an edge have a plan of their own, which knows nothing of totals.
            name: (repeat.constrained_cost(budget, vars)).filter(|&slot| !vars[slot].role.vertex),
        })
    }

    /// Walks the next block. If it is stuck, `blocks` is unchanged and it can be tried again.
    pub fn block(&mut self, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        self.move_to(repeat.position, blocks.done)?;
        for (budget, balance) in repeat.budgets.iter().zip(&blocks.balances) {
            let (allowed, share) = self.source.share(balance, blocks.position());
            self.names.values[budget.floor] = Span::point(allowed.lo);
            self.names.values[budget.room] = Span::point(allowed.hi);
            self.names.values[budget.share] = Span::point(share);
        }
        let watched = self.terminators.clone();
        if let Some(line) = repeat.terminator() {
            self.terminators.watch(line);
        }
        let walked = self.steps(&repeat.body, Some(blocks));
        let settled = walked.and_then(|()| self.settle(blocks));
        settled.inspect_err(|_| self.terminators = watched)
    }

    /// Enters the block just walked in the repeat's accounts.
    fn settle(&mut self, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        for formula in repeat.tuples.iter().flat_map(|tuple| &tuple.formulas) {
            self.work_out(formula, repeat.line)?;
        }
        blocks.repeated(None, &self.names).map_or(Ok(()), stuck)?;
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
        for (budget, balance) in blocks.repeat.budgets.iter().zip(&blocks.balances) {
            if !balance.allowed(0).contains(0) {
                return stuck(&budget.complaint);
            }
            if let Some(slot) = budget.subtotal {
                self.names.values[slot] = Span::point(balance.spent);
            }
        }
        let fault = blocks.edges.as_ref().and_then(Edges::final_fault);
        fault.map_or(Ok(()), stuck)
    }

    pub fn note_idle_block(&mut self, blocks: &Blocks) -> Result<()> {
        self.idle_blocks += 1;
        if self.idle_blocks <= MOST_IDLE_BLOCKS {
            return Ok(());
        }
        let line = blocks.repeat.line;
        let most = show_count(MOST_IDLE_BLOCKS);
        Err(Error::usage(format!(
            "the repeat on line {line} of the spec has over {most} blocks with nothing in them; lower its count"
        )))
    }
}
