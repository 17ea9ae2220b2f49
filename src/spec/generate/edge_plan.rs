//! Builds the edges of a graph clause outright. A directed graph gets a hidden order of its
//! vertices: edges that follow it close no cycle, and a tree that follows it reaches every vertex.

use std::collections::HashSet;

use crate::rng::Rng;
use crate::spec::model::Graph;
use crate::spec::pattern::{Edge, generated_parents};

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

impl EdgePlan {
    /// `count` edges over the vertices `0..vertices`. The walk has checked that they can exist.
    /// `by_number` says that the spec wants one end of each edge no lower than the other, and
    /// `needs_loops` that there are then too few edges without loops.
    pub fn new(
        rng: &mut Rng,
        graph: &Graph,
        vertices: u64,
        count: u64,
        by_number: bool,
        needs_loops: bool,
    ) -> Self {
        let order = (graph.acyclic || graph.is_rooted())
            .then(|| VertexOrder::new(rng, graph, vertices, by_number));
        let mut plan = Self {
            is_directed: order.is_some(),
            order: order.filter(|_| graph.acyclic || by_number),
            ..Self::given(Vec::new(), vertices)
        };
        if graph.connected {
            plan.edges = tree(rng, (0..vertices).collect(), order);
        } else if graph.route {
            let stops = route_vertices(rng, vertices, count);
            plan.edges = tree(rng, stops, order);
        } else if rng.one_in(3) {
            plan.edges = tree(rng, (0..vertices.min(count + 1)).collect(), order);
        }
        let pairs = u128::from(vertices) * u128::from(vertices - 1);
        let count = u128::from(count);
        if graph.simple || graph.distinct && count <= pairs / 2 && (by_number || rng.one_in(2)) {
            plan.add_new(rng, count, pairs / 2, |[u, v]| {
                (u != v).then_some([u.min(v), u.max(v)])
            });
        } else if needs_loops {
            let possible = pairs / 2 + u128::from(vertices);
            plan.add_new(rng, count, possible, |[u, v]| Some([u.min(v), u.max(v)]));
        } else if graph.distinct {
            let has_loops = count > pairs || rng.one_in(4);
            let possible = pairs + u128::from(vertices) * u128::from(has_loops);
            (plan.is_directed, plan.order) = (true, None);
            plan.add_new(rng, count, possible, |[u, v]| {
                (has_loops || u != v).then_some([u, v])
            });
        } else {
            while (plan.edges.len() as u128) < count {
                plan.edges.push(plan.any_edge(rng));
            }
        }
        if !rng.one_in(4) {
            rng.shuffle(&mut plan.edges);
        }
        plan
    }

    /// These edges, each to be turned round only if the spec wants that.
    pub fn given(edges: Vec<Edge>, vertices: u64) -> Self {
        Self {
            edges,
            is_directed: false,
            vertices,
            order: None,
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

    /// Fills up to `count` of the `possible` edges. Two are the same if their `key` is.
    fn add_new(
        &mut self,
        rng: &mut Rng,
        count: u128,
        possible: u128,
        key: impl Fn(Edge) -> Option<Edge>,
    ) {
        let mut taken: HashSet<Edge> = self.edges.iter().copied().filter_map(&key).collect();
        let mut is_new = |edge: &Edge| key(*edge).is_some_and(|key| taken.insert(key));
        let count = count.min(possible) as usize;
        if possible <= 2 * count as u128 {
            let all = 0..self.vertices;
            let mut free: Vec<Edge> = all
                .clone()
                .flat_map(|u| all.clone().map(move |v| [u, v]))
                .collect();
            rng.shuffle(&mut free);
            if let Some(order) = self.order {
                free.iter_mut().for_each(|edge| order.follow(edge));
            }
            let missing = count.saturating_sub(self.edges.len());
            self.edges
                .extend(free.into_iter().filter(&mut is_new).take(missing));
        }
        // At least half of all edges are free, so a few draws find each.
        while self.edges.len() < count {
            self.edges
                .extend(Some(self.any_edge(rng)).filter(&mut is_new));
        }
    }
}

/// The first vertex, the last, and some others, but no more than `edges` edges can join.
fn route_vertices(rng: &mut Rng, vertices: u64, edges: u64) -> Vec<u64> {
    if edges >= vertices - 1 && rng.one_in(2) {
        return (0..vertices).collect();
    }
    let others = rng.below(edges.min(vertices));
    let mut chosen: Vec<u64> = (0..others).map(|_| rng.below(vertices)).collect();
    chosen.extend([0, vertices - 1]);
    chosen.sort_unstable();
    chosen.dedup();
    chosen
}

/// A tree over `labels`. Each edge leads away from the root, which is first in `order`.
fn tree(rng: &mut Rng, mut labels: Vec<u64>, order: Option<VertexOrder>) -> Vec<Edge> {
    let parents = generated_parents(rng, labels.len() as u64);
    if let Some(order) = order {
        labels.sort_unstable_by_key(|&vertex| order.key(vertex));
    } else if !rng.one_in(3) {
        rng.shuffle(&mut labels);
    }
    let children = labels.iter().skip(1);
    parents
        .iter()
        .zip(children)
        .map(|(&parent, &child)| [labels[parent as usize], child])
        .collect()
}
