//! The connected components of a graph. Memory grows with the edges seen, not with the number of
//! vertices that the input claims.

use std::collections::HashMap;

/// Vertices below this are looked up in a table, which is several times as fast as hashing.
const TABLED: i128 = 1 << 20;

/// Numbers vertices from zero, in the order in which they are met.
#[derive(Default)]
pub struct Numbering {
    /// These hold one more than the number, or zero. At four bytes a vertex, more fit in the cache.
    tabled: Vec<u32>,
    hashed: HashMap<i128, u32>,
    count: u32,
}

impl Numbering {
    pub fn get(&self, vertex: i128) -> Option<usize> {
        let number = match vertex {
            0..TABLED => self.tabled.get(vertex as usize),
            _ => self.hashed.get(&vertex),
        };
        (*number? as usize).checked_sub(1)
    }

    pub fn enter(&mut self, vertex: i128) -> usize {
        let entry = match vertex {
            0..TABLED => {
                let length = self.tabled.len().max(vertex as usize + 1);
                self.tabled.resize(length, 0);
                &mut self.tabled[vertex as usize]
            }
            _ => self.hashed.entry(vertex).or_default(),
        };
        if *entry == 0 {
            self.count += 1;
            *entry = self.count;
        }
        *entry as usize - 1
    }
}

/// Disjoint sets, joined by size.
#[derive(Default)]
pub struct Components {
    numbering: Numbering,
    parents: Vec<u32>,
    sizes: Vec<u32>,
    pub joins: u64,
}

impl Components {
    /// Equal for the vertices of one component; `None` for a vertex that no edge has touched.
    pub fn component_of(&self, vertex: i128) -> Option<usize> {
        self.numbering.get(vertex).map(|node| self.root(node))
    }

    pub fn join(&mut self, u: i128, v: i128) {
        let (a, b) = (self.enter(u), self.enter(v));
        if a != b {
            let (small, large) = if self.sizes[a] < self.sizes[b] {
                (a, b)
            } else {
                (b, a)
            };
            self.parents[small] = large as u32;
            self.sizes[large] += self.sizes[small];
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
        if node == self.parents.len() {
            self.parents.push(node as u32);
            self.sizes.push(1);
        }
        self.root(node)
    }

    fn root(&self, mut node: usize) -> usize {
        while self.parents[node] as usize != node {
            node = self.parents[node] as usize;
        }
        node
    }
}
