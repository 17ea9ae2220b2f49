//! Draws the blocks of a repeat. Edges, sorted names, and distinct tuples that nearly fill their
//! range are planned for the whole repeat, since block by block the last ones could not be found.

use std::collections::VecDeque;

use super::arrays::sort_floors;
use super::chance::{uniform, up_to};
use super::estimate::{SizeEstimate, check_held};
use super::random::{MOST_WASTE, RandomValues, Size};
use super::shapes::EdgePlan;
use super::style::Sampled;
use crate::spec::expr::Slot;
use crate::spec::model::{SIZE, Tuple};
use crate::spec::span::Span;
use crate::spec::walk::{Ask, Blocks, Flow, Spending, Walk, WalkStop, has_room};

const TRIES_FOR_A_BLOCK: u32 = 100;
/// With more than this many tuples to each block, a random one is seldom taken.
const ROOMY: u128 = 8;

/// Every tuple that the bounds of some names might allow, in the order in which to try them.
struct Deck<'s> {
    names: &'s [Slot],
    spans: Vec<Span>,
    cards: VecDeque<u32>,
}

struct BlockPlan<'s> {
    wiring: Option<EdgePlan>,
    decks: Vec<Deck<'s>>,
    /// For each sorted name, its value in each block.
    columns: Vec<Vec<i128>>,
}

pub fn draw<'s>(walk: &mut Walk<'s, RandomValues>, blocks: &mut Blocks<'s>) -> Flow {
    walk.source.writer.expect(blocks.count)?;
    if blocks.count == 0 {
        return Ok(());
    }
    let decks = blocks
        .repeat
        .tuples
        .iter()
        .filter_map(|tuple| deck(walk, blocks, tuple))
        .collect();
    let sorted = blocks.repeat.sorted.iter();
    let mut plan = BlockPlan {
        columns: sorted
            .map(|&slot| sorted_column(walk, blocks, slot))
            .collect::<Flow<_>>()?,
        wiring: wiring(walk, blocks)?,
        decks,
    };
    let outer = (walk.names.values[SIZE], walk.source.position);
    if let Size::UpTo(_) = walk.source.size {
        // Many blocks get smaller sizes, or the input would grow with the square of the size.
        let size = outer.0.hi;
        let each = (4 * size).max(10_000) / i128::from(blocks.count);
        walk.names.values[SIZE] = Span::point(size.min(each.max(2)));
    }
    let mut estimate = SizeEstimate::new(&walk.source.writer, blocks.count);
    let outcome = (1..=blocks.count).try_for_each(|done| {
        let start = walk.source.writer.length();
        block_with_retries(walk, blocks, &mut plan)?;
        if walk.source.writer.length() == start {
            walk.note_idle_block(blocks)?;
        }
        // Under a budget, or with a position, the first block says nothing of the rest.
        if blocks.repeat.budgets.is_empty() && blocks.repeat.position.is_none() {
            estimate.check(&walk.source.writer, done)?;
        }
        Ok(())
    });
    (walk.names.values[SIZE], walk.source.position) = outer;
    for deck in &plan.decks {
        deck.names
            .iter()
            .for_each(|&slot| walk.source.aims[slot] = None);
    }
    outcome
}

fn wiring(walk: &mut Walk<RandomValues>, blocks: &Blocks) -> Flow<Option<EdgePlan>> {
    let Some(edges) = &blocks.edges else {
        return Ok(None);
    };
    if edges.vertices.is_empty() {
        return Err(WalkStop::Stuck("the graph has no vertices".to_owned()));
    }
    check_held(blocks.count)?;
    let vertices = edges.vertices.members().try_into().unwrap_or(u64::MAX);
    let [first, second] = edges.graph.ends;
    let second = &walk.names.spec.vars[second];
    let by_number = second.lo.mentions(first) || second.hi.mentions(first);
    Ok(Some(EdgePlan::new(
        &mut walk.source.rng,
        edges.graph,
        vertices,
        blocks.count,
        by_number,
    )))
}

fn sorted_column(walk: &mut Walk<RandomValues>, blocks: &Blocks, slot: Slot) -> Flow<Vec<i128>> {
    let (var, count) = (&walk.names.spec.vars[slot], blocks.count);
    check_held(count)?;
    let mut domain = walk.domain(var)?;
    if var.role.sized {
        let most = domain.span.at(count.into()).max(walk.names.values[SIZE].hi);
        domain = domain.within(Span::new(i128::MIN, most));
    }
    let distinct = blocks.repeat.is_distinct(slot);
    let ask = Ask::new(slot, var, domain);
    has_room(&ask, if distinct { count } else { 1 })?;
    let random = &mut walk.source;
    let mut sampler = random.take_sampler(&ask, Sampled::Items, count);
    let (mut ranks, _) = random.floors(&mut sampler, ask.domain.ranks(), distinct, count);
    sort_floors(&mut ranks, distinct);
    Ok(ranks
        .into_iter()
        .map(|rank| ask.domain.at_rank(rank))
        .collect())
}

fn deck<'s>(
    walk: &mut Walk<'s, RandomValues>,
    blocks: &Blocks,
    tuple: &'s Tuple,
) -> Option<Deck<'s>> {
    let (vars, names) = (&walk.names.spec.vars, tuple.names.as_slice());
    if names
        .iter()
        .any(|&slot| vars[slot].is_word() || vars[slot].role.vertex || vars[slot].role.sorted)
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

impl BlockPlan<'_> {
    /// Sets the values that the next try at a block is to have.
    fn aim(&mut self, random: &mut RandomValues, blocks: &Blocks) {
        // The least value leaves the most for later blocks, so every other try has that.
        for (column, &slot) in self.columns.iter().zip(&blocks.repeat.sorted) {
            random.aims[slot] = Some(match random.block_tries % 2 {
                0 => column[blocks.done as usize],
                _ => i128::MIN,
            });
        }
        for deck in &mut self.decks {
            deck.cards
                .rotate_left((random.block_tries > 0 && !deck.cards.is_empty()).into());
            let mut card = deck.cards.front().map(|&card| u128::from(card));
            for (&slot, span) in deck.names.iter().zip(&deck.spans).rev() {
                random.aims[slot] = card.map(|card| span.at(card % span.members()));
                card = card.map(|card| card / span.members());
            }
        }
        let (Some(wiring), Some(edges)) = (&self.wiring, &blocks.edges) else {
            return;
        };
        // The spec may want an edge one way round, or forbid it, so each try varies those. A
        // graph with paths to keep holds to its plan, because other edges might not make them.
        let (rng, tries) = (&mut random.rng, random.block_tries);
        let planned = wiring.edges.get(blocks.done as usize).copied();
        let has_paths = edges.graph.connected || edges.graph.route;
        let keeps = |[u, v]: &[u64; 2]| tries == 0 || u != v && (tries <= 2 || has_paths);
        let mut edge = planned
            .filter(keeps)
            .unwrap_or_else(|| wiring.any_edge(rng));
        if !wiring.is_directed
            && (tries % 2 == 1) != (!random.greedy && tries == 0 && rng.one_in(2))
        {
            edge.reverse();
        }
        for (slot, vertex) in edges.graph.directed(edges.graph.ends).into_iter().zip(edge) {
            random.aims[slot] = Some(edges.vertices.at(vertex.into()));
        }
    }
}

fn block_with_retries<'s>(
    walk: &mut Walk<'s, RandomValues>,
    blocks: &mut Blocks<'s>,
    plan: &mut BlockPlan,
) -> Flow {
    let (start, mut tries) = (walk.source.writer.checkpoint(), 0);
    loop {
        let effort_before = walk.names.work + walk.source.writer.length();
        (walk.source.position, walk.source.block_tries) = (blocks.position(), tries);
        plan.aim(&mut walk.source, blocks);
        let outcome = walk.block(blocks);
        let random = &mut walk.source;
        if !matches!(outcome, Err(WalkStop::Stuck(_))) {
            plan.decks
                .iter_mut()
                .for_each(|deck| _ = deck.cards.pop_front());
            return outcome;
        }
        tries += 1;
        if tries > 2 {
            random.waste += walk.names.work + random.writer.length() - effort_before;
            random.samplers[blocks.repeat.slot..].fill(None);
            random.figure = None;
        }
        // Cards in order can be wrong for a whole row, but one pass tries them all.
        let cards = plan
            .decks
            .iter()
            .map(|deck| deck.cards.len())
            .max()
            .unwrap_or(0);
        if tries >= TRIES_FOR_A_BLOCK.max(cards as u32)
            || random.waste > MOST_WASTE
            || !random.writer.take_back(start)
        {
            return outcome;
        }
    }
}

impl RandomValues<'_> {
    /// A size is given a share to aim for. Any other cost is held to its share on the first try,
    /// or the first blocks would take all: the start of a maze would always be in its first row.
    pub fn spend(&mut self, spending: &Spending) -> (Span, i128) {
        let &Spending {
            balance,
            blocks_left,
            allowed,
        } = spending;
        let (cost, rng) = (balance.cost, &mut self.rng);
        let limit = balance.most.or(balance.least).unwrap_or(0);
        let left = limit.saturating_sub(balance.spent);
        if balance.least.is_none() && (balance.is_size || self.greedy) {
            let even = allowed
                .hi
                .min(left.saturating_add(blocks_left - 1) / blocks_left);
            let shares = Span::new(even, even.saturating_mul(2).clamp(even, allowed.hi));
            return (
                allowed,
                if self.greedy {
                    allowed.hi
                } else {
                    uniform(rng, shares)
                },
            );
        }
        let possible = allowed.meet(cost);
        if self.block_tries > 0 || possible.is_empty() {
            return (allowed, allowed.hi);
        }
        let blocks = blocks_left as u128;
        let spare = left
            .saturating_sub(cost.lo.saturating_mul(blocks_left))
            .max(0) as u128;
        let spare = if spare < blocks {
            spare
        } else {
            up_to(rng, 2 * spare)
        };
        // Rounded up as often as the fraction says.
        let extra = spare / blocks + u128::from(up_to(rng, blocks - 1) < spare % blocks);
        let share = possible.nearest(cost.at(extra));
        match (balance.least, balance.most) {
            (Some(_), Some(_)) => (Span::point(share), share),
            (Some(_), None) => (Span::new(share, allowed.hi), allowed.hi),
            (None, _) => (Span::new(allowed.lo, share), share),
        }
    }
}
