//! Checks the edges of a graph clause: each as it comes, so that a source can choose another, and
//! then the whole, for what would take too long edge by edge.

mod components;
mod directed;
mod numbering;

use std::collections::HashSet;

use super::measure::Position;
use super::model::Graph;
use super::span::Span;
pub use components::Components;
use directed::Arcs;

/// With no more edges than this so far, a search for a cycle is made at each.
const FEW_EDGES: u64 = 64;

pub struct Edges<'s> {
    pub graph: &'s Graph,
    pub vertices: Span,
    seen: HashSet<(i128, i128)>,
    components: Components,
    arcs: Arcs,
}

impl<'s> Edges<'s> {
    /// `expected` is how many edges are sure to come.
    pub fn new(graph: &'s Graph, vertices: Span, expected: u64) -> Self {
        Self {
            graph,
            vertices,
            seen: HashSet::new(),
            components: Components::new(vertices, expected),
            arcs: Arcs::new(vertices, expected),
        }
    }

    /// What is wrong with this edge, whose ends are in the order of the input.
    pub fn fault(&self, [u, v]: [i128; 2], position: Position) -> Option<&'static str> {
        let (graph, later) = (self.graph, u128::from(position.later()));
        let [from, to] = graph.directed([u, v]);
        let lacks = |done: u128| self.vertices.width().saturating_sub(done) > later;
        let closes_cycle = || u == v || position.index < FEW_EDGES && self.arcs.has_path(to, from);
        Some(
            if !self.vertices.contains(u) || !self.vertices.contains(v) {
                "this edge has an end that is not a vertex"
            } else if graph.acyclic && closes_cycle() {
                "this edge closes a cycle, but the graph must have none"
            } else if graph.simple && u == v {
                "this edge is a loop, but the graph must be simple"
            } else if graph.simple && self.seen.contains(&(u.min(v), u.max(v))) {
                "this edge is there twice, but the graph must be simple"
            } else if self.has_components()
                && lacks(self.components.joins.into())
                && self.components.joined(u, v)
            {
                "this edge closes a cycle, which leaves too few edges to connect every vertex"
            } else if graph.reachable && lacks(self.entered()) && !self.is_new_target(to) {
                "this edge leads to no new vertex, which leaves too few edges to reach every one"
            } else {
                return None;
            },
        )
    }

    pub fn add(&mut self, [u, v]: [i128; 2]) {
        if self.graph.simple {
            self.seen.insert((u.min(v), u.max(v)));
        }
        if self.has_components() {
            self.components.join(u, v);
        }
        if self.graph.acyclic || self.graph.is_rooted() {
            let [from, to] = self.graph.directed([u, v]);
            self.arcs.add(from, to);
        }
    }

    /// What is wrong once every edge is there.
    pub fn final_fault(&self) -> Option<String> {
        let (graph, first) = (self.graph, self.vertices.lo);
        if graph.acyclic
            && let Some(vertex) = self.arcs.on_a_cycle()
        {
            return Some(format!(
                "the edges form a cycle through vertex {vertex}, but must form none"
            ));
        }
        let goals = match graph.route {
            true => self.vertices.meet(Span::point(self.vertices.hi)),
            false => self.vertices,
        };
        if graph.is_rooted()
            && let Some(vertex) = self.arcs.unreached(first, goals)
        {
            return Some(format!(
                "no path leads from vertex {first} to vertex {vertex}"
            ));
        }
        let is_split =
            !self.vertices.is_empty() && self.vertices.width() > self.components.joins.into();
        (self.has_components() && is_split)
            .then(|| "the edges do not connect every vertex".to_owned())
    }

    /// A graph whose vertices are all reached is connected, so it needs no second check.
    fn has_components(&self) -> bool {
        self.graph.connected && !self.graph.reachable
    }

    /// How many vertices but the first have an edge that leads to them.
    fn entered(&self) -> u128 {
        self.arcs.entered - u128::from(self.arcs.is_entered(self.vertices.lo))
    }

    fn is_new_target(&self, vertex: i128) -> bool {
        vertex != self.vertices.lo && !self.arcs.is_entered(vertex)
    }
}
