//! The clauses that make the blocks of a repeat the edges of a graph.

use super::parser::Parser;
use super::tokens::Token;
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{Graph, Repeat, Step, ValueKind};

impl<'t> Parser<'t> {
    /// Returns what must hold of the number of edges.
    pub fn graph(&mut self, repeat: &mut Repeat) -> Result<Step> {
        let start = self.tokens.take();
        self.tokens.expect("(")?;
        let (name, u) = self.edge_end(repeat)?;
        self.tokens.expect(",")?;
        let (second, v) = self.edge_end(repeat)?;
        self.tokens.expect(")")?;
        if u == v {
            return self.refuse(second, "an edge needs two different names");
        }
        let ends = [u.min(v), u.max(v)];
        let [first_vertex, last_vertex] = self.vertices(ends);
        if [&first_vertex, &last_vertex]
            .iter()
            .flat_map(|end| end.names())
            .any(|slot| slot > repeat.slot)
        {
            let message = "the ranges of the ends give the vertices, so they can only use each other and names from before the repeat";
            return self.refuse(name, message);
        }
        let graph = repeat.graph.get_or_insert(Graph {
            ends,
            first_vertex,
            last_vertex,
            ..Graph::default()
        });
        if graph.ends != ends {
            return self.refuse(
                name,
                "the graph clauses of one repeat must use the same two names",
            );
        }
        match start.text {
            "simple" => graph.simple = true,
            "dag" => graph.acyclic = true,
            "reachable" | "route" if graph.is_rooted() => {
                return self.refuse(
                    start,
                    "a repeat can have only one `reachable` or `route`; use a validator",
                );
            }
            "reachable" => (graph.reachable, graph.connected) = (true, true),
            "route" => graph.route = true,
            kind => (graph.connected, graph.tree) = (true, graph.tree || kind == "tree"),
        }
        // A graph with no cycle has none either way round.
        if matches!(start.text, "reachable" | "route") || start.text == "dag" && !graph.is_rooted()
        {
            graph.backward = v < u;
        }
        let (condition, rule) = edges_needed(start.text, graph, repeat.count.clone());
        let complaint = format!("`{}` needs {rule}", self.tokens.since(start));
        Ok(Step::require(condition, start.line, complaint))
    }

    /// The least and the most that either end can be: all of `1..n` for `u in 1..n-1, v in u+1..n`.
    fn vertices(&self, ends: [Slot; 2]) -> [Expr; 2] {
        let [first, second] = ends.map(|end| &self.vars[end]);
        [
            (Op::Min, &first.lo, &second.lo),
            (Op::Max, &first.hi, &second.hi),
        ]
        .map(|(op, own, other)| {
            let [low, high] = [&first.lo, &first.hi].map(|at| other.replacing(ends[0], at));
            own.clone().extreme(op, low.extreme(op, high))
        })
    }

    fn edge_end(&mut self, repeat: &Repeat) -> Result<(Token<'t>, Slot)> {
        let (name, slot) = self.known_name("a name")?;
        let var = &self.vars[slot];
        if slot < repeat.slot || var.kind != ValueKind::Integer || var.list.is_some() {
            return self.refuse(
                name,
                "an end of an edge is a single integer that the block declares",
            );
        }
        Ok((name, slot))
    }
}

/// What a clause asks of the number of edges, and the same in words.
pub fn edges_needed(clause: &str, graph: &Graph, edges: Expr) -> (Expr, &'static str) {
    let joins = graph
        .last_vertex
        .clone()
        .apply(Op::Subtract, graph.first_vertex.clone());
    match clause {
        "tree" => (
            edges.apply(Op::Equal, joins),
            "exactly one edge fewer than it has vertices",
        ),
        "connected" | "reachable" => (
            joins.at_most(edges),
            "at least one edge fewer than it has vertices",
        ),
        "route" => (
            joins
                .at_most(Expr::Number(0))
                .apply(Op::Or, Expr::Number(1).at_most(edges)),
            "an edge, unless it has only one vertex",
        ),
        "dag" => (
            (edges.at_most(Expr::Number(0))).apply(Op::Or, Expr::Number(1).at_most(joins)),
            "two vertices for any edge",
        ),
        _ => {
            // No input has 2^40 edges; the cap keeps the product within 128 bits.
            let joins = joins
                .apply(Op::Max, Expr::Number(0))
                .apply(Op::Min, Expr::Number(1 << 40));
            let ordered_pairs = joins.clone().plus(1).apply(Op::Multiply, joins);
            let pairs = ordered_pairs.apply(Op::Divide, Expr::Number(2));
            (
                edges.at_most(pairs),
                "no more edges than it has pairs of vertices",
            )
        }
    }
}
