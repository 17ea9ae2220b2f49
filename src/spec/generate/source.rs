//! Answers the walk. Where a plan has a value for a name, it proposes that; else a size comes from
//! `sizes`, and any other value from the name's `Sampler`.

use super::arrays::plan_items;
use super::draft::ArrayDraft;
use super::figure::Figure;
use super::limits::{SizeEstimate, check_held};
use super::random::RandomValues;
use super::repeats::draw_blocks;
use crate::spec::model::{Position, Span};
use crate::spec::pattern::{Sampled, Trend, uniform};
use crate::spec::walk::{
    Balance, Blocks, Flow, Items, Request, SourceKind, Speller, ValueSource, Walk, stuck,
};
use crate::spec::word::{each_letter, nearest_letter};
use crate::spec::writer::Punctuation;

const TRIES_FOR_A_VALUE: u32 = 100;
/// A value of a distinct tuple that is taken has neighbours that are taken too.
const TRIES_FOR_A_TUPLE: u32 = 8;
/// A longer sorted list is drawn in order, so that it need not be held.
const MOST_SORTED: u64 = 1 << 20;

impl ValueSource for RandomValues<'_> {
    const KIND: SourceKind = SourceKind::Generator;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        let var = request.var;
        let domain = &request.domain;
        self.value_tries = 0;
        Ok(match (self.aims[request.slot], request.item) {
            (Some(aim), _) if var.order.is_some() => domain.nearest(aim.min(request.size_cap)),
            (Some(aim), _) if domain.contains(aim) => aim,
            (Some(_), _) => stuck(format!("the blocks do not fit the range of `{}`", var.name))?,
            (_, Some(item)) if !self.items.is_empty() => self.planned_item(request, item),
            _ if var.role.sized => domain.nearest(self.size_value(request)),
            _ => self.plain_value(request),
        })
    }

    /// Tries the neighbours first, which keeps a size close to the one asked for.
    fn another(&mut self, request: &Request, refused: i128) -> Option<i128> {
        self.value_tries += 1;
        let domain = &request.domain;
        let ranks = domain.ranks();
        let most = match request.var.role.unique && !request.var.is_word() {
            true => TRIES_FOR_A_TUPLE,
            false => TRIES_FOR_A_VALUE,
        };
        let is_fixed = self.aims[request.slot].is_some() && request.var.order.is_none();
        if is_fixed || ranks.is_point() || self.value_tries == most {
            return None;
        }
        if self.value_tries > most / 2 {
            return Some(domain.at_rank(uniform(&mut self.rng, ranks)));
        }
        let refused = domain.rank_of(refused);
        let step = i128::from(self.value_tries) * if self.value_tries % 2 == 1 { -1 } else { 1 };
        let neighbour = Some(refused.saturating_add(step)).filter(|&rank| ranks.contains(rank));
        let inward = || ranks.nearest(refused.saturating_sub(step.signum()));
        Some(domain.at_rank(neighbour.unwrap_or_else(inward)))
    }

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        if !request.var.is_word() {
            self.memory.note(value);
            return Ok(self.writer.value(request.var, value)?);
        }
        let letters = request.var.letters();
        let count = value as u64;
        let mut sampler = self.take_sampler(request.slot, letters, Sampled::Letters, count);
        let Self { rng, memory, .. } = self;
        let letter = |index| sampler.draw(rng, letters, Position { index, count }, memory);
        self.writer.word(request.var, value, letter)?;
        self.samplers[request.slot] = Some(sampler);
        Ok(())
    }

    fn list<'s>(walk: &mut Walk<'s, Self>, items: &mut Items<'s>) -> Flow {
        let random = &mut walk.source;
        let request = &items.request;
        let count = items.count;
        if count == 0 {
            return Ok(());
        }
        random.writer.expect(count.saturating_mul(2))?;
        let var = request.var;
        let span = request.span();
        let mut held = Vec::new();
        let mut sampler = random.take_sampler(request.slot, span, Sampled::Items, count);
        let trend = var.order.map(|it| it.pick(Trend::Rising, Trend::Falling));
        if var.is_distinct_list() || trend.is_some() && count <= MOST_SORTED {
            check_held(count)?;
            held = random.in_order(request, count, &mut sampler);
        }
        let mut estimate = SizeEstimate::new(&random.writer);
        let mut sum = 0i128;
        let mut value = 0;
        for position in Position::all(count) {
            value = match (held.get(position.index as usize), trend) {
                (Some(&value), _) => value,
                (_, Some(trend)) => trend.draw(&mut random.rng, span, position, 0),
                _ => sampler.draw(&mut random.rng, span, position, &random.memory),
            };
            sum = sum.wrapping_add(value);
            random.writer.value(var, value)?;
            estimate.check(&random.writer, position)?;
        }
        random.memory.note(sum);
        random.memory.note(value);
        random.samplers[request.slot] = Some(sampler);
        Ok(())
    }

    fn prepare_items(walk: &mut Walk<Self>, items: &Items) -> Flow {
        let random = &mut walk.source;
        let request = &items.request;
        let count = items.count;
        if count > 0 {
            random.writer.expect(count.saturating_mul(2))?;
            let ranks = request.domain.ranks();
            let mut sampler = random.take_sampler(request.slot, ranks, Sampled::Items, count);
            walk.source.items = plan_items(walk, items, &mut sampler)?;
            walk.earlier.keep_apart(request, &mut walk.source.items);
            walk.source.samplers[request.slot] = Some(sampler);
        }
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        let random = &mut walk.source;
        let letters = speller.var.letters();
        let count = speller.length;
        random.writer.expect(count)?;
        let mut sampler = random.take_sampler(speller.slot, letters, Sampled::Letters, count);
        let mut planned = Vec::new();
        if !speller.measures.is_empty() {
            check_held(count)?;
            let drawn = sampler.values(&mut random.rng, letters, count, &random.memory);
            let mut draft = ArrayDraft::new(drawn, letters);
            draft.fit(walk, &speller.measures);
            planned = draft.values;
        }
        let Self { rng, memory, .. } = &mut walk.source;
        // The nearest letter keeps to the sampler's pattern, and favours the ends of each class.
        let keeps_near = rng.one_in(2);
        speller.spell(|allowed, position| {
            let planned = planned.get(position.index as usize).copied();
            let wish = planned.unwrap_or_else(|| sampler.draw(rng, letters, position, memory));
            match keeps_near || allowed >> wish & 1 == 1 {
                true => nearest_letter(allowed, wish),
                false => each_letter(allowed).nth(rng.below(allowed.count_ones().into()) as usize),
            }
        })?;
        walk.source.samplers[speller.slot] = Some(sampler);
        Ok(walk.source.writer.spelt(speller.var, &speller.letters)?)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }

    fn share(&mut self, balance: &Balance, position: Position) -> (Span, i128) {
        self.budget_share(balance, position.later())
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        draw_blocks(walk, blocks)
    }
}

impl RandomValues<'_> {
    fn plain_value(&mut self, request: &Request) -> i128 {
        let rng = &mut self.rng;
        let position = request.item.unwrap_or(self.position);
        if let Some(axis) = request.var.role.axis.filter(|_| self.draws_figure) {
            let new = || Figure::new(rng, request.span(), position.count);
            let figure = self.figure.get_or_insert_with(new);
            return request.domain.nearest(figure.coordinate(rng, axis));
        }
        let slot = request.slot;
        let domain = &request.domain;
        let mut sampler = self.take_sampler(slot, domain.ranks(), Sampled::Column, position.count);
        let value = sampler.draw_in(&mut self.rng, domain, position, &self.memory);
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
