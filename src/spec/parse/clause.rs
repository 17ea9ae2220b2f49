//! What follows `with`. Clauses speak of the block's names, so they are read after it.

use super::graph::edges_needed;
use super::parser::Parser;

use crate::error::Result;
use crate::spec::expr::{Expr, Slot};
use crate::spec::model::{Repeat, Step, Tuple};

impl Parser<'_> {
    /// Returns what must hold of the repeat's count.
    pub fn clauses(&mut self, repeat: &mut Repeat) -> Result<Vec<Step>> {
        let mut conditions = Vec::new();
        loop {
            let start = self.tokens.peek();
            match start.text {
                "sum" => self.budget(repeat)?,
                "distinct" => self.tuple(repeat)?,
                "sorted" => self.sorted(repeat)?,
                "tree" | "simple" | "connected" | "dag" | "reachable" | "route" => {
                    conditions.push(self.graph(repeat)?)
                }
                _ => {
                    let clauses = "`sum`, `tree`, `simple`, `connected`, `dag`, `reachable`, `route`, `distinct` or `sorted`";
                    return Err(self.tokens.unexpected(clauses));
                }
            }
            let mut ends = repeat.graph.iter().flat_map(|graph| graph.ends);
            if ends.any(|end| repeat.sorted.contains(&end)) {
                let message = "an end of an edge cannot be `sorted` too; use a validator";
                return Err(self.tokens.error(start, message));
            }
            if !self.tokens.eat(",") {
                break;
            }
        }
        if let Some(graph) = &mut repeat.graph {
            graph.distinct = repeat.tuples.iter().any(|tuple| tuple.names == graph.ends);
            // With no cycle, an edge cannot come back the other way round either.
            if graph.distinct && graph.acyclic {
                graph.simple = true;
                let (condition, rule) = edges_needed("simple", graph, repeat.count.clone());
                let (line, complaint) =
                    (repeat.line, format!("`dag` with `distinct` needs {rule}"));
                conditions.push(Step::Require {
                    condition,
                    line,
                    complaint,
                });
            }
        }
        Ok(conditions)
    }

    fn sorted(&mut self, repeat: &mut Repeat) -> Result<()> {
        self.tokens.take();
        self.tokens.expect("(")?;
        let name = self.name("a name")?;
        let slot = self.look_up(name)?;
        let var = &self.vars[slot];
        let is_inner = |name: Slot| name > repeat.slot;
        let message = if !is_inner(slot) || !var.is_number() || var.list.is_some() {
            "`sorted` takes a single number that the block declares"
        } else if var.limits().flat_map(Expr::names).any(is_inner) {
            "the range of a `sorted` name can only use names from before the repeat"
        } else if repeat.sorted.contains(&slot) {
            "this name is `sorted` already; remove one"
        } else {
            repeat.sorted.push(slot);
            return self.tokens.expect(")");
        };
        Err(self.tokens.error(name, message))
    }

    fn tuple(&mut self, repeat: &mut Repeat) -> Result<()> {
        self.tokens.take();
        self.tokens.expect("(")?;
        let mut names = Vec::new();
        while names.is_empty() || self.tokens.eat(",") {
            let name = self.name("a name")?;
            let slot = self.look_up(name)?;
            if slot < repeat.slot || self.vars[slot].list.is_some() || self.vars[slot].is_derived()
            {
                return Err(self.tokens.error(
                    name,
                    "`distinct` takes single values or words that the block declares",
                ));
            }
            names.push(slot);
        }
        names.sort_unstable();
        names.dedup();
        repeat.tuples.push(Tuple { names });
        self.tokens.expect(")")
    }
}
