//! Builds the edges of a graph clause outright. A directed graph gets a hidden order of its
//! vertices: edges that follow it close no cycle, and a tree that follows it reaches every vertex.

use std::collections::{BTreeSet, HashSet};

use crate::rng::Rng;
use crate::spec::model::{Drawing, Graph, Spec};
use crate::spec::pattern::{Edge, generated_parents};

#[derive(Default)]
pub struct EdgePlan {
    pub edges: Vec<Edge>,
    /// No edge may be turned round.
    pub is_directed: bool,
    vertices: u64,
    /// What every edge follows, if the graph must have no cycle.
    order: Option<VertexOrder>,
}

/// Multiplying by an odd number shuffles the vertices with no table of them.
#[derive(Clone, Copy)]
struct VertexOrder {
    offset: u64,
    factor: u64,
    /// The end of a route, which comes after all the others.
    last: Option<u64>,
}

impl VertexOrder {
    fn new(rng: &mut Rng, graph: &Graph, vertices: u64, by_number: bool) -> Self {
        let shuffling = if by_number { 1 } else { rng.bits() | 1 };
        Self {
            // With no offset, vertex 0 comes first.
            offset: (!graph.is_rooted()).into(),
            factor: rng.pick(&[1, u64::MAX, shuffling, shuffling, shuffling]),
            last: graph.route.then(|| vertices - 1),
        }
    }

    fn key(self, vertex: u64) -> (bool, u64) {
        let shuffled = (vertex + self.offset).wrapping_mul(self.factor);
        (Some(vertex) == self.last, shuffled)
    }

    fn follow(self, edge: &mut Edge) {
        edge.sort_unstable_by_key(|&vertex| self.key(vertex));
    }
}

type EdgeKey = fn(Edge) -> Edge;

impl EdgePlan {
    /// With no edges yet. The vertices are `0..vertices`.
    pub fn over(vertices: u64) -> Self {
        Self {
            vertices,
            ..Self::default()
        }
    }

    /// Finds `count` edges. The walk has checked that they can exist.
    pub fn fill(&mut self, rng: &mut Rng, spec: &Spec, graph: &Graph, count: u64) {
        let vertices = self.vertices;
        let first = graph.ends[0];
        let second = &spec.vars[graph.ends[1]];
        // The spec wants one end of each edge no lower than the other.
        let by_number = second.lo.mentions(first) || second.hi.mentions(first);
        let is_directed = graph.acyclic || graph.is_rooted();
        let order = is_directed.then(|| VertexOrder::new(rng, graph, vertices, by_number));
        self.is_directed = is_directed;
        self.order = order.filter(|_| graph.acyclic || by_number);
        if graph.connected {
            self.edges = tree(rng, (0..vertices).collect(), order);
        } else if graph.route {
            let stops = route_vertices(rng, vertices, count);
            self.edges = tree(rng, stops, order);
        } else if rng.one_in(3) {
            self.edges = tree(rng, (0..vertices.min(count + 1)).collect(), order);
        }
        let count = u128::from(count);
        let pairs = u128::from(vertices) * u128::from(vertices - 1);
        let unordered = |[u, v]: Edge| [u.min(v), u.max(v)];
        if graph.simple || graph.distinct && count <= pairs / 2 && (by_number || rng.one_in(2)) {
            self.add_new(rng, count, pairs / 2, false, unordered);
        } else if graph.distinct && by_number && spec.drawing != Drawing::Usual {
            // With `v in u..n`, only loops make up more edges than there are pairs of vertices.
            self.add_new(rng, count, pairs / 2, true, unordered);
        } else if graph.distinct {
            let has_loops = count > pairs || rng.one_in(4);
            self.is_directed = true;
            self.order = None;
            self.add_new(rng, count, pairs, has_loops, |it| it);
        } else {
            while (self.edges.len() as u128) < count {
                self.edges.push(self.any_edge(rng));
            }
        }
        if !rng.one_in(4) {
            rng.shuffle(&mut self.edges);
        }
    }

    pub fn any_edge(&self, rng: &mut Rng) -> Edge {
        let mut edge = [rng.below(self.vertices), rng.below(self.vertices)];
        if let Some(order) = self.order {
            if edge[0] == edge[1] {
                edge[1] = (edge[1] + 1) % self.vertices;
            }
            order.follow(&mut edge);
        }
        edge
    }

    /// Fills up to `count` edges, from the `pairs` that join two vertices, and perhaps the loops.
    /// Two are the same if their `key` is.
    fn add_new(&mut self, rng: &mut Rng, count: u128, pairs: u128, has_loops: bool, key: EdgeKey) {
        let vertices = self.vertices;
        let possible = pairs + if has_loops { vertices.into() } else { 0 };
        let mut taken: HashSet<Edge> = self.edges.iter().map(|&edge| key(edge)).collect();
        let mut is_new = |&[u, v]: &Edge| (has_loops || u != v) && taken.insert(key([u, v]));
        let count = count.min(possible) as usize;
        if possible <= 2 * count as u128 {
            let all = (0..vertices).flat_map(|u| (0..vertices).map(move |v| [u, v]));
            let mut free = Vec::from_iter(all);
            rng.shuffle(&mut free);
            if let Some(order) = self.order {
                free.iter_mut().for_each(|edge| order.follow(edge));
            }
            let missing = count.saturating_sub(self.edges.len());
            let new = free.into_iter().filter(&mut is_new);
            self.edges.extend(new.take(missing));
        }
        // At least half of all edges are free, so a few draws find each.
        while self.edges.len() < count {
            let edge = self.any_edge(rng);
            self.edges.extend(is_new(&edge).then_some(edge));
        }
    }
}

/// The first vertex, the last, and some others, but no more than `edges` edges can join.
fn route_vertices(rng: &mut Rng, vertices: u64, edges: u64) -> Vec<u64> {
    if edges >= vertices - 1 && rng.one_in(2) {
        return (0..vertices).collect();
    }
    let others = rng.below(edges.min(vertices));
    let chosen = (0..others).map(|_| rng.below(vertices));
    Vec::from_iter(BTreeSet::from_iter(chosen.chain([0, vertices - 1])))
}

/// A tree over `labels`. Each edge leads away from the root, which is first in `order`.
fn tree(rng: &mut Rng, mut labels: Vec<u64>, order: Option<VertexOrder>) -> Vec<Edge> {
    let parents = generated_parents(rng, labels.len() as u64);
    if let Some(order) = order {
        labels.sort_unstable_by_key(|&vertex| order.key(vertex));
    } else if !rng.one_in(3) {
        rng.shuffle(&mut labels);
    }
    let edge = |(&parent, &child): (&u64, &u64)| [labels[parent as usize], child];
    parents.iter().zip(&labels[1..]).map(edge).collect()
}
