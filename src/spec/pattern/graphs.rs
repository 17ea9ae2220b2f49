//! Shapes of graph that fit any numbers of vertices and edges: a tree, and then more edges.

use std::collections::HashSet;

use crate::rng::Rng;

pub type Edge = [u64; 2];

/// An earlier vertex than `child`. A tree with a path for a spine has `spine` vertices on it.
type Parent = fn(&mut Rng, child: u64, spine: u64) -> u64;
/// Each has its lesser end first. They may be endless.
type Candidates = for<'r> fn(&'r mut Rng, vertices: u64) -> Box<dyn Iterator<Item = Edge> + 'r>;

/// The generator knows the first `GENERATED_TREES` by their places, so a new one goes at the end.
const TREES: &[(&str, Parent)] = &[
    ("a path", |_, child, _| child - 1),
    ("a star", |_, _, _| 0),
    ("a binary tree", |_, child, _| (child - 1) / 2),
    ("a caterpillar", |rng, child, spine| match child < spine {
        true => child - 1,
        false => rng.below(spine),
    }),
    ("a broom", |_, child, spine| child.min(spine) - 1),
    ("a deep tree", |rng, child, _| {
        child - 1 - rng.below(child.min(4))
    }),
    ("a random tree", |rng, child, _| rng.below(child)),
    ("a comb", |_, child, _| (child - 1) & !1),
];
const GENERATED_TREES: usize = 7;

const MORE_EDGES: &[(&str, Candidates)] = &[
    ("random edges", |rng, vertices| {
        let ends = std::iter::repeat_with(move || [rng.below(vertices), rng.below(vertices)]);
        Box::new(ends.map(|[u, v]| [u.min(v), u.max(v)]))
    }),
    ("a hub", |_, vertices| Box::new(pairs((0..vertices).rev()))),
    ("a clique", |_, vertices| Box::new(pairs(0..vertices))),
    ("short cuts", |_, vertices| Box::new(spanning(2, vertices))),
    ("the rungs of a grid", |_, vertices| {
        Box::new(spanning(vertices.isqrt(), vertices))
    }),
    ("edges that are alike", |_, vertices| {
        Box::new(std::iter::repeat([0, 1.min(vertices - 1)]))
    }),
];

fn pairs(later_ends: impl Iterator<Item = u64>) -> impl Iterator<Item = Edge> {
    later_ends.flat_map(|v| (0..v).map(move |u| [u, v]))
}

fn spanning(least_gap: u64, vertices: u64) -> impl Iterator<Item = Edge> {
    (least_gap..vertices).flat_map(move |gap| (gap..vertices).map(move |v| [v - gap, v]))
}

/// The parent of each vertex but 0, in a tree of the generator's choice. Random ones count twice.
pub fn generated_parents(rng: &mut Rng, vertices: u64) -> Vec<u64> {
    let (_, parent) = TREES[rng.index(GENERATED_TREES + 1).min(GENERATED_TREES - 1)];
    let spine = 1 + rng.below(vertices);
    Vec::from_iter((1..vertices).map(|child| parent(rng, child, spine)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphShape {
    /// Indices in `TREES` and `MORE_EDGES`.
    tree: usize,
    more: usize,
    labels: Arrangement,
    edges: Arrangement,
    /// Each edge is written from its later vertex to its earlier.
    backwards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Arrangement {
    Rising,
    Falling,
    Shuffled,
}

impl GraphShape {
    pub const RANDOM: Self = Self {
        tree: GENERATED_TREES - 1,
        more: 0,
        labels: Arrangement::Shuffled,
        edges: Arrangement::Shuffled,
        backwards: false,
    };

    /// Paths, stars and hubs count twice.
    pub fn any(rng: &mut Rng) -> Self {
        use Arrangement::{Falling, Rising, Shuffled};
        Self {
            tree: rng.index(TREES.len() + 2) % TREES.len(),
            more: (1 + rng.index(MORE_EDGES.len() + 1)) % MORE_EDGES.len(),
            labels: rng.pick(&[Rising, Rising, Falling, Shuffled]),
            edges: rng.pick(&[Rising, Rising, Falling, Shuffled]),
            backwards: rng.one_in(2),
        }
    }

    /// The same but for one trait.
    pub fn varied(mut self, rng: &mut Rng) -> Self {
        let other = Self::any(rng);
        match rng.below(5) {
            0 => self.tree = other.tree,
            1 => self.more = other.more,
            2 => self.labels = other.labels,
            3 => self.edges = other.edges,
            _ => self.backwards = !self.backwards,
        }
        self
    }

    /// `count` edges over `0..vertices`, which they connect if they are enough. With `simple`,
    /// none is a loop or comes twice.
    pub fn edges(self, rng: &mut Rng, vertices: u64, count: u64, simple: bool) -> Vec<Edge> {
        let vertices = vertices.min(count + 1);
        let parent = TREES[self.tree].1;
        let tree = (1..vertices).map(|child| [parent(rng, child, vertices / 2 + 1), child]);
        let mut edges: Vec<Edge> = tree.collect();
        if (edges.len() as u64) < count {
            let mut taken: HashSet<Edge> = edges.iter().copied().collect();
            let wanted = MORE_EDGES[self.more].1(rng, vertices).take(4 * count as usize);
            // Every pair comes last, for when the shape has too few.
            let candidates = wanted.chain(pairs(0..vertices));
            let allowed = candidates.filter(|&[u, v]| !simple || u != v && taken.insert([u, v]));
            edges.extend(allowed.take(count as usize - edges.len()));
            edges.resize(count as usize, [0, vertices - 1]);
        }
        let mut labels = Vec::from_iter(0..vertices);
        self.labels.apply(rng, &mut labels);
        self.edges.apply(rng, &mut edges);
        let written = |[u, v]: Edge| if self.backwards { [v, u] } else { [u, v] };
        let labelled = |edge| written(edge).map(|end| labels[end as usize]);
        edges.into_iter().map(labelled).collect()
    }

    pub fn describe(self, is_tree: bool) -> String {
        match is_tree {
            true => TREES[self.tree].0.to_owned(),
            false => format!("{} with {}", TREES[self.tree].0, MORE_EDGES[self.more].0),
        }
    }
}

impl Arrangement {
    fn apply<T>(self, rng: &mut Rng, items: &mut [T]) {
        match self {
            Self::Rising => {}
            Self::Falling => items.reverse(),
            Self::Shuffled => rng.shuffle(items),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_gives_a_simple_connected_graph_of_the_size_asked_for() {
        let mut rng = Rng::new(1, 0);
        for _ in 0..500 {
            let shape = GraphShape::any(&mut rng);
            let vertices = 2 + rng.below(7);
            let count = vertices - 1 + rng.below((vertices - 1) * (vertices - 2) / 2 + 1);
            let edges = shape.edges(&mut rng, vertices, count, true);
            let pairs: HashSet<u32> = edges.iter().map(|&[u, v]| (1 << u) ^ (1 << v)).collect();
            assert!(
                pairs.len() as u64 == count && !pairs.contains(&0),
                "{shape:?}"
            );
            let grow = |part: u32, _| {
                pairs
                    .iter()
                    .filter(|&it| it & part != 0)
                    .fold(part, |a, b| a | b)
            };
            assert_eq!(
                (0..vertices).fold(1, grow),
                (1 << vertices) - 1,
                "{shape:?}"
            );
        }
    }
}
