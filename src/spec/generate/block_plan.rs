//! Plans what the blocks of a repeat cannot find one at a time: the edges of a graph, the
//! `ColumnPlan` of a name, and distinct tuples that nearly fill their range.

use std::collections::VecDeque;

use super::column::ColumnPlan;
use super::edge_plan::EdgePlan;
use super::estimate::check_held;
use super::random::RandomValues;
use crate::spec::expr::Slot;
use crate::spec::model::{Drawing, Tuple};
use crate::spec::pattern::Part;
use crate::spec::span::Span;
use crate::spec::walk::{Blocks, Flow, Walk, WalkStop};

/// With more than this many tuples to each block, a random one is seldom taken.
const ROOMY: u128 = 8;
/// The usual plan for a graph that needs loops seldom fits, so its edges count as wasted.
const HOPELESS_EDGE_WORK: u64 = 4;

/// Every tuple that the bounds of some names might allow, in the order in which to try them.
struct Deck<'s> {
    names: &'s [Slot],
    spans: Vec<Span>,
    /// Each is a tuple, as a number with one digit for each span.
    cards: VecDeque<u32>,
}

pub struct BlockPlan<'s> {
    edges: Option<EdgePlan>,
    decks: Vec<Deck<'s>>,
    columns: Vec<ColumnPlan>,
}

fn edge_plan(walk: &mut Walk<RandomValues>, blocks: &Blocks) -> Flow<Option<EdgePlan>> {
    let Some(edges) = &blocks.edges else {
        return Ok(None);
    };
    if edges.vertices.is_empty() {
        return Err(WalkStop::Stuck("the graph has no vertices".to_owned()));
    }
    check_held(blocks.count)?;
    let vertices = edges.vertices.members().try_into().unwrap_or(u64::MAX);
    let (graph, rng) = (edges.graph, &mut walk.source.rng);
    if let Some(Part::Edges(shape)) = walk.source.recipe.parts(blocks.repeat.slot).next() {
        let edges = shape.edges(rng, vertices, blocks.count, graph.simple || graph.distinct);
        return Ok(Some(EdgePlan::given(edges, vertices)));
    }
    let [first, second] = graph.ends;
    let second = &walk.names.spec.vars[second];
    let by_number = second.lo.mentions(first) || second.hi.mentions(first);
    // With `v in u..n`, only loops make up more distinct edges than there are pairs of vertices.
    let pairs = u128::from(vertices) * u128::from(vertices - 1) / 2;
    let needs_loops = graph.distinct && by_number && u128::from(blocks.count) > pairs;
    let is_usual = walk.names.spec.drawing == Drawing::Usual;
    if needs_loops && is_usual {
        walk.source.waste += HOPELESS_EDGE_WORK * blocks.count;
    }
    let with_loops = needs_loops && !is_usual;
    let plan = EdgePlan::new(rng, graph, vertices, blocks.count, by_number, with_loops);
    Ok(Some(plan))
}

fn deck<'s>(
    walk: &mut Walk<'s, RandomValues>,
    blocks: &Blocks,
    tuple: &'s Tuple,
) -> Option<Deck<'s>> {
    let (vars, names) = (&walk.names.spec.vars, tuple.plain());
    if names
        .iter()
        .any(|&slot| vars[slot].is_word() || vars[slot].role.vertex)
    {
        return None;
    }
    let inner: Vec<Slot> = (blocks.repeat.slot..=*names.last()?).collect();
    walk.names.forecast(&inner, blocks.repeat.slot);
    let spans: Vec<Span> = names.iter().map(|&slot| walk.names.values[slot]).collect();
    let all = spans
        .iter()
        .map(|span| span.members())
        .fold(1, u128::saturating_mul);
    if all > ROOMY * u128::from(blocks.count) || check_held(blocks.count).is_err() {
        return None;
    }
    let mut cards: Vec<u32> = (0..all as u32).collect();
    if !walk.source.rng.one_in(4) {
        walk.source.rng.shuffle(&mut cards);
    }
    Some(Deck {
        names,
        spans,
        cards: cards.into(),
    })
}

impl<'s> BlockPlan<'s> {
    pub fn new(walk: &mut Walk<'s, RandomValues>, blocks: &Blocks<'s>) -> Flow<Self> {
        let (tuples, sorted) = (&blocks.repeat.tuples, &blocks.repeat.sorted);
        let distinct = tuples.iter().filter_map(|tuple| match tuple.plain() {
            [slot] if !sorted.contains(slot) => Some(slot),
            _ => None,
        });
        let mut columns = Vec::new();
        for &slot in sorted.iter().chain(distinct) {
            columns.extend(ColumnPlan::new(walk, blocks, slot)?);
        }
        let is_open = |tuple: &&Tuple| !columns.iter().any(|it| tuple.names.contains(&it.slot));
        Ok(Self {
            decks: (tuples.iter().filter(is_open))
                .filter_map(|tuple| deck(walk, blocks, tuple))
                .collect(),
            columns,
            edges: edge_plan(walk, blocks)?,
        })
    }

    pub fn next_block(&mut self) {
        for deck in &mut self.decks {
            deck.cards.pop_front();
        }
    }

    /// A whole run of tuples can be wrong for a block, but this many tries go through them all.
    pub fn tuples_left(&self) -> u32 {
        let left = self.decks.iter().map(|deck| deck.cards.len() as u32);
        left.max().unwrap_or(0)
    }

    /// The repeat may come round again with a range too wide to need a plan.
    pub fn clear_aims(&self, random: &mut RandomValues) {
        let dealt = self.decks.iter().flat_map(|deck| deck.names);
        for &slot in dealt.chain(self.columns.iter().map(|column| &column.slot)) {
            random.aims[slot] = None;
        }
    }

    /// Sets the values that the next try at a block is to have.
    pub fn aim(&mut self, random: &mut RandomValues, blocks: &Blocks) {
        for column in &self.columns {
            random.aims[column.slot] = column.aim(blocks.done, random.block_tries);
        }
        for deck in &mut self.decks {
            if random.block_tries > 0 && !deck.cards.is_empty() {
                deck.cards.rotate_left(1);
            }
            let mut card = deck.cards.front().map(|&card| u128::from(card));
            for (&slot, span) in deck.names.iter().zip(&deck.spans).rev() {
                random.aims[slot] = card.map(|card| span.at(card % span.members()));
                card = card.map(|card| card / span.members());
            }
        }
        let (Some(plan), Some(edges)) = (&self.edges, &blocks.edges) else {
            return;
        };
        // The spec may want an edge one way round, or forbid it, so each try varies those. A
        // graph with paths to keep holds to its plan, because other edges might not make them.
        let (rng, tries) = (&mut random.rng, random.block_tries);
        let planned = plan.edges.get(blocks.done as usize).copied();
        let has_paths = edges.graph.connected || edges.graph.route;
        let keeps = |[u, v]: &[u64; 2]| tries == 0 || u != v && (tries <= 2 || has_paths);
        let mut edge = planned.filter(keeps).unwrap_or_else(|| plan.any_edge(rng));
        let is_turned = match tries {
            _ if plan.is_directed => false,
            0 => !random.greedy && rng.one_in(2),
            _ => tries % 2 == 1,
        };
        if is_turned {
            edge.reverse();
        }
        for (slot, vertex) in edges.graph.directed(edges.graph.ends).into_iter().zip(edge) {
            random.aims[slot] = Some(edges.vertices.at(vertex.into()));
        }
    }
}
