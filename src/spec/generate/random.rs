//! The source that draws one input. Where a plan has a value for a name, it proposes that; else a
//! size comes from `sizes`, and any other value from the name's `Sampler`.

use super::chance::{Trend, uniform};
use super::estimate::{SizeEstimate, check_held};
use super::figure::Figure;
use super::sampler::Sampler;
use super::sizes::Size;
use super::style::Sampled;
use super::telling::Memory;
use super::{arrays, repeats};
use crate::rng::Rng;
use crate::spec::measure::Position;
use crate::spec::model::{List, SIZE, Spec, ValueKind};
use crate::spec::span::Span;
use crate::spec::walk::{Ask, Blocks, Flow, Items, Manner, Spending, ValueSource, Walk, WalkStop};
use crate::spec::word::Speller;
use crate::spec::writer::{Punctuation, Writer};

const TRIES_FOR_A_VALUE: u32 = 100;
/// A value of a distinct tuple that is taken has neighbours that are taken too.
const TRIES_FOR_A_TUPLE: u32 = 8;
/// The work that may go into tries that come to nothing: about a second.
pub const MOST_WASTE: u64 = 40_000_000;
/// A longer sorted list is drawn in order, so that it need not be held.
const MOST_SORTED: u64 = 1 << 20;

pub struct RandomValues<'o> {
    pub writer: Writer<'o>,
    /// The work that has gone into tries that came to nothing.
    pub waste: u64,
    pub rng: Rng,
    pub size: Size,
    pub memory: Memory,
    /// By slot.
    pub samplers: Vec<Option<Sampler>>,
    /// By slot, the values that a repeat's plan has for the current block.
    pub aims: Vec<Option<i128>>,
    /// Of the current block, and how often it has been stuck.
    pub position: Position,
    pub block_tries: u32,
    /// The first blocks take what they can of a budget.
    pub greedy: bool,
    pub figure: Option<Figure>,
    draws_figure: bool,
    /// The plan for the list that is going item by item.
    items: Vec<i128>,
    /// Of the current value.
    tries: u32,
}

impl<'o> RandomValues<'o> {
    pub fn walk<'s>(
        spec: &'s Spec,
        mut rng: Rng,
        size: Size,
        writer: Writer<'o>,
    ) -> Walk<'s, Self> {
        let has_points = spec
            .vars
            .iter()
            .any(|var| var.role.axis.is_some() && !var.role.sized);
        let random = Self {
            writer,
            waste: 0,
            greedy: rng.one_in(3),
            draws_figure: has_points && rng.one_in(8),
            rng,
            size,
            memory: Memory::new(&spec.hints),
            samplers: vec![None; spec.vars.len()],
            aims: vec![None; spec.vars.len()],
            position: Position { index: 0, count: 1 },
            block_tries: 0,
            figure: None,
            items: Vec::new(),
            tries: 0,
        };
        let mut walk = Walk::new(spec, random);
        if let Size::UpTo(size) = size {
            walk.names.values[SIZE] = Span::point(size.into());
        }
        walk
    }

    /// Takes the name's sampler, to be put back after use. An array often gets a new one.
    pub fn take_sampler(&mut self, ask: &Ask, purpose: Sampled, count: u64) -> Sampler {
        let span = if purpose == Sampled::Letters {
            ask.var.letters()
        } else {
            ask.domain.ranks()
        };
        let kept = self.samplers[ask.slot].take();
        let kept = kept.filter(|_| purpose != Sampled::Items || self.rng.one_in(2));
        kept.unwrap_or_else(|| Sampler::new(&mut self.rng, span, purpose, count, &self.memory))
    }

    fn plain_value(&mut self, ask: &Ask) -> i128 {
        let (rng, position) = (&mut self.rng, ask.item.unwrap_or(self.position));
        if let Some(axis) = ask.var.role.axis.filter(|_| self.draws_figure) {
            let figure = self
                .figure
                .get_or_insert_with(|| Figure::new(rng, ask.span(), position.count));
            return ask.domain.nearest(figure.coordinate(rng, axis));
        }
        let new = || {
            Sampler::new(
                rng,
                ask.domain.ranks(),
                Sampled::Column,
                position.count,
                &self.memory,
            )
        };
        let sampler = self.samplers[ask.slot].get_or_insert_with(new);
        sampler.draw_from(rng, &ask.domain, position, &self.memory)
    }

    /// A planned item that does not fit here changes places with a later one that does.
    fn planned_item(&mut self, ask: &Ask, position: Position) -> i128 {
        let index = position.index as usize;
        if ask
            .var
            .list
            .as_ref()
            .is_some_and(|list| list.distinct && !list.sorted)
        {
            let mut later = (index..self.items.len()).take(TRIES_FOR_A_VALUE as usize);
            let fitting = later.find(|&at| ask.domain.contains(self.items[at]));
            self.items.swap(index, fitting.unwrap_or(index));
        }
        ask.domain.nearest(self.items[index])
    }
}

impl ValueSource for RandomValues<'_> {
    const MANNER: Manner = Manner::Draws;

    fn propose(&mut self, ask: &Ask) -> Flow<i128> {
        self.tries = 0;
        match (self.aims[ask.slot], ask.item) {
            (Some(aim), _) if ask.var.role.sorted => Ok(ask.domain.nearest(aim.min(ask.ample))),
            (Some(aim), _) if ask.domain.contains(aim) => Ok(aim),
            (Some(_), _) => Err(WalkStop::Stuck(format!(
                "the blocks do not fit the range of `{}`",
                ask.var.name
            ))),
            (_, Some(position)) if !self.items.is_empty() => Ok(self.planned_item(ask, position)),
            _ if ask.var.role.sized => Ok(ask.domain.nearest(self.size_value(ask))),
            _ => Ok(self.plain_value(ask)),
        }
    }

    /// Tries the neighbours first, which keeps a size close to the one asked for.
    fn another(&mut self, ask: &Ask, refused: i128) -> Option<i128> {
        self.tries += 1;
        let (domain, ranks) = (&ask.domain, ask.domain.ranks());
        let most = if ask.var.role.unique && !ask.var.is_word() {
            TRIES_FOR_A_TUPLE
        } else {
            TRIES_FOR_A_VALUE
        };
        let is_fixed = self.aims[ask.slot].is_some() && !ask.var.role.sorted;
        if is_fixed || ranks.is_point() || self.tries == most {
            return None;
        }
        if self.tries > most / 2 {
            return Some(domain.at_rank(uniform(&mut self.rng, ranks)));
        }
        let refused = domain.rank_of(refused);
        let step = i128::from(self.tries) * if self.tries % 2 == 1 { -1 } else { 1 };
        let neighbour = Some(refused.saturating_add(step)).filter(|&rank| ranks.contains(rank));
        let inward = || ranks.nearest(refused.saturating_sub(step.signum()));
        Some(domain.at_rank(neighbour.unwrap_or_else(inward)))
    }

    fn accept(&mut self, ask: &Ask, value: i128) -> Flow {
        let ValueKind::Word(alphabet) = &ask.var.kind else {
            self.memory.note(value);
            return Ok(self.writer.value(ask.var, value)?);
        };
        let (letters, count) = (ask.var.letters(), value as u64);
        let mut sampler = self.take_sampler(ask, Sampled::Letters, count);
        let letter = |index| {
            sampler.draw(
                &mut self.rng,
                letters,
                Position { index, count },
                &self.memory,
            )
        };
        self.writer.word(alphabet, value, letter)?;
        self.samplers[ask.slot] = Some(sampler);
        Ok(())
    }

    fn list(&mut self, ask: &Ask, list: &List, count: u64) -> Flow {
        if count == 0 {
            return Ok(());
        }
        self.writer.expect(count.saturating_mul(2))?;
        let (mut sampler, span) = (self.take_sampler(ask, Sampled::Items, count), ask.span());
        let mut held = Vec::new();
        if list.distinct || list.sorted && count <= MOST_SORTED {
            check_held(count)?;
            (held, _) = self.floors(&mut sampler, span, list.distinct, count);
            self.arrange(&mut held, list);
        }
        let (mut estimate, mut sum, mut value) = (SizeEstimate::new(&self.writer, count), 0i128, 0);
        for index in 0..count {
            let position = Position { index, count };
            value = match held.get(index as usize) {
                Some(&value) => value,
                None if list.sorted => Trend::Rising.draw(&mut self.rng, span, position, 0),
                None => sampler.draw(&mut self.rng, span, position, &self.memory),
            };
            sum = sum.wrapping_add(value);
            self.writer.value(ask.var, value)?;
            estimate.check(&self.writer, index + 1)?;
        }
        self.memory.note(sum);
        self.memory.note(value);
        self.samplers[ask.slot] = Some(sampler);
        Ok(())
    }

    fn prepare_items<'s>(walk: &mut Walk<'s, Self>, items: &Items<'s>) -> Flow {
        if items.count == 0 {
            return Ok(());
        }
        walk.source.writer.expect(items.count.saturating_mul(2))?;
        let mut sampler = walk
            .source
            .take_sampler(&items.ask, Sampled::Items, items.count);
        walk.source.items = arrays::plan_items(walk, items, &mut sampler)?;
        walk.source.samplers[items.ask.slot] = Some(sampler);
        Ok(())
    }

    fn spell<'s>(walk: &mut Walk<'s, Self>, ask: &Ask<'s>, speller: &mut Speller<'s>) -> Flow {
        walk.source.writer.expect(speller.length)?;
        let mut sampler = walk
            .source
            .take_sampler(ask, Sampled::Letters, speller.length);
        arrays::spell(walk, ask, speller, &mut sampler)?;
        walk.source.samplers[ask.slot] = Some(sampler);
        Ok(walk.source.writer.spelt(ask.var, &speller.letters)?)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }

    fn share(&mut self, spending: &Spending) -> (Span, i128) {
        self.spend(spending)
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        repeats::draw(walk, blocks)
    }
}
