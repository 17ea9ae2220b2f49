//! Lowers a size, and takes the same positions out of everything that it counts: with `n` go items
//! of `a[n]`, rows and columns of a grid, and vertices. Values that point at a position are renumbered.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::spec::graph::Components;
use crate::spec::model::{Expr, Graph, Op, Repeat, Slot, Spec, Step};
use crate::spec::record::{Entry, Record};

/// A larger first index says nothing of how items line up.
const MOST_SHIFT: i128 = 100;

/// How the items of something counted line up with the positions of the size.
#[derive(Clone, Copy)]
struct Layout {
    /// Positions before its first item: 1 for `p[i in 2..n]`.
    skipped: usize,
    /// Items to a position: 2 for `a[2 * n]`.
    stride: usize,
    /// Each item points at an earlier position, as in a parent array.
    holds_parents: bool,
}

/// Which positions of a size to take out, and where the others then move.
pub enum Cut {
    /// The rows, the positions of what lies within a row, and whether to renumber those left.
    Run(Range<usize>, Range<usize>, bool),
    /// Vertices merged along edges: each one's new number, and whether it stands for its group.
    Merge(Vec<(usize, bool)>),
}

impl Cut {
    fn removed(&self) -> usize {
        match self {
            Self::Run(rows, ..) => rows.len(),
            Self::Merge(places) => places.iter().filter(|(_, stays)| !stays).count(),
        }
    }

    fn moved(&self, position: usize) -> usize {
        match self {
            Self::Run(_, _, false) => position,
            Self::Run(rows, ..) => position - (position.clamp(rows.start, rows.end) - rows.start),
            Self::Merge(places) => places.get(position).map_or(position, |&(number, _)| number),
        }
    }

    fn thin<T>(&self, items: &mut Vec<T>, layout: Layout, in_row: bool) {
        let positions = (0..).map(|index| index / layout.stride + layout.skipped);
        let mut stays = positions.map(|position| match self {
            Self::Run(_, columns, _) if in_row => !columns.contains(&position),
            Self::Run(rows, ..) => !rows.contains(&position),
            Self::Merge(places) => places.get(position).is_none_or(|&(_, stays)| stays),
        });
        items.retain(|_| stays.next() == Some(true));
    }
}

/// Names that count what a cut has taken out, and how far to lower each.
type Lowered = Vec<(Slot, usize)>;

/// What rests on one name that decides a size.
pub struct Dimension<'s> {
    pub slot: Slot,
    /// By slot: the lists, words and repeats whose length it gives.
    counted: Vec<Option<Layout>>,
    /// By slot: for values that point at its positions, the value of the first position.
    origins: Vec<Option<i128>>,
    /// The name itself, and the named positions that run up to it.
    followers: Vec<Slot>,
    /// The repeats whose vertices it counts.
    graphs: Vec<(&'s Repeat, &'s Graph)>,
    /// It counts both the rows and the columns of something.
    pub is_square: bool,
}

impl<'s> Dimension<'s> {
    pub fn new(spec: &'s Spec, slot: Slot) -> Self {
        let mut dimension = Self {
            slot,
            counted: vec![None; spec.vars.len()],
            origins: vec![None; spec.vars.len()],
            followers: vec![slot],
            graphs: Vec::new(),
            is_square: false,
        };
        dimension.survey(spec, &spec.steps, false);
        dimension
    }

    /// `in_row` says that the steps lie in a repeat that the size counts.
    fn survey(&mut self, spec: &'s Spec, steps: &'s [Step], in_row: bool) {
        for step in steps {
            match step {
                Step::Value(slot) => self.survey_value(spec, *slot, in_row),
                Step::Repeat(repeat) => self.survey_repeat(spec, repeat, in_row),
                Step::If(_, _, sides) => sides.iter().for_each(|it| self.survey(spec, it, in_row)),
                Step::EndLine | Step::Require(..) => {}
            }
        }
    }

    fn survey_value(&mut self, spec: &Spec, slot: Slot, in_row: bool) {
        let var = &spec.vars[slot];
        let index = var.position();
        self.follow(spec, index);
        let mut layout = match &var.list {
            Some(list) => self.layout(spec, &list.count, index),
            None if !var.is_word() => None,
            None if slot == self.slot => self.layout(spec, &Expr::Name(slot), None),
            None => self.layout(spec, &var.lo, None),
        };
        let is_position = |it: Slot| self.followers.contains(&it) || self.origins[it].is_some();
        if !var.is_word() && !var.role.sized && var.hi.names().into_iter().any(is_position) {
            self.origins[slot] = Some(var.declared.lo.clamp(0, 1));
        }
        if let (Some(layout), Some(index)) = (&mut layout, index) {
            layout.holds_parents = var.hi.mentions(index);
            if let Some(origin) = self.origins[slot] {
                let first = spec.vars[index].declared.lo;
                layout.skipped = (first.clamp(origin, MOST_SHIFT) - origin) as usize;
            }
        }
        self.counted[slot] = layout;
        self.is_square |= in_row && layout.is_some();
    }

    fn survey_repeat(&mut self, spec: &'s Spec, repeat: &'s Repeat, in_row: bool) {
        let graph = (repeat.graph.as_ref()).filter(|graph| graph.vertices[1].mentions(self.slot));
        let layout = self.layout(spec, &repeat.count, repeat.position);
        let layout = layout.filter(|_| graph.is_none());
        self.counted[repeat.slot] = layout;
        self.is_square |= in_row && layout.is_some();
        self.follow(spec, repeat.position);
        self.survey(spec, &repeat.body, in_row || layout.is_some());
        if let Some(graph) = graph {
            self.graphs.push((repeat, graph));
            let [u, v] = graph.ends;
            let first = spec.vars[u].declared.lo.min(spec.vars[v].declared.lo);
            self.origins[u] = Some(first);
            self.origins[v] = Some(first);
        }
    }

    fn follow(&mut self, spec: &Spec, position: Option<Slot>) {
        if let Some(slot) = position.filter(|&slot| spec.vars[slot].hi.mentions(self.slot)) {
            self.followers.push(slot);
        }
    }

    /// `None` if `count` does not rest on the size.
    fn layout(&self, spec: &Spec, count: &Expr, position: Option<Slot>) -> Option<Layout> {
        let stride = match count {
            Expr::Apply(Op::Multiply, sides) => match **sides {
                [Expr::Number(it @ 1..100), _] | [_, Expr::Number(it @ 1..100)] => it as usize,
                _ => 1,
            },
            _ => 1,
        };
        let first = position.map_or(1, |slot| spec.vars[slot].declared.lo);
        let rests_on = |&slot: &Slot| count.mentions(slot);
        self.followers.iter().any(rests_on).then(|| Layout {
            skipped: (first.clamp(1, MOST_SHIFT) - 1) as usize,
            stride,
            holds_parents: false,
        })
    }

    /// Whether taking many vertices out at once, with their edges, can leave a valid input.
    pub fn can_lose_runs(&self) -> bool {
        self.graphs.iter().all(|(_, graph)| !graph.connected)
    }

    pub fn is_pointed_at(&self) -> bool {
        self.origins.iter().any(Option::is_some)
    }

    /// The edges of the first graph in `block` that runs over these positions.
    pub fn edges<'r>(&self, block: &'r Record) -> Option<(&'s Graph, &'r [Record])> {
        let edges = |entry: &'r Entry| Some((self.graph(entry.slot())?.1, entry.blocks()));
        block.iter().find_map(edges)
    }

    /// Merges the ends of each of `edges`. The lowest vertex of a group stands for it.
    pub fn merge(&self, graph: &Graph, edges: &[Record], vertices: usize) -> Cut {
        let ends = edges.iter().filter_map(|edge| self.ends(graph, edge));
        let mut components = Components::default();
        let mut numbers = HashMap::new();
        // With a bound such as `n * 1e9`, an end can lie far past the size.
        for ends in ends.filter(|&[u, v]| u.max(v) < vertices) {
            components.join(ends);
        }
        let place = |vertex: usize| {
            let next = numbers.len();
            let number = *numbers.entry(components.root(vertex)).or_insert(next);
            (number, number == next)
        };
        Cut::Merge((0..vertices).map(place).collect())
    }

    /// `block` is the one that declares the name.
    pub fn apply(&self, cut: &Cut, block: &mut Record) {
        let mut lowered = vec![(self.slot, cut.removed())];
        self.cut_block(cut, block, false, &mut lowered);
        for entry in block {
            if let Entry::One(slot, value) = entry
                && let Some((_, by)) = lowered.iter().find(|(lowered, _)| lowered == slot)
            {
                *value = value.saturating_sub(*by as i128);
            }
        }
    }

    fn cut_block(&self, cut: &Cut, block: &mut Record, in_row: bool, lowered: &mut Lowered) {
        for entry in block {
            let counted = self.counted[entry.slot()];
            match entry {
                Entry::One(slot, value) => self.renumber(cut, *slot, value),
                Entry::Many(slot, values) => {
                    if let Some(layout) = counted {
                        self.adopt_orphans(cut, *slot, layout, values);
                        cut.thin(values, layout, in_row);
                    }
                    for value in values {
                        self.renumber(cut, *slot, value);
                    }
                }
                Entry::Blocks(slot, blocks) => {
                    if let Some((repeat, graph)) = self.graph(*slot) {
                        let before = blocks.len();
                        self.drop_edges(cut, graph, blocks);
                        if let Expr::Name(count) = repeat.count {
                            lowered.push((count, before - blocks.len()));
                        }
                    } else if let Some(layout) = counted {
                        cut.thin(blocks, layout, in_row);
                    }
                    for block in blocks {
                        self.cut_block(cut, block, in_row || counted.is_some(), lowered);
                    }
                }
            }
        }
    }

    /// Gives the children of a vertex that goes to its parent, so that the tree keeps its shape.
    fn adopt_orphans(&self, cut: &Cut, slot: Slot, layout: Layout, parents: &mut [i128]) {
        for child in 0..parents.len() {
            if layout.holds_parents
                && let Cut::Run(rows, _, true) = cut
                && let Some(parent) = self.position(slot, parents[child])
                && rows.contains(&parent)
                && let Some(&above) = parents.get(parent.wrapping_sub(layout.skipped))
            {
                parents[child] = above;
            }
        }
    }

    fn drop_edges(&self, cut: &Cut, graph: &Graph, edges: &mut Vec<Record>) {
        let mut kept = HashSet::new();
        let may_repeat = !graph.simple && !graph.distinct;
        edges.retain(|edge| match (self.ends(graph, edge), cut) {
            (None, _) => true,
            (Some([u, v]), Cut::Run(rows, ..)) => !rows.contains(&u) && !rows.contains(&v),
            (Some([u, v]), Cut::Merge(_)) => {
                let a = cut.moved(u);
                let b = cut.moved(v);
                let is_turned = graph.simple && b < a;
                let edge = if is_turned { (b, a) } else { (a, b) };
                (a != b || u == v) && (may_repeat || kept.insert(edge))
            }
        });
    }

    fn graph(&self, slot: Slot) -> Option<(&'s Repeat, &'s Graph)> {
        self.graphs.iter().copied().find(|it| it.0.slot == slot)
    }

    fn ends(&self, graph: &Graph, edge: &Record) -> Option<[usize; 2]> {
        let mut ends = edge.iter().filter_map(|entry| match entry {
            Entry::One(slot, value) if graph.ends.contains(slot) => self.position(*slot, *value),
            _ => None,
        });
        Some([ends.next()?, ends.next()?])
    }

    fn position(&self, slot: Slot, value: i128) -> Option<usize> {
        value.checked_sub(self.origins[slot]?)?.try_into().ok()
    }

    fn renumber(&self, cut: &Cut, slot: Slot, value: &mut i128) {
        if let Some(position) = self.position(slot, *value) {
            *value -= (position - cut.moved(position)) as i128;
        }
    }
}
