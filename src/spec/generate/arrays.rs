//! Arrays and words that must be planned whole: those in order, with no value twice, or with a
//! measure to meet. The walk still checks each item, and puts right what a plan gets wrong.

use super::draft::{ArrayDraft, target};
use super::estimate::check_held;
use super::random::RandomValues;
use crate::spec::measure::Position;
use crate::spec::model::{Measure, Var};
use crate::spec::order::Order;
use crate::spec::pattern::{Sampled, Sampler, Trend};
use crate::spec::replay::put_in_order;
use crate::spec::span::Span;
use crate::spec::walk::{Flow, Items, Request, Walk};
use crate::spec::word::{Speller, each_letter, nearest_letter};

impl RandomValues<'_> {
    /// The items of a sorted or distinct list. A recipe's pattern is kept as nearly as can be.
    pub fn in_order(&mut self, request: &Request, count: u64, sampler: &mut Sampler) -> Vec<i128> {
        if self.recipe.pattern(request.slot).is_some() {
            let mut values = sampler.values(&mut self.rng, request.span(), count, &self.memory);
            put_in_order(&mut values, request);
            return values;
        }
        let (mut ranks, _) = self.floors(
            sampler,
            request.domain.ranks(),
            request.var.is_distinct_list(),
            count,
        );
        self.arrange(&mut ranks, request.var);
        Vec::from_iter(ranks.into_iter().map(|rank| request.domain.at_rank(rank)))
    }

    /// `count` values for `sort_floors`, and the span that they are drawn from. If they are to be
    /// distinct, that leaves room in `span` to raise each by its place in the order.
    pub fn floors(
        &mut self,
        sampler: &mut Sampler,
        span: Span,
        distinct: bool,
        count: u64,
    ) -> (Vec<i128>, Span) {
        let floors = Span::new(
            span.lo,
            span.hi - i128::from(distinct) * i128::from(count - 1),
        );
        (
            sampler.values(&mut self.rng, floors, count, &self.memory),
            floors,
        )
    }

    /// Turns floors into the items of `var`, in the order that it asks for or else in any.
    pub fn arrange(&mut self, values: &mut Vec<i128>, var: &Var) {
        sort_floors(values, var.is_distinct_list());
        self.reorder(values, var.order);
    }

    /// Puts ascending values in this order, or in any.
    pub fn reorder(&mut self, values: &mut Vec<i128>, order: Option<Order>) {
        let given = order.map(|order| order.pick(Trend::Rising, Trend::Falling));
        match given.or_else(|| self.rng.one_in(2).then(|| Trend::any(&mut self.rng))) {
            Some(Trend::Rising) => {}
            Some(Trend::Falling) => values.reverse(),
            Some(Trend::Peak) => {
                let (rising, falling): (Vec<_>, Vec<_>) =
                    values.iter().partition(|_| self.rng.one_in(2));
                *values = rising
                    .into_iter()
                    .chain(falling.into_iter().rev())
                    .collect();
            }
            _ => self.rng.shuffle(values),
        }
    }
}

pub fn sort_floors(floors: &mut [i128], distinct: bool) {
    floors.sort_unstable();
    if distinct {
        (0..).zip(floors).for_each(|(index, floor)| *floor += index);
    }
}

/// Empty if the items can be drawn as they are asked for.
pub fn plan_items(walk: &mut Walk<RandomValues>, items: &Items) -> Flow<Vec<i128>> {
    let (random, slot, ranks) = (
        &mut walk.source,
        items.request.slot,
        items.request.domain.ranks(),
    );
    random.writer.expect(items.count.saturating_mul(2))?;
    let mut sampler = random.take_sampler(slot, ranks, Sampled::Items, items.count);
    let planned = plan_with(walk, items, &mut sampler)?;
    walk.source.samplers[slot] = Some(sampler);
    Ok(planned)
}

fn plan_with(
    walk: &mut Walk<RandomValues>,
    items: &Items,
    sampler: &mut Sampler,
) -> Flow<Vec<i128>> {
    let (Items { request, list, .. }, count) = (items, items.count);
    if !list.distinct && request.var.order.is_none() && items.measures.is_empty() {
        return Ok(Vec::new());
    }
    check_held(count)?;
    if list.distinct && items.measures.is_empty() {
        return Ok(walk.source.in_order(request, count, sampler));
    }
    if list.distinct {
        return Ok(plan_distinct(walk, items, sampler));
    }
    let mut draft = ArrayDraft::new(Vec::new(), Span::ALL);
    draft.domain = request.domain.clone();
    for index in 0..count {
        let domain = walk.item_domain(items, index)?;
        let modest = domain.within(Span::new(i128::MIN, request.size_cap.max(domain.span.lo)));
        let (random, position) = (&mut walk.source, Position { index, count });
        // The walk will find that this item has no value.
        let modest = if modest.is_empty() {
            &request.domain
        } else {
            &modest
        };
        draft
            .values
            .push(sampler.draw_from(&mut random.rng, modest, position, &random.memory));
        draft.spans.push(domain.span.hull(modest.span));
    }
    draft.fit(walk, &items.measures);
    items
        .request
        .var
        .order
        .inspect(|order| order.sort(&mut draft.values));
    Ok(draft.values)
}

fn plan_distinct(walk: &mut Walk<RandomValues>, items: &Items, sampler: &mut Sampler) -> Vec<i128> {
    let (domain, count) = (&items.request.domain, i128::from(items.count));
    let (values, floors) = walk
        .source
        .floors(sampler, domain.ranks(), true, items.count);
    let mut draft = ArrayDraft::new(values, floors);
    for running in items
        .measures
        .iter()
        .filter(|running| *running.measure == Measure::Sum)
    {
        let sum = draft.sum().saturating_add(count * (count - 1) / 2);
        let change = target(walk, running, sum).saturating_sub(sum);
        draft.shift(&mut walk.source.rng, change);
    }
    let mut values = draft.values;
    walk.source.arrange(&mut values, items.request.var);
    values
        .iter_mut()
        .for_each(|value| *value = domain.at_rank(*value));
    for running in items
        .measures
        .iter()
        .filter(|_| items.request.var.order.is_none())
    {
        if let Some(index) = running.index.filter(|&index| index < items.count)
            && !running.allowed.contains(values[index as usize])
            && let Some(fitting) = values
                .iter()
                .position(|&value| running.allowed.contains(value))
        {
            values.swap(index as usize, fitting);
        }
    }
    values
}

pub fn spell(walk: &mut Walk<RandomValues>, speller: &mut Speller) -> Flow {
    let (random, letters, count) = (&mut walk.source, speller.var.letters(), speller.length);
    random.writer.expect(count)?;
    let mut sampler = random.take_sampler(speller.slot, letters, Sampled::Letters, count);
    let mut draft = ArrayDraft::new(Vec::new(), letters);
    if !speller.measures.is_empty() {
        check_held(count)?;
        let drawn = sampler.values(&mut random.rng, letters, count, &random.memory);
        draft = ArrayDraft::new(drawn, letters);
        draft.fit(walk, &speller.measures);
    }
    let RandomValues { rng, memory, .. } = &mut walk.source;
    // The nearest letter keeps to the sampler's pattern, and favours the ends of each class.
    let keeps_near = rng.one_in(2);
    let letter = |allowed: u128, position: Position| {
        let planned = draft.values.get(position.index as usize).copied();
        let wish = planned.unwrap_or_else(|| sampler.draw(rng, letters, position, memory));
        match keeps_near || allowed >> wish & 1 == 1 {
            true => nearest_letter(allowed, wish),
            false => each_letter(allowed).nth(rng.below(allowed.count_ones().into()) as usize),
        }
    };
    speller.spell(letter)?;
    walk.source.samplers[speller.slot] = Some(sampler);
    Ok(walk.source.writer.spelt(speller.var, &speller.letters)?)
}
