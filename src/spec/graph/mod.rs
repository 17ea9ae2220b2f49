//! Checks the edges of a graph clause: each as it comes, so that a source can choose another, and
//! then the whole, for what would take too long edge by edge.

mod components;
mod directed;

use std::collections::{HashMap, HashSet};

use super::model::{Graph, Position, Span};
pub use components::Components;
use directed::Arcs;

/// With no more edges than this so far, a search for a cycle is made at each.
const FEW_EDGES: u64 = 64;
/// Tables with a place for every vertex must be small, and not far larger than the edges need.
const MOST_DENSE: u128 = 1 << 24;
const MOST_VERTICES_PER_EDGE: u128 = 16;

pub struct Edges<'s> {
    pub graph: &'s Graph,
    pub vertices: Span,
    /// Numbers the vertices as they are met. A large graph's time goes on cache misses, so where it
    /// can, a vertex's index is instead its distance from the least.
    indices: Option<HashMap<i128, usize>>,
    seen: HashSet<(i128, i128)>,
    components: Components,
    arcs: Arcs,
}

impl<'s> Edges<'s> {
    /// `expected` is how many edges are sure to come.
    pub fn new(graph: &'s Graph, vertices: Span, expected: u64) -> Self {
        let most_dense = MOST_DENSE.min(MOST_VERTICES_PER_EDGE * u128::from(expected));
        Self {
            graph,
            vertices,
            indices: (vertices.width() >= most_dense).then(HashMap::new),
            seen: HashSet::new(),
            components: Components::default(),
            arcs: Arcs::default(),
        }
    }

    /// What is wrong with this edge, whose ends are in the order of the input.
    pub fn fault(&self, [u, v]: [i128; 2], position: Position) -> Option<&'static str> {
        let graph = self.graph;
        let first = self.vertices.lo;
        let later = u128::from(position.later());
        let [from, to] = graph.directed([u, v]);
        // Whether the later edges are too few to take in the other vertices, one each.
        let is_needed = |done: u128| self.vertices.width().saturating_sub(done) > later;
        let leads_back = |[from, to]: [usize; 2]| self.arcs.has_path(to, from);
        let joined = |[a, b]: [usize; 2]| self.components.root(a) == self.components.root(b);
        let known = || Some([self.index(from)?, self.index(to)?]);
        let is_early = position.index < FEW_EDGES;
        let closes_cycle = || u == v || is_early && known().is_some_and(leads_back);
        let is_idle = || u == v || known().is_some_and(joined);
        let is_entered = |vertex| self.arcs.is_entered(self.index(vertex));
        let entered = || self.arcs.entered - u128::from(is_entered(first));
        let fault = if !self.vertices.contains(u) || !self.vertices.contains(v) {
            "this edge has an end that is not a vertex"
        } else if graph.acyclic && closes_cycle() {
            "this edge closes a cycle, but the graph must have none"
        } else if graph.simple && u == v {
            "this edge is a loop, but the graph must be simple"
        } else if graph.simple && self.seen.contains(&(u.min(v), u.max(v))) {
            "this edge is there twice, but the graph must be simple"
        } else if self.has_components() && is_needed(self.components.joins.into()) && is_idle() {
            "this edge closes a cycle, which leaves too few edges to connect every vertex"
        } else if graph.reachable && is_needed(entered()) && (to == first || is_entered(to)) {
            "this edge leads to no new vertex, which leaves too few edges to reach every one"
        } else {
            return None;
        };
        Some(fault)
    }

    pub fn add(&mut self, [u, v]: [i128; 2]) {
        let graph = self.graph;
        if graph.simple {
            self.seen.insert((u.min(v), u.max(v)));
        }
        if self.has_components() {
            let ends = [u, v].map(|vertex| self.enter(vertex));
            self.components.join(ends);
        }
        if graph.acyclic || graph.is_rooted() {
            let ends = graph.directed([u, v]).map(|vertex| self.enter(vertex));
            self.arcs.add(ends);
        }
    }

    /// What is wrong once every edge is there.
    pub fn final_fault(&self) -> Option<String> {
        let Span { lo, hi } = self.vertices;
        if self.graph.acyclic
            && let Some(index) = self.arcs.on_a_cycle()
        {
            let vertex = match &self.indices {
                Some(indices) => *indices.iter().find(|it| *it.1 == index)?.0,
                None => lo + index as i128,
            };
            let fault =
                format!("the edges form a cycle through vertex {vertex}, but must form none");
            return Some(fault);
        }
        if self.graph.is_rooted() {
            let reached = self.arcs.reached(self.index(lo));
            let is_reached = |goal| self.index(goal).and_then(|it| reached.get(it)) == Some(&true);
            let mut goals = if self.graph.route { hi.max(lo) } else { lo }..=hi;
            if let Some(goal) = goals.find(|&goal| goal != lo && !is_reached(goal)) {
                return Some(format!("no path leads from vertex {lo} to vertex {goal}"));
            }
        }
        let is_split = lo <= hi && self.vertices.width() > self.components.joins.into();
        let fault = "the edges do not connect every vertex";
        (self.has_components() && is_split).then(|| fault.to_owned())
    }

    /// A graph whose vertices are all reached is connected, so it needs no second check.
    fn has_components(&self) -> bool {
        self.graph.connected && !self.graph.reachable
    }

    /// A vertex that no edge has touched may have none.
    fn index(&self, vertex: i128) -> Option<usize> {
        match &self.indices {
            Some(indices) => indices.get(&vertex).copied(),
            None => Some((vertex - self.vertices.lo) as usize),
        }
    }

    fn enter(&mut self, vertex: i128) -> usize {
        let Some(indices) = &mut self.indices else {
            return (vertex - self.vertices.lo) as usize;
        };
        let next = indices.len();
        *indices.entry(vertex).or_insert(next)
    }
}
