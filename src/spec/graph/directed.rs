//! Edges with their direction, for `dag`, `reachable` and `route`. They are only listed as they
//! come, and grouped once at the end, in tight loops whose cache misses overlap.

use std::mem::replace;

/// Vertices go by their indices.
#[derive(Default)]
pub struct Arcs {
    edges: Vec<[u32; 2]>,
    /// By vertex.
    has_entry: Vec<bool>,
    /// How many vertices some edge enters.
    pub entered: u128,
}

impl Arcs {
    pub fn add(&mut self, [from, to]: [usize; 2]) {
        let length = self.has_entry.len().max(from.max(to) + 1);
        self.has_entry.resize(length, false);
        self.edges.push([from as u32, to as u32]);
        self.entered += u128::from(!replace(&mut self.has_entry[to], true));
    }

    pub fn is_entered(&self, vertex: Option<usize>) -> bool {
        vertex.and_then(|vertex| self.has_entry.get(vertex)) == Some(&true)
    }

    /// For a graph of few edges: it looks through them all at each step.
    pub fn has_path(&self, start: usize, goal: usize) -> bool {
        let mut reached = vec![start as u32];
        let mut done = 0;
        while let Some(&vertex) = reached.get(done) {
            for &[from, to] in &self.edges {
                if from == vertex && !reached.contains(&to) {
                    reached.push(to);
                }
            }
            done += 1;
        }
        reached.contains(&(goal as u32))
    }

    /// By vertex, whether a path of one or more edges leads to it from `start`.
    pub fn reached(&self, start: Option<usize>) -> Vec<bool> {
        let mut reached = vec![false; self.has_entry.len()];
        let start = start.filter(|&start| start < reached.len());
        self.search(Vec::from_iter(start), |to| !replace(&mut reached[to], true));
        reached
    }

    pub fn on_a_cycle(&self) -> Option<usize> {
        let mut entering = vec![0u32; self.has_entry.len()];
        for &[_, to] in &self.edges {
            entering[to as usize] += 1;
        }
        let free = (0..entering.len()).filter(|&vertex| !self.has_entry[vertex]);
        self.search(free.collect(), |to| {
            entering[to] -= 1;
            entering[to] == 0
        });
        // Each vertex that is left is entered from another, so going back ends on a cycle.
        let start = entering.iter().position(|&count| count > 0)?;
        let mut before = vec![start; entering.len()];
        for &[from, to] in self.edges.iter().filter(|it| entering[it[0] as usize] > 0) {
            before[to as usize] = from as usize;
        }
        Some(before.iter().fold(start, |at, _| before[at]))
    }

    /// Goes breadth first from `queue`, and on from each vertex at which `goes_on` says so.
    fn search(&self, mut queue: Vec<usize>, mut goes_on: impl FnMut(usize) -> bool) {
        // The edges from a vertex lie together in `targets`, from its start to the next one's.
        let mut starts = vec![0u32; self.has_entry.len() + 1];
        for &[from, _] in &self.edges {
            starts[from as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut targets = vec![0; self.edges.len()];
        for &[from, to] in &self.edges {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        let mut done = 0;
        while let Some(&from) = queue.get(done) {
            let next = targets[starts[from] as usize..starts[from + 1] as usize].iter();
            queue.extend(next.map(|&to| to as usize).filter(|&to| goes_on(to)));
            done += 1;
        }
    }
}
