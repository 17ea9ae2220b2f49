//! The connected components of a graph, as disjoint sets that are joined by size.

use super::numbering::Numbering;
use crate::spec::span::Span;

pub struct Components {
    numbering: Numbering,
    /// For a root, minus the size of its set.
    parents: Vec<i32>,
    pub joins: u64,
}

impl Components {
    pub fn new(vertices: Span, edges: u64) -> Self {
        Self {
            numbering: Numbering::new(vertices, edges),
            parents: Vec::new(),
            joins: 0,
        }
    }

    /// Equal for the vertices of one component. A vertex that no edge has touched may have none.
    pub fn component_of(&self, vertex: i128) -> Option<usize> {
        self.numbering.get(vertex).map(|node| self.root(node))
    }

    pub fn join(&mut self, u: i128, v: i128) {
        let (a, b) = (self.enter(u), self.enter(v));
        if a != b {
            let is_smaller = self.parents[a] > self.parents[b];
            let (small, large) = if is_smaller { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
            self.joins += 1;
        }
    }

    pub fn joined(&self, u: i128, v: i128) -> bool {
        u == v
            || self
                .component_of(u)
                .is_some_and(|component| self.component_of(v) == Some(component))
    }

    fn enter(&mut self, vertex: i128) -> usize {
        let node = self.numbering.enter(vertex);
        self.parents.resize(self.parents.len().max(node + 1), -1);
        self.root(node)
    }

    fn root(&self, mut node: usize) -> usize {
        while let Some(&parent @ 0..) = self.parents.get(node) {
            node = parent as usize;
        }
        node
    }
}
