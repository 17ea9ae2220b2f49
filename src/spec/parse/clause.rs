//! What follows `with`. Clauses speak of the block's names, so they are read after it.

use super::declaration::{ORDERED_TWICE, order_named};
use super::lexer::{Token, TokenKind};
use super::parser::Parser;
use crate::error::Result;
use crate::spec::model::{Expr, Graph, Op, Repeat, RowRule, Slot, Step, Tuple, ValueKind};

const CLAUSES: &str = "`sum`, `tree`, `simple`, `connected`, `dag`, `reachable`, `route`, `distinct`, `sorted`, `descending` or `symmetric`";

impl<'t> Parser<'t> {
    /// Returns what must hold of the repeat's count.
    pub fn clauses(&mut self, repeat: &mut Repeat) -> Result<Vec<Step>> {
        let mut conditions = Vec::new();
        loop {
            let is_clause = CLAUSES.contains(&format!("`{}`", self.peek().text));
            let start = self.take_if(is_clause && self.peek().kind == TokenKind::Name, CLAUSES)?;
            self.expect("(")?;
            match start.text {
                "sum" => self.budget(start, repeat)?,
                "distinct" => self.tuple(repeat)?,
                "sorted" | "descending" => self.sorted(start, repeat)?,
                "symmetric" => self.symmetric(start, repeat)?,
                _ => conditions.push(self.graph(start, repeat)?),
            }
            let mut ends = repeat.graph.iter().flat_map(|graph| graph.ends);
            let message = "an end of an edge cannot be `sorted` too; use a validator";
            start.ensure(!ends.any(|end| repeat.sorted.contains(&end)), message)?;
            if !self.eat(",") {
                break;
            }
        }
        if let Some(graph) = &mut repeat.graph {
            graph.distinct = repeat.tuples.iter().any(|it| it.plain() == graph.ends);
            // With no cycle, an edge cannot come back the other way round either.
            if graph.distinct && graph.acyclic {
                graph.simple = true;
                let (condition, rule) = edges_needed("simple", graph, &repeat.count);
                let complaint = format!("`dag` with `distinct` needs {rule}");
                conditions.push(Step::Require(condition, repeat.line, complaint));
            }
        }
        Ok(conditions)
    }

    fn sorted(&mut self, start: Token, repeat: &mut Repeat) -> Result<()> {
        let (name, slot) = self.known_name("a name")?;
        let var = &mut self.vars[slot];
        let is_inner = |name: Slot| name > repeat.slot;
        let message = "an order takes a single number that the block declares";
        name.ensure(is_inner(slot) && var.is_single_number(), message)?;
        let message = "the range of an ordered name can only use names from before the repeat";
        name.ensure(!var.limits().flat_map(Expr::names).any(is_inner), message)?;
        name.ensure(var.order.is_none(), ORDERED_TWICE)?;
        var.order = Some(order_named(start));
        repeat.sorted.push(slot);
        self.expect(")")
    }

    fn tuple(&mut self, repeat: &mut Repeat) -> Result<()> {
        let start = self.peek();
        let mut tuple = Tuple::default();
        if let Some(array) = self.lone_array() {
            return self.tie_rows(repeat, (start, array), RowRule::Distinct);
        }
        loop {
            let part = self.peek();
            let is_lone = matches!(self.ahead(1).text, "," | ")");
            let fits = if let Some(slot) = self.find(part.text).filter(|_| is_lone) {
                self.take();
                tuple.names.push(slot);
                slot > repeat.slot && self.is_single(slot)
            } else {
                let formula = self.arithmetic()?;
                tuple.formulas.push(formula.clone());
                formula.names().iter().any(|&slot| slot > repeat.slot)
            };
            let message = "`distinct` takes one array, or else single values, words and expressions, of names that the block declares";
            part.ensure(fits, message)?;
            if !self.eat(",") {
                break;
            }
        }
        tuple.names.sort_unstable();
        tuple.names.dedup();
        let used = tuple.formulas.iter().flat_map(Expr::names);
        let last = used.chain(tuple.names.last().copied()).max();
        tuple.last = last.filter(|&slot| self.is_single(slot) && !self.vars[slot].is_word());
        repeat.tuples.push(tuple);
        self.expect(")")
    }

    fn is_single(&self, slot: Slot) -> bool {
        self.vars[slot].list.is_none() && !self.vars[slot].is_derived()
    }

    fn symmetric(&mut self, start: Token<'t>, repeat: &mut Repeat) -> Result<()> {
        let (name, slot) = self.known_name("a name")?;
        self.tie_rows(repeat, (name, slot), RowRule::Symmetric)?;
        let message = "a symmetric matrix needs a count, as in `repeat n`";
        start.ensure(repeat.open.is_none(), message)?;
        let is_row = |step: &Step| matches!(step, Step::Value(it) if *it == slot);
        let after_row = repeat.body.iter().position(is_row).map_or(0, |at| at + 1);
        let is_square = self.length_of(slot).apply(Op::Equal, &repeat.count);
        let complaint = format!("`{}` needs as many columns as rows", self.text_since(start));
        let step = Step::Require(is_square, start.line, complaint);
        repeat.body.insert(after_row, step);
        Ok(())
    }

    /// Takes the `)` too.
    fn tie_rows(&mut self, repeat: &mut Repeat, row: (Token, Slot), rule: RowRule) -> Result<()> {
        let (name, slot) = row;
        let var = &mut self.vars[slot];
        let message = "this takes an array or a word that the block declares";
        name.ensure(slot > repeat.slot && var.has_parts(), message)?;
        let is_first = var.row_rule.replace(rule).is_none();
        name.ensure(is_first, "these rows have a clause already; remove one")?;
        if let Some(list) = &mut var.list {
            list.distinct |= rule == RowRule::Distinct;
        }
        repeat.rows.push(slot);
        self.expect(")")
    }

    /// Makes the blocks the edges of a graph. Returns what must hold of their number.
    fn graph(&mut self, start: Token<'t>, repeat: &mut Repeat) -> Result<Step> {
        let (name, u) = self.edge_end(repeat, ",")?;
        let (second, v) = self.edge_end(repeat, ")")?;
        second.ensure(u != v, "an edge needs two different names")?;
        let ends = [u.min(v), u.max(v)];
        let vertices = self.vertices(ends);
        let mut names = vertices.iter().flat_map(Expr::names);
        let message = "the ranges of the ends give the vertices, so they can only use each other and names from before the repeat";
        name.ensure(names.all(|slot| slot <= repeat.slot), message)?;
        let graph = repeat.graph.get_or_insert(Graph {
            ends,
            vertices,
            ..Graph::default()
        });
        let message = "the graph clauses of one repeat must use the same two names";
        name.ensure(graph.ends == ends, message)?;
        let has_root = matches!(start.text, "reachable" | "route");
        let message = "a repeat can have only one `reachable` or `route`; use a validator";
        start.ensure(!(has_root && graph.is_rooted()), message)?;
        match start.text {
            "simple" => graph.simple = true,
            "dag" => graph.acyclic = true,
            "reachable" => graph.reachable = true,
            "route" => graph.route = true,
            "tree" => graph.tree = true,
            _ => graph.connected = true,
        }
        graph.connected |= graph.reachable || graph.tree;
        // Paths decide the direction. A graph with no cycle has none either way round.
        if has_root || start.text == "dag" && !graph.is_rooted() {
            graph.backward = v < u;
        }
        let (condition, rule) = edges_needed(start.text, graph, &repeat.count);
        let complaint = format!("`{}` needs {rule}", self.text_since(start));
        Ok(Step::Require(condition, start.line, complaint))
    }

    /// The least and the most that either end can be: all of `1..n` for `u in 1..n-1, v in u+1..n`.
    fn vertices(&self, ends: [Slot; 2]) -> [Expr; 2] {
        let [u, v] = ends.map(|end| &self.vars[end]);
        [(Op::Min, &u.lo, &v.lo), (Op::Max, &u.hi, &v.hi)].map(|(op, own, other)| {
            let [low, high] = [&u.lo, &u.hi].map(|at| other.replacing(ends[0], at));
            own.clone().extreme(op, low.extreme(op, high))
        })
    }

    fn edge_end(&mut self, repeat: &Repeat, then: &str) -> Result<(Token<'t>, Slot)> {
        let (name, slot) = self.known_name("a name")?;
        let is_integer = self.vars[slot].kind == ValueKind::Integer && self.is_single(slot);
        let message = "an end of an edge is a single integer that the block declares";
        name.ensure(slot > repeat.slot && is_integer, message)?;
        self.expect(then).map(|()| (name, slot))
    }
}

/// What a clause asks of the number of edges, and the same in words.
fn edges_needed(clause: &str, graph: &Graph, edges: &Expr) -> (Expr, &'static str) {
    let joins = graph.vertices[1].apply(Op::Subtract, &graph.vertices[0]);
    // If there is any `a`, there is some `b`.
    let only_with = |a: &Expr, b: &Expr| a.at_most(0).apply(Op::Or, Expr::Number(1).at_most(b));
    let is_tree = edges.apply(Op::Equal, &joins);
    match clause {
        "tree" => (is_tree, "exactly one edge fewer than it has vertices"),
        "connected" | "reachable" => (
            joins.at_most(edges),
            "at least one edge fewer than it has vertices",
        ),
        "route" => (
            only_with(&joins, edges),
            "an edge, unless it has only one vertex",
        ),
        "dag" => (only_with(edges, &joins), "two vertices for any edge"),
        _ => {
            // No input has 2^40 edges; the cap keeps the product within 128 bits.
            let joins = joins.apply(Op::Max, 0).apply(Op::Min, 1 << 40);
            let fits = edges.at_most(joins.apply(Op::Add, 1).times(&joins).apply(Op::Divide, 2));
            (fits, "no more edges than it has pairs of vertices")
        }
    }
}
