//! Builds an input from a pattern that knows no sizes, so that one pattern can be tried small and
//! then at full size. As in a replay, whatever the pattern asks for is moved to the nearest valid.

use super::expr::Slot;
use super::measure::Position;
use super::model::{List, Spec};
use super::replay::{held_input, put_in_order};
use super::span::Span;
use super::walk::{
    Ask, Blocks, Flow, Items, Manner, Spending, ValueSource, Walk, WalkStop, no_word,
};
use super::word::{Speller, finite, nearest_letter};
use super::writer::{Punctuation, Writer};
use crate::error::Result;

/// How far to either side another value is sought, when one breaks a rule.
const MOST_NUDGE: i128 = 8;

/// `at` is the block of the innermost repeat, or the first of one outside any.
pub trait Design {
    /// One value, or a word's length. `ample` is the most that fits an even share of each budget.
    fn value(&mut self, slot: Slot, span: Span, ample: i128, at: Position) -> i128;

    /// An array, or a word as indices in its alphabet.
    fn items(&mut self, slot: Slot, span: Span, count: u64, at: Position) -> Vec<i128>;

    /// `count` edges over `0..vertices`. One that does not fit the spec is turned round.
    fn edges(&mut self, repeat: Slot, vertices: u64, count: u64) -> Vec<[u64; 2]>;

    /// How much of `sum(...) <= limit` to share among the blocks.
    fn allowance(&mut self, limit: i128) -> i128;
}

impl Spec {
    /// `None` if no valid input of at most about `limit` bytes comes of it.
    pub fn compose(&self, design: &mut dyn Design, limit: u64) -> Result<Option<Vec<u8>>> {
        let composer = Composer {
            design,
            writer: Writer::holding(limit),
            at: Position { index: 0, count: 1 },
            ends: vec![None; self.vars.len()],
            items: Vec::new(),
            nudges: 0,
        };
        held_input(Walk::new(self, composer), limit, |composer| composer.writer)
    }
}

struct Composer<'d> {
    design: &'d mut dyn Design,
    writer: Writer<'static>,
    at: Position,
    /// By slot, the ends of the current edge.
    ends: Vec<Option<i128>>,
    /// Of the list that is going item by item.
    items: Vec<i128>,
    nudges: i128,
}

impl Composer<'_> {
    fn designed(&mut self, slot: Slot, span: Span, count: u64) -> Flow<Vec<i128>> {
        self.writer.expect(count)?;
        let mut items = match count {
            0 => Vec::new(),
            _ => self.design.items(slot, span, count, self.at),
        };
        items.resize(count as usize, 0);
        Ok(items)
    }
}

impl ValueSource for Composer<'_> {
    const MANNER: Manner = Manner::Draws;

    fn propose(&mut self, ask: &Ask) -> Flow<i128> {
        self.nudges = 0;
        Ok(ask.domain.nearest(match (self.ends[ask.slot], ask.item) {
            (Some(end), _) if ask.domain.contains(end) => end,
            (Some(_), _) => return Err(WalkStop::Stuck(String::new())),
            (_, Some(item)) => self.items[item.index as usize],
            _ => self
                .design
                .value(ask.slot, finite(ask.span()), ask.ample, self.at),
        }))
    }

    fn another(&mut self, ask: &Ask, mut refused: i128) -> Option<i128> {
        while self.nudges < 2 * MOST_NUDGE && self.ends[ask.slot].is_none() {
            self.nudges += 1;
            // One below, one above, two below, and so on.
            let sign = if self.nudges % 2 == 1 { -1 } else { 1 };
            refused = refused.checked_add(sign * self.nudges)?;
            if ask.domain.contains(refused) {
                return Some(refused);
            }
        }
        None
    }

    fn accept(&mut self, ask: &Ask, value: i128) -> Flow {
        if !ask.var.is_word() {
            return Ok(self.writer.value(ask.var, value)?);
        }
        let all = ask.var.letters();
        let letters = self.designed(ask.slot, all, value as u64)?;
        Ok(self.writer.word(ask.var.alphabet(), value, |index| {
            all.nearest(letters[index as usize])
        })?)
    }

    fn list(&mut self, ask: &Ask, list: &List, count: u64) -> Flow {
        let mut items = self.designed(ask.slot, ask.span(), count)?;
        put_in_order(&mut items, list, &ask.domain);
        Ok(items
            .iter()
            .try_for_each(|&item| self.writer.value(ask.var, ask.span().nearest(item)))?)
    }

    fn prepare_items<'s>(walk: &mut Walk<'s, Self>, items: &Items<'s>) -> Flow {
        let (composer, ask) = (&mut walk.source, &items.ask);
        composer.items = composer.designed(ask.slot, ask.span(), items.count)?;
        put_in_order(&mut composer.items, items.list, &ask.domain);
        Ok(())
    }

    fn spell<'s>(walk: &mut Walk<'s, Self>, ask: &Ask<'s>, speller: &mut Speller<'s>) -> Flow {
        let wishes = walk
            .source
            .designed(ask.slot, ask.var.letters(), speller.length)?;
        let letter = |allowed, at: Position| nearest_letter(allowed, wishes[at.index as usize]);
        speller.spell(letter).ok_or_else(|| no_word(ask))?;
        Ok(walk.source.writer.spelt(ask.var, &speller.letters)?)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }

    fn share(&mut self, spending: &Spending) -> (Span, i128) {
        let even = |limit| self.design.allowance(limit) / i128::from(self.at.count);
        let share = spending.balance.most.map_or(i128::MAX, even);
        (spending.allowed, share.min(spending.allowed.hi))
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        let (outer, count) = (walk.source.at, blocks.count);
        walk.source.writer.expect(count)?;
        let graph = blocks
            .edges
            .as_ref()
            .map(|edges| (edges.graph, edges.vertices));
        let mut edges = Vec::new();
        if let Some((_, vertices)) = graph.filter(|(_, vertices)| count > 0 && !vertices.is_empty())
        {
            let vertices = vertices.members().try_into().unwrap_or(u64::MAX);
            edges = walk
                .source
                .design
                .edges(blocks.repeat.slot, vertices, count);
        }
        for index in 0..count as usize {
            let start = walk.source.writer.checkpoint();
            let mut attempt = |walk: &mut Walk<'s, Self>, order: [usize; 2]| {
                walk.source.at = blocks.position();
                if let Some((graph, vertices)) = graph {
                    for (slot, end) in graph.directed(graph.ends).into_iter().zip(order) {
                        walk.source.ends[slot] =
                            edges.get(index).map(|edge| vertices.at(edge[end].into()));
                    }
                }
                walk.block(blocks)
            };
            match attempt(walk, [0, 1]) {
                Err(WalkStop::Stuck(_))
                    if graph.is_some() && walk.source.writer.take_back(start) =>
                {
                    attempt(walk, [1, 0])?
                }
                outcome => outcome?,
            }
        }
        walk.source.at = outer;
        Ok(())
    }
}
