//! What follows `with`. Clauses speak of the block's names, so they are read after it.

use super::declaration::ORDERED_TWICE;
use super::graph::edges_needed;
use super::parser::Parser;
use super::tokens::Token;
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{Repeat, RowRule, Step, Tuple};
use crate::spec::order::Order;

impl Parser<'_> {
    /// Returns what must hold of the repeat's count.
    pub fn clauses(&mut self, repeat: &mut Repeat) -> Result<Vec<Step>> {
        let mut conditions = Vec::new();
        loop {
            let start = self.tokens.peek();
            match start.text {
                "sum" => self.budget(repeat)?,
                "distinct" => self.tuple(repeat)?,
                "sorted" | "descending" => self.sorted(repeat)?,
                "symmetric" => self.symmetric(repeat)?,
                "tree" | "simple" | "connected" | "dag" | "reachable" | "route" => {
                    conditions.push(self.graph(repeat)?)
                }
                _ => {
                    let clauses = "`sum`, `tree`, `simple`, `connected`, `dag`, `reachable`, `route`, `distinct`, `sorted`, `descending` or `symmetric`";
                    return self.expected(clauses);
                }
            }
            let mut ends = repeat.graph.iter().flat_map(|graph| graph.ends);
            if ends.any(|end| repeat.sorted.contains(&end)) {
                let message = "an end of an edge cannot be `sorted` too; use a validator";
                return self.refuse(start, message);
            }
            if !self.tokens.eat(",") {
                break;
            }
        }
        if let Some(graph) = &mut repeat.graph {
            graph.distinct = repeat
                .tuples
                .iter()
                .any(|tuple| tuple.plain() == graph.ends);
            // With no cycle, an edge cannot come back the other way round either.
            if graph.distinct && graph.acyclic {
                graph.simple = true;
                let (condition, rule) = edges_needed("simple", graph, repeat.count.clone());
                let complaint = format!("`dag` with `distinct` needs {rule}");
                conditions.push(Step::require(condition, repeat.line, complaint));
            }
        }
        Ok(conditions)
    }

    fn sorted(&mut self, repeat: &mut Repeat) -> Result<()> {
        let order = Order::named(self.tokens.take().text);
        self.tokens.expect("(")?;
        let (name, slot) = self.known_name("a name")?;
        let var = &self.vars[slot];
        let is_inner = |name: Slot| name > repeat.slot;
        let message = if !is_inner(slot) || !var.is_number() || var.list.is_some() {
            "an order takes a single number that the block declares"
        } else if var.limits().flat_map(Expr::names).any(is_inner) {
            "the range of an ordered name can only use names from before the repeat"
        } else if var.order.is_some() {
            ORDERED_TWICE
        } else {
            repeat.sorted.push(slot);
            self.vars[slot].order = order;
            return self.tokens.expect(")");
        };
        self.refuse(name, message)
    }

    fn tuple(&mut self, repeat: &mut Repeat) -> Result<()> {
        self.tokens.take();
        self.tokens.expect("(")?;
        let start = self.tokens.peek();
        if let Some(array) = self.lone_array() {
            return self.tie_rows(repeat, start, array, RowRule::Distinct);
        }
        let mut tuple = Tuple::default();
        loop {
            let part = self.tokens.peek();
            let is_lone = matches!(self.tokens.ahead(1).text, "," | ")");
            let fits = match self.find(part.text).filter(|_| is_lone) {
                Some(slot) => {
                    self.tokens.take();
                    tuple.names.push(slot);
                    slot > repeat.slot && self.is_single(slot)
                }
                None => {
                    let formula = self.arithmetic()?;
                    tuple.formulas.push(formula.clone());
                    formula.names().iter().any(|&slot| slot > repeat.slot)
                }
            };
            if !fits {
                let message = "`distinct` takes one array, or else single values, words and expressions, of names that the block declares";
                return self.refuse(part, message);
            }
            if !self.tokens.eat(",") {
                break;
            }
        }
        tuple.names.sort_unstable();
        tuple.names.dedup();
        let used = tuple.formulas.iter().flat_map(Expr::names);
        let last = used.chain(tuple.names.last().copied()).max();
        tuple.last = last.filter(|&slot| self.is_single(slot) && !self.vars[slot].is_word());
        repeat.tuples.push(tuple);
        self.tokens.expect(")")
    }

    fn is_single(&self, slot: Slot) -> bool {
        self.vars[slot].list.is_none() && !self.vars[slot].is_derived()
    }

    fn symmetric(&mut self, repeat: &mut Repeat) -> Result<()> {
        let start = self.tokens.take();
        self.tokens.expect("(")?;
        let (name, slot) = self.known_name("a name")?;
        self.tie_rows(repeat, name, slot, RowRule::Symmetric)?;
        if repeat.open.is_some() {
            return self.refuse(start, "a symmetric matrix needs a count, as in `repeat n`");
        }
        let is_row = |step: &Step| matches!(step, Step::Value(it) if *it == slot);
        let after_row = repeat.body.iter().position(is_row).map_or(0, |at| at + 1);
        let is_square = self.length_of(slot).apply(Op::Equal, repeat.count.clone());
        let clause = self.tokens.since(start);
        let complaint = format!("`{clause}` needs as many columns as rows");
        repeat
            .body
            .insert(after_row, Step::require(is_square, start.line, complaint));
        Ok(())
    }

    /// Takes the `)` too.
    fn tie_rows(
        &mut self,
        repeat: &mut Repeat,
        name: Token,
        slot: Slot,
        rule: RowRule,
    ) -> Result<()> {
        let var = &mut self.vars[slot];
        let message = if slot < repeat.slot || var.list.is_none() && !var.is_word() {
            "this takes an array or a word that the block declares"
        } else if var.row_rule.replace(rule).is_some() {
            "these rows have a clause already; remove one"
        } else {
            if let Some(list) = &mut var.list {
                list.distinct |= rule == RowRule::Distinct;
            }
            repeat.rows.push(slot);
            return self.tokens.expect(")");
        };
        self.refuse(name, message)
    }
}
