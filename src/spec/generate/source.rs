//! Answers the walk. Where a plan has a value for a name, it proposes that; else a size comes from
//! `sizes`, and any other value from the name's `Sampler`.

use super::estimate::{SizeEstimate, check_held};
use super::figure::Figure;
use super::random::RandomValues;
use super::{arrays, repeats};
use crate::spec::measure::Position;
use crate::spec::model::ValueKind;
use crate::spec::pattern::{Sampled, Trend, uniform};
use crate::spec::span::Span;
use crate::spec::walk::{
    Blocks, Flow, Items, Request, SourceKind, Spending, ValueSource, Walk, WalkStop,
};
use crate::spec::word::Speller;
use crate::spec::writer::Punctuation;

const TRIES_FOR_A_VALUE: u32 = 100;
/// A value of a distinct tuple that is taken has neighbours that are taken too.
const TRIES_FOR_A_TUPLE: u32 = 8;
/// A longer sorted list is drawn in order, so that it need not be held.
const MOST_SORTED: u64 = 1 << 20;

impl ValueSource for RandomValues<'_> {
    const KIND: SourceKind = SourceKind::Generator;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        self.tries = 0;
        match (self.aims[request.slot], request.item) {
            (Some(aim), _) if request.var.order.is_some() => {
                Ok(request.domain.nearest(aim.min(request.size_cap)))
            }
            (Some(aim), _) if request.domain.contains(aim) => Ok(aim),
            (Some(_), _) => Err(WalkStop::Stuck(format!(
                "the blocks do not fit the range of `{}`",
                request.var.name
            ))),
            (_, Some(position)) if !self.items.is_empty() => {
                Ok(self.planned_item(request, position))
            }
            _ if request.var.role.sized => Ok(request.domain.nearest(self.size_value(request))),
            _ => Ok(self.plain_value(request)),
        }
    }

    /// Tries the neighbours first, which keeps a size close to the one asked for.
    fn another(&mut self, request: &Request, refused: i128) -> Option<i128> {
        self.tries += 1;
        let (domain, ranks) = (&request.domain, request.domain.ranks());
        let most = if request.var.role.unique && !request.var.is_word() {
            TRIES_FOR_A_TUPLE
        } else {
            TRIES_FOR_A_VALUE
        };
        let is_fixed = self.aims[request.slot].is_some() && request.var.order.is_none();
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

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        let ValueKind::Word(alphabet) = &request.var.kind else {
            self.memory.note(value);
            return Ok(self.writer.value(request.var, value)?);
        };
        let (letters, count) = (request.var.letters(), value as u64);
        let mut sampler = self.take_sampler(request.slot, letters, Sampled::Letters, count);
        let (rng, memory) = (&mut self.rng, &self.memory);
        let letter = |index| sampler.draw(rng, letters, Position { index, count }, memory);
        self.writer.word(alphabet, value, letter)?;
        self.samplers[request.slot] = Some(sampler);
        Ok(())
    }

    fn list(&mut self, request: &Request, count: u64) -> Flow {
        if count == 0 {
            return Ok(());
        }
        self.writer.expect(count.saturating_mul(2))?;
        let (var, span) = (request.var, request.span());
        let mut sampler = self.take_sampler(request.slot, span, Sampled::Items, count);
        let trend = var.order.map(|it| it.pick(Trend::Rising, Trend::Falling));
        let mut held = Vec::new();
        if var.is_distinct_list() || trend.is_some() && count <= MOST_SORTED {
            check_held(count)?;
            held = self.in_order(request, count, &mut sampler);
        }
        let (mut estimate, mut sum, mut value) = (SizeEstimate::new(&self.writer, count), 0i128, 0);
        for index in 0..count {
            let position = Position { index, count };
            value = match (held.get(index as usize), trend) {
                (Some(&value), _) => value,
                (_, Some(trend)) => trend.draw(&mut self.rng, span, position, 0),
                _ => sampler.draw(&mut self.rng, span, position, &self.memory),
            };
            sum = sum.wrapping_add(value);
            self.writer.value(request.var, value)?;
            estimate.check(&self.writer, index + 1)?;
        }
        self.memory.note(sum);
        self.memory.note(value);
        self.samplers[request.slot] = Some(sampler);
        Ok(())
    }

    fn prepare_items(walk: &mut Walk<Self>, items: &Items) -> Flow {
        if items.count > 0 {
            let mut planned = arrays::plan_items(walk, items)?;
            walk.earlier.keep_apart(&items.request, &mut planned);
            walk.source.items = planned;
        }
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        arrays::spell(walk, speller)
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

impl RandomValues<'_> {
    fn plain_value(&mut self, request: &Request) -> i128 {
        let (rng, position) = (&mut self.rng, request.item.unwrap_or(self.position));
        if let Some(axis) = request.var.role.axis.filter(|_| self.draws_figure) {
            let figure = self
                .figure
                .get_or_insert_with(|| Figure::new(rng, request.span(), position.count));
            return request.domain.nearest(figure.coordinate(rng, axis));
        }
        let (slot, domain) = (request.slot, &request.domain);
        let mut sampler = self.take_sampler(slot, domain.ranks(), Sampled::Column, position.count);
        let value = sampler.draw_from(&mut self.rng, domain, position, &self.memory);
        self.samplers[slot] = Some(sampler);
        value
    }

    /// A planned item that does not fit here changes places with a later one that does.
    fn planned_item(&mut self, request: &Request, position: Position) -> i128 {
        let index = position.index as usize;
        if request.var.is_distinct_list() && request.var.order.is_none() {
            let mut later = (index..self.items.len()).take(TRIES_FOR_A_VALUE as usize);
            let fitting = later.find(|&at| request.domain.contains(self.items[at]));
            self.items.swap(index, fitting.unwrap_or(index));
        }
        request.domain.nearest(self.items[index])
    }
}
