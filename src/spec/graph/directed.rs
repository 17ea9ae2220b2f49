//! Edges with their direction, for `dag`, `reachable` and `route`. They are only listed as they
//! come, and grouped once at the end, in tight loops whose cache misses overlap.

use super::numbering::Numbering;
use crate::spec::span::Span;

pub struct Arcs {
    numbering: Numbering,
    edges: Vec<[u32; 2]>,
    /// By vertex.
    has_entry: Vec<bool>,
    /// How many vertices some edge enters.
    pub entered: u128,
}

/// The ends of the edges from a vertex lie together in `targets`, from its start to the next one's.
struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    fn of(arcs: &Arcs) -> Self {
        let mut starts = vec![0; arcs.has_entry.len() + 1];
        for &[from, _] in &arcs.edges {
            starts[from as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut targets = vec![0; arcs.edges.len()];
        for &[from, to] in &arcs.edges {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Self { starts, targets }
    }

    /// Goes breadth first from `queue`, and on from each vertex at which `goes_on` says so.
    fn search(&self, mut queue: Vec<u32>, mut goes_on: impl FnMut(usize) -> bool) {
        let mut done = 0;
        while let Some(&from) = queue.get(done) {
            let [start, end] = [from, from + 1].map(|at| self.starts[at as usize] as usize);
            let targets = self.targets[start..end].iter();
            queue.extend(targets.filter(|&&to| goes_on(to as usize)));
            done += 1;
        }
    }
}

impl Arcs {
    pub fn new(vertices: Span, edges: u64) -> Self {
        Self {
            numbering: Numbering::new(vertices, edges),
            edges: Vec::new(),
            has_entry: Vec::new(),
            entered: 0,
        }
    }

    pub fn add(&mut self, from: i128, to: i128) {
        let [from, to] = [from, to].map(|vertex| self.numbering.enter(vertex));
        let length = self.has_entry.len().max(from.max(to) + 1);
        self.has_entry.resize(length, false);
        self.edges.push([from as u32, to as u32]);
        self.entered += u128::from(!std::mem::replace(&mut self.has_entry[to], true));
    }

    pub fn is_entered(&self, vertex: i128) -> bool {
        self.index(vertex)
            .is_some_and(|index| self.has_entry[index as usize])
    }

    /// For a graph of few edges: it looks through them all at each step.
    pub fn has_path(&self, start: i128, goal: i128) -> bool {
        let (mut reached, mut done) = (Vec::from_iter(self.index(start)), 0);
        while let Some(&vertex) = reached.get(done) {
            for &[from, to] in &self.edges {
                if from == vertex && !reached.contains(&to) {
                    reached.push(to);
                }
            }
            done += 1;
        }
        self.index(goal).is_some_and(|goal| reached.contains(&goal))
    }

    /// One of `goals` that no path from `start` leads to.
    pub fn unreached(&self, start: i128, goals: Span) -> Option<i128> {
        let mut reached = vec![false; self.has_entry.len()];
        let is_new = |to: usize| !std::mem::replace(&mut reached[to], true);
        Adjacency::of(self).search(Vec::from_iter(self.index(start)), is_new);
        let is_reached = |goal| self.index(goal).is_some_and(|at| reached[at as usize]);
        (goals.lo..=goals.hi).find(|&goal| goal != start && !is_reached(goal))
    }

    pub fn on_a_cycle(&self) -> Option<i128> {
        let mut entering = vec![0u32; self.has_entry.len()];
        for &[_, to] in &self.edges {
            entering[to as usize] += 1;
        }
        let free = (0..entering.len() as u32).filter(|&at| !self.has_entry[at as usize]);
        Adjacency::of(self).search(free.collect(), |to| {
            entering[to] -= 1;
            entering[to] == 0
        });
        // Each vertex that is left is entered from another, so going back ends on a cycle.
        let start = entering.iter().position(|&count| count > 0)?;
        let mut before = vec![start; entering.len()];
        for &[from, to] in &self.edges {
            if entering[from as usize] > 0 {
                before[to as usize] = from as usize;
            }
        }
        self.numbering
            .vertex(before.iter().fold(start, |at, _| before[at]))
    }

    fn index(&self, vertex: i128) -> Option<u32> {
        let index = self.numbering.get(vertex)?;
        (index < self.has_entry.len()).then_some(index as u32)
    }
}
