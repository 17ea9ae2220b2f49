//! Edges with their direction, for `dag`, `reachable` and `route`.

use super::components::Numbering;
use crate::spec::span::Span;

#[derive(Default)]
pub struct Arcs {
    numbering: Numbering,
    /// These three go by the numbers of the vertices.
    vertices: Vec<i128>,
    entering: Vec<u32>,
    /// The latest edge that leaves it, as an index in `links`.
    latest: Vec<Option<u32>>,
    /// By edge: its target, and the edge before it from the same vertex. One table for all is far
    /// smaller than a list for each vertex.
    links: Vec<(u32, Option<u32>)>,
    /// How many vertices some edge enters.
    pub entered: u128,
}

impl Arcs {
    pub fn add(&mut self, from: i128, to: i128) {
        let (from, to) = (self.enter(from), self.enter(to));
        let before = self.latest[from].replace(self.links.len() as u32);
        self.links.push((to as u32, before));
        self.entered += u128::from(self.entering[to] == 0);
        self.entering[to] += 1;
    }

    pub fn is_entered(&self, vertex: i128) -> bool {
        (self.numbering.get(vertex)).is_some_and(|number| self.entering[number] > 0)
    }

    /// Which vertices a path from `start` leads to.
    pub fn reach(&self, start: i128) -> impl Fn(i128) -> bool {
        let mut reached = vec![false; self.vertices.len()];
        let mut pending = Vec::from_iter(self.numbering.get(start));
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut reached[number], true) {
                pending.extend(self.targets(number));
            }
        }
        move |vertex| vertex == start || self.numbering.get(vertex).is_some_and(|at| reached[at])
    }

    /// One of `goals` that no path from `start` leads to.
    pub fn unreached(&self, start: i128, goals: Span) -> Option<i128> {
        let reaches = self.reach(start);
        (goals.lo..=goals.hi).find(|&vertex| !reaches(vertex))
    }

    pub fn on_a_cycle(&self) -> Option<i128> {
        let mut entering = self.entering.clone();
        let numbers = 0..entering.len();
        let mut free: Vec<usize> = numbers.clone().filter(|&at| entering[at] == 0).collect();
        while let Some(number) = free.pop() {
            for target in self.targets(number) {
                entering[target] -= 1;
                free.extend((entering[target] == 0).then_some(target));
            }
        }
        // Each vertex that is left is entered from another, so going back ends on a cycle.
        let left = numbers.clone().filter(|&at| entering[at] > 0);
        let start = left.clone().next()?;
        let mut before = vec![start; entering.len()];
        left.for_each(|from| self.targets(from).for_each(|to| before[to] = from));
        Some(self.vertices[numbers.fold(start, |at, _| before[at])])
    }

    fn targets(&self, number: usize) -> impl Iterator<Item = usize> {
        let link = |edge: Option<u32>| edge.map(|edge| self.links[edge as usize]);
        let links =
            std::iter::successors(link(self.latest[number]), move |&(_, before)| link(before));
        links.map(|(target, _)| target as usize)
    }

    fn enter(&mut self, vertex: i128) -> usize {
        let number = self.numbering.enter(vertex);
        if number == self.vertices.len() {
            self.vertices.push(vertex);
            self.latest.push(None);
            self.entering.push(0);
        }
        number
    }
}
