//! Gives each vertex an index into the tables of a graph. A large graph's time goes on cache
//! misses, so where it can, a vertex's index is worked out and not looked up.

use std::collections::HashMap;

use crate::spec::span::Span;

/// Tables with a place for every vertex must be small, and not far larger than the edges need.
const MOST_DENSE: u128 = 1 << 24;
const MOST_VERTICES_AN_EDGE: u128 = 16;

pub enum Numbering {
    /// By distance from the least vertex, which this holds.
    Dense(i128),
    /// In the order in which they are met.
    Sparse(HashMap<i128, usize>),
}

impl Numbering {
    /// It may be asked only about members of `vertices`.
    pub fn new(vertices: Span, edges: u64) -> Self {
        match vertices.width() < MOST_DENSE.min(MOST_VERTICES_AN_EDGE * u128::from(edges)) {
            true => Self::Dense(vertices.lo),
            false => Self::Sparse(HashMap::new()),
        }
    }

    /// The index may lie past the end of a table that no edge has made so long yet.
    pub fn get(&self, vertex: i128) -> Option<usize> {
        match self {
            Self::Dense(least) => Some((vertex - least) as usize),
            Self::Sparse(indices) => indices.get(&vertex).copied(),
        }
    }

    pub fn enter(&mut self, vertex: i128) -> usize {
        match self {
            Self::Dense(least) => (vertex - *least) as usize,
            Self::Sparse(indices) => {
                let next = indices.len();
                *indices.entry(vertex).or_insert(next)
            }
        }
    }

    pub fn vertex(&self, index: usize) -> Option<i128> {
        match self {
            Self::Dense(least) => Some(least + index as i128),
            Self::Sparse(indices) => indices.keys().copied().find(|key| indices[key] == index),
        }
    }
}
