//! What holds among the items of each array, or the rows of each repeat.
//!
//! A property comes with its surprise: minus the logarithm of the chance that random values would
//! have had it in every group. It is `None` once a group lacks it.

use super::shape::Column;
use super::tally::Extremes;

#[derive(Clone)]
pub struct Arrangement {
    pub sorted: Option<f64>,
    pub distinct: Option<f64>,
    first_items: Extremes,
    later_items: Extremes,
}

impl Arrangement {
    pub const UNTESTED: Self = Self {
        sorted: Some(0.0),
        distinct: Some(0.0),
        first_items: Extremes::NONE,
        later_items: Extremes::NONE,
    };

    /// Whether every group starts with 0, or every one with -1, and has only larger items after it.
    pub fn starts_with_marker(&self) -> bool {
        matches!(self.first_items.only(), Some(first @ -1..=0) if first < self.later_items.least)
    }

    pub fn add(&mut self, items: &[i128]) {
        if let [first, later @ ..] = items {
            self.first_items.add(*first);
            later.iter().for_each(|&item| self.later_items.add(item));
        }
        // `1 2 3 4` is what an author types for any array.
        if items.len() < 12 && items.windows(2).all(|it| it[0] + 1 == it[1]) {
            return;
        }
        self.sorted = self.sorted.filter(|_| items.is_sorted()).map(|surprise| {
            let different = items.chunk_by(PartialEq::eq).take(100).count();
            surprise + (1..=different).map(|it| (it as f64).ln()).sum::<f64>()
        });
        self.distinct = (self.distinct.filter(|_| all_differ(items.to_vec())))
            .map(|surprise| surprise + pairs(items.len()) / breadth(items));
    }
}

/// The first two values of a repeat's rows, which may be points or edges.
#[derive(Clone)]
pub struct Pairing {
    pub distinct: Option<f64>,
    /// No loop, and no pair twice either way round.
    pub simple: bool,
    /// While the edges have joined all the vertices: the names that have counted those.
    pub connects: Vec<Column>,
    /// While no edges lead round in a circle: how many could have, if turned.
    pub acyclic: Option<usize>,
}

impl Pairing {
    pub fn new(names: Vec<Column>) -> Self {
        Self {
            distinct: Some(0.0),
            simple: true,
            connects: names,
            acyclic: Some(0),
        }
    }

    pub fn add(&mut self, from: &[i128], to: &[i128], values: &[i128]) {
        let edges = || from.iter().copied().zip(to.iter().copied());
        self.simple = self.simple
            && edges().all(|(u, v)| u != v)
            && all_differ(edges().map(|(u, v)| (u.min(v), u.max(v))).collect());
        self.distinct = (self
            .distinct
            .filter(|_| self.simple || all_differ(edges().collect())))
        .map(|surprise| surprise + pairs(from.len()) / (breadth(from) * breadth(to)));

        let mut ends = Extremes::NONE;
        from.iter().chain(to).for_each(|&end| ends.add(end));
        let vertices = if from.is_empty() {
            1
        } else {
            ends.most - ends.least + 1
        };
        self.connects.retain(|&name| values[name] == vertices);
        if vertices > 20 * from.len() as i128 + 1 {
            (self.connects, self.acyclic) = (Vec::new(), None);
            return;
        }
        let vertices = vertices as usize;
        let index = |end| (end - ends.least) as usize;
        let edges: Vec<_> = edges().map(|(u, v)| (index(u), index(v))).collect();
        let joins = joins(vertices, &edges);
        self.connects.retain(|_| joins + 1 == vertices);
        self.acyclic = (self.acyclic.filter(|_| is_acyclic(vertices, &edges)))
            .map(|spare| spare + edges.len() - joins);
    }
}

fn all_differ<T: Ord>(mut items: Vec<T>) -> bool {
    items.sort_unstable();
    items.is_sorted_by(|a, b| a < b)
}

fn pairs(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0) / 2.0
}

/// How many integers lie between the least item and the most.
fn breadth(items: &[i128]) -> f64 {
    match (items.iter().min(), items.iter().max()) {
        (Some(least), Some(most)) => (most - least + 1) as f64,
        _ => 1.0,
    }
}

/// How many of the edges join what was not yet connected.
fn joins(vertices: usize, edges: &[(usize, usize)]) -> usize {
    let mut leader: Vec<usize> = (0..vertices).collect();
    let mut join = |&&(u, v): &&(usize, usize)| {
        let [u, v] = [u, v].map(|mut vertex| {
            while leader[vertex] != vertex {
                leader[vertex] = leader[leader[vertex]];
                vertex = leader[vertex];
            }
            vertex
        });
        leader[u] = v;
        u != v
    };
    edges.iter().filter(|edge| join(edge)).count()
}

/// Takes away vertices that no edge enters, until none is left or a cycle is.
fn is_acyclic(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let (mut entering, mut first, mut next) = (vec![0; vertices], vec![None; vertices], Vec::new());
    for (edge, &(u, v)) in edges.iter().enumerate() {
        entering[v] += 1;
        next.push(first[u].replace(edge));
    }
    let mut free: Vec<usize> = (0..vertices).filter(|&it| entering[it] == 0).collect();
    while let Some(vertex) = free.pop() {
        for edge in std::iter::successors(first[vertex], |&edge| next[edge]) {
            let (_, v) = edges[edge];
            entering[v] -= 1;
            free.extend((entering[v] == 0).then_some(v));
        }
    }
    entering.iter().all(|&count| count == 0)
}
