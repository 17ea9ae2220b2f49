//! Draws the blocks of a repeat. One that breaks a rule is taken back and drawn again. What blocks
//! cannot find one at a time is planned: the edges of a graph, the column of a name, and distinct
//! tuples that nearly fill their range.

use std::collections::VecDeque;

use super::arrays::plan_column;
use super::edge_plan::EdgePlan;
use super::limits::{SizeEstimate, check_held};
use super::random::{Drawer, MOST_WASTE, RandomValues, Size};
use crate::spec::graph::Edges;
use crate::spec::model::{Position, Repeat, SIZE, Slot, Span};
use crate::spec::pattern::Part;
use crate::spec::walk::{Blocks, Flow, WalkStop, stuck};

const TRIES_FOR_A_BLOCK: u32 = 100;
/// With more than this many tuples to each block, a random one is seldom taken.
const MOST_CARDS_PER_BLOCK: u128 = 8;
/// However small the size asked for, the sizes of all blocks may come to this.
const LEAST_TOTAL_SIZE: i128 = 10_000;

pub fn draw_blocks<'s>(walk: &mut Drawer<'s, '_>, blocks: &mut Blocks<'s>) -> Flow {
    walk.source.writer.expect(blocks.count)?;
    if blocks.count == 0 {
        return Ok(());
    }
    let mut plan = BlockPlan::new(walk, blocks)?;
    let outer_size = walk.names.values[SIZE];
    let outer_position = walk.source.position;
    if let Size::UpTo(_) = walk.source.size {
        // Many blocks get smaller sizes, or the input would grow with the square of the size.
        let each = (4 * outer_size.hi).max(LEAST_TOTAL_SIZE) / i128::from(blocks.count);
        walk.names.values[SIZE] = Span::point(outer_size.hi.min(each.max(2)));
    }
    let mut estimate = SizeEstimate::new(&walk.source.writer);
    let outcome = Position::all(blocks.count).try_for_each(|position| {
        let start = walk.source.writer.length();
        plan.draw_block(walk, blocks)?;
        if walk.source.writer.length() == start {
            walk.note_idle_block(blocks)?;
        }
        // Under a budget, or with a position, the first block says nothing of the rest.
        if blocks.repeat.budgets.is_empty() && blocks.repeat.position.is_none() {
            estimate.check(&walk.source.writer, position)?;
        }
        Ok(())
    });
    walk.names.values[SIZE] = outer_size;
    walk.source.position = outer_position;
    // The repeat may come round again with a range too wide to need a plan.
    let dealt = plan.decks.iter().flat_map(|deck| &deck.names);
    let planned = plan.columns.iter().map(|(slot, _)| slot);
    for &slot in dealt.map(|(slot, _)| slot).chain(planned) {
        walk.source.aims[slot] = None;
    }
    outcome
}

/// Every tuple that the bounds of some names might allow, in the order in which to try them.
struct Deck {
    names: Vec<(Slot, Span)>,
    /// Each is a tuple, as a number with one digit for each name.
    cards: VecDeque<u32>,
}

#[derive(Default)]
struct BlockPlan {
    edges: Option<EdgePlan>,
    decks: Vec<Deck>,
    /// A name, and its value in each block.
    columns: Vec<(Slot, Vec<i128>)>,
}

fn edge_plan(walk: &mut Drawer, blocks: &Blocks, edges: &Edges) -> Flow<EdgePlan> {
    if edges.vertices.is_empty() {
        return stuck("the graph has no vertices");
    }
    check_held(blocks.count)?;
    let vertices = edges.vertices.members().try_into().unwrap_or(u64::MAX);
    let graph = edges.graph;
    let rng = &mut walk.source.rng;
    let mut plan = EdgePlan::over(vertices);
    match walk.source.recipe.parts(blocks.repeat.slot).next() {
        Some(Part::Edges(shape)) => {
            plan.edges = shape.edges(rng, vertices, blocks.count, graph.simple || graph.distinct)
        }
        _ => plan.fill(rng, walk.names.spec, graph, blocks.count),
    }
    Ok(plan)
}

fn deck(walk: &mut Drawer, blocks: &Blocks, slots: &[Slot]) -> Option<Deck> {
    let mut vars = slots.iter().map(|&slot| &walk.names.spec.vars[slot]);
    if vars.any(|var| var.is_word() || var.role.vertex) {
        return None;
    }
    let inner: Vec<Slot> = (blocks.repeat.slot..=*slots.last()?).collect();
    walk.names.forecast(&inner, blocks.repeat.slot);
    let names = Vec::from_iter(slots.iter().map(|&slot| (slot, walk.names.values[slot])));
    let each = names.iter().map(|(_, span)| span.members());
    let all = each.fold(1, u128::saturating_mul);
    if all > MOST_CARDS_PER_BLOCK * u128::from(blocks.count) || check_held(blocks.count).is_err() {
        return None;
    }
    let mut cards: VecDeque<u32> = (0..all as u32).collect();
    if !walk.source.rng.one_in(4) {
        walk.source.rng.shuffle(cards.make_contiguous());
    }
    Some(Deck { names, cards })
}

impl BlockPlan {
    fn new(walk: &mut Drawer, blocks: &Blocks) -> Flow<Self> {
        let Repeat { tuples, sorted, .. } = blocks.repeat;
        let mut plan = Self::default();
        let distinct = tuples.iter().filter_map(|tuple| match tuple.plain() {
            [slot] if !sorted.contains(slot) => Some(slot),
            _ => None,
        });
        for &slot in sorted.iter().chain(distinct) {
            let values = plan_column(walk, blocks, slot)?;
            plan.columns.extend(values.map(|values| (slot, values)));
        }
        for tuple in tuples {
            if !plan.columns.iter().any(|it| tuple.names.contains(&it.0)) {
                plan.decks.extend(deck(walk, blocks, tuple.plain()));
            }
        }
        if let Some(edges) = &blocks.edges {
            plan.edges = Some(edge_plan(walk, blocks, edges)?);
        }
        Ok(plan)
    }

    fn draw_block<'s>(&mut self, walk: &mut Drawer<'s, '_>, blocks: &mut Blocks<'s>) -> Flow {
        let start = walk.source.writer.checkpoint();
        let mut tries = 0;
        // A whole run of tuples can be wrong for a block, but this many tries go through them all.
        let cards_left = self.decks.iter().map(|deck| deck.cards.len() as u32);
        let most_tries = cards_left.fold(TRIES_FOR_A_BLOCK, u32::max);
        loop {
            let effort_before = walk.names.work + walk.source.writer.length();
            walk.source.position = blocks.position();
            walk.source.block_tries = tries;
            self.aim(walk, blocks);
            let outcome = walk.block(blocks);
            let random = &mut walk.source;
            if !matches!(outcome, Err(WalkStop::Stuck(_))) {
                for deck in &mut self.decks {
                    deck.cards.pop_front();
                }
                return outcome;
            }
            tries += 1;
            if tries > 2 {
                random.waste += walk.names.work + random.writer.length() - effort_before;
                random.samplers[blocks.repeat.slot..].fill(None);
                random.figure = None;
            }
            if tries >= most_tries || random.waste > MOST_WASTE || !random.writer.take_back(start) {
                return outcome;
            }
        }
    }

    /// Sets the values that the next try at a block is to have.
    fn aim(&mut self, walk: &mut Drawer, blocks: &Blocks) {
        let tries = walk.source.block_tries;
        let random = &mut walk.source;
        // Another rule may refuse a column's value, so every other try leaves the plan: for any
        // value, or, in order, for the first, which leaves the most to later blocks.
        for &(slot, ref values) in &self.columns {
            random.aims[slot] = match (tries % 2, walk.names.spec.vars[slot].order) {
                (0, _) => Some(values[blocks.done as usize]),
                (_, order) => order.map(|order| order.pick(i128::MIN, i128::MAX)),
            };
        }
        for deck in &mut self.decks {
            if tries > 0 && !deck.cards.is_empty() {
                deck.cards.rotate_left(1);
            }
            let mut card = deck.cards.front().map(|&card| u128::from(card));
            for &(slot, span) in deck.names.iter().rev() {
                random.aims[slot] = card.map(|card| span.at(card % span.members()));
                card = card.map(|card| card / span.members());
            }
        }
        if let (Some(plan), Some(edges)) = (&self.edges, &blocks.edges) {
            aim_edge(random, plan, edges, blocks.done);
        }
    }
}

/// Sets the ends that the next try at edge number `index` is to have.
fn aim_edge(random: &mut RandomValues, plan: &EdgePlan, edges: &Edges, index: u64) {
    let tries = random.block_tries;
    // The spec may want an edge one way round, or forbid it, so each try varies those. A
    // graph with paths to keep holds to its plan, because other edges might not make them.
    let rng = &mut random.rng;
    let planned = plan.edges.get(index as usize);
    let has_paths = edges.graph.connected || edges.graph.route;
    let kept = planned.filter(|[u, v]| tries == 0 || u != v && (tries <= 2 || has_paths));
    let [u, v] = kept.copied().unwrap_or_else(|| plan.any_edge(rng));
    let is_turned = match tries {
        _ if plan.is_directed => false,
        0 => !random.greedy && rng.one_in(2),
        _ => tries % 2 == 1,
    };
    let edge = if is_turned { [v, u] } else { [u, v] };
    for (slot, vertex) in edges.graph.directed(edges.graph.ends).into_iter().zip(edge) {
        random.aims[slot] = Some(edges.vertices.at(vertex.into()));
    }
}
