//! Shapes of graph that fit any numbers of vertices and edges: a tree, and then more edges.

use std::collections::HashSet;
use std::fmt;

use crate::rng::Rng;

type Edge = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphShape {
    tree: Tree,
    more: MoreEdges,
    labels: EdgeOrder,
    edges: EdgeOrder,
    /// Each edge is written from its later vertex to its earlier.
    backwards: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tree {
    Random,
    Path,
    Star,
    Binary,
    Broom,
    Caterpillar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum MoreEdges {
    Random,
    Hub,
    Clique,
    Layers,
    Grid,
    Parallel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EdgeOrder {
    Rising,
    Falling,
    Shuffled,
}

impl GraphShape {
    pub const RANDOM: Self = Self {
        tree: Tree::Random,
        more: MoreEdges::Random,
        labels: EdgeOrder::Shuffled,
        edges: EdgeOrder::Shuffled,
        backwards: false,
    };

    pub fn any(rng: &mut Rng) -> Self {
        use {MoreEdges::*, Tree::*};
        let orders = [
            EdgeOrder::Rising,
            EdgeOrder::Rising,
            EdgeOrder::Falling,
            EdgeOrder::Shuffled,
        ];
        Self {
            tree: rng.pick(&[
                Tree::Random,
                Path,
                Path,
                Star,
                Star,
                Binary,
                Broom,
                Caterpillar,
            ]),
            more: rng.pick(&[MoreEdges::Random, Hub, Hub, Clique, Layers, Grid, Parallel]),
            labels: rng.pick(&orders),
            edges: rng.pick(&orders),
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
        let tree = (1..vertices).map(|child| [self.tree.parent(rng, child, vertices), child]);
        let mut edges: Vec<Edge> = tree.collect();
        if (edges.len() as u64) < count {
            let mut taken: HashSet<Edge> = edges.iter().copied().collect();
            let wanted = self.more.candidates(rng, vertices, count);
            // Every pair comes last, for when the shape has too few.
            let candidates = wanted.chain(MoreEdges::all_pairs(vertices));
            let allowed = candidates.filter(|&[u, v]| !simple || u != v && taken.insert([u, v]));
            edges.extend(allowed.take(count as usize - edges.len()));
            edges.resize(count as usize, [0, vertices - 1]);
        }
        let mut labels = Vec::from_iter(0..vertices);
        self.labels.arrange(rng, &mut labels);
        self.edges.arrange(rng, &mut edges);
        let written = |[u, v]: Edge| if self.backwards { [v, u] } else { [u, v] };
        let labelled = |edge| written(edge).map(|end| labels[end as usize]);
        edges.into_iter().map(labelled).collect()
    }

    pub fn describe(self, is_tree: bool) -> String {
        match is_tree {
            true => self.tree.to_string(),
            false => format!("{} with {}", self.tree, self.more),
        }
    }
}

impl Tree {
    fn parent(self, rng: &mut Rng, child: u64, vertices: u64) -> u64 {
        match self {
            Self::Random => rng.below(child),
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Binary => (child - 1) / 2,
            Self::Broom => (child - 1).min(vertices / 2),
            Self::Caterpillar => (child - 1) & !1,
        }
    }
}

impl MoreEdges {
    /// Each has its lesser end first.
    fn candidates(
        self,
        rng: &mut Rng,
        vertices: u64,
        count: u64,
    ) -> Box<dyn Iterator<Item = Edge> + '_> {
        let spanning = move |gap: u64| (gap..vertices).map(move |v| [v - gap, v]);
        match self {
            Self::Random => Box::new((0..4 * count).map(move |_| {
                let (u, v) = (rng.below(vertices), rng.below(vertices));
                [u.min(v), u.max(v)]
            })),
            Self::Hub => Box::new(
                (0..vertices)
                    .rev()
                    .flat_map(|v| (0..v).map(move |u| [u, v])),
            ),
            Self::Clique => Box::new(Self::all_pairs(vertices)),
            Self::Layers => Box::new((2..vertices).flat_map(spanning)),
            Self::Grid => Box::new((vertices.isqrt()..vertices).flat_map(spanning)),
            Self::Parallel => Box::new((0..count).map(move |_| [0, 1.min(vertices - 1)])),
        }
    }

    fn all_pairs(vertices: u64) -> impl Iterator<Item = Edge> {
        (0..vertices).flat_map(|v| (0..v).map(move |u| [u, v]))
    }
}

impl EdgeOrder {
    fn arrange<T>(self, rng: &mut Rng, items: &mut [T]) {
        match self {
            Self::Rising => {}
            Self::Falling => items.reverse(),
            Self::Shuffled => rng.shuffle(items),
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Random => "a random tree",
            Self::Path => "a path",
            Self::Star => "a star",
            Self::Binary => "a binary tree",
            Self::Broom => "a broom",
            Self::Caterpillar => "a caterpillar",
        })
    }
}

impl fmt::Display for MoreEdges {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Random => "random edges",
            Self::Hub => "a hub",
            Self::Clique => "a clique",
            Self::Layers => "short cuts",
            Self::Grid => "the rungs of a grid",
            Self::Parallel => "edges that are alike",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_gives_a_simple_connected_graph_of_the_size_asked_for() {
        let mut rng = Rng::new(1, 0);
        for _ in 0..500 {
            let (shape, vertices) = (GraphShape::any(&mut rng), 2 + rng.below(7));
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
