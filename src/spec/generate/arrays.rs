//! Arrays and columns that must be planned whole: in order, with no value twice, or with a measure
//! to meet. The walk still checks each item, and puts right what a plan gets wrong.

use super::draft::ArrayDraft;
use super::limits::check_held;
use super::random::{Drawer, RandomValues};
use crate::spec::arithmetic::sum_of;
use crate::spec::model::{Domain, Expr, Measure, Order, Position, SIZE, Slot, Span};
use crate::spec::pattern::{Sampled, Sampler, Trend};
use crate::spec::replay::put_in_order;
use crate::spec::walk::{Blocks, Flow, Items, Request, RunningMeasure};

impl RandomValues<'_> {
    /// The items of a sorted or distinct list. A recipe's pattern is kept as nearly as can be.
    pub fn in_order(&mut self, request: &Request, count: u64, sampler: &mut Sampler) -> Vec<i128> {
        if self.recipe.pattern(request.slot).is_some() {
            let mut values = sampler.values(&mut self.rng, request.span(), count, &self.memory);
            put_in_order(&mut values, request);
            return values;
        }
        let domain = &request.domain;
        let distinct = request.var.is_distinct_list();
        let span = floor_span(domain, distinct, count);
        let floors = sampler.values(&mut self.rng, span, count, &self.memory);
        self.reordered(ascending(floors, domain, distinct), request.var.order)
    }

    /// Puts ascending values in this order, or in any.
    fn reordered(&mut self, mut values: Vec<i128>, order: Option<Order>) -> Vec<i128> {
        let given = order.map(|order| order.pick(Trend::Rising, Trend::Falling));
        match given.or_else(|| self.rng.one_in(2).then(|| Trend::any(&mut self.rng))) {
            Some(Trend::Rising) => {}
            Some(Trend::Falling) => values.reverse(),
            Some(Trend::Peak) => {
                let falling = Vec::from_iter(values.extract_if(.., |_| !self.rng.one_in(2)));
                values.extend(falling.into_iter().rev());
            }
            _ => self.rng.shuffle(&mut values),
        }
        values
    }
}

/// The ranks to draw `count` values from, for `ascending`. If they are to be distinct, that leaves
/// room to raise each by its place in the order.
fn floor_span(domain: &Domain, distinct: bool, count: u64) -> Span {
    let Span { lo, hi } = domain.ranks();
    Span::new(lo, hi - i128::from(distinct) * i128::from(count - 1))
}

/// Sorts ranks that were drawn from `floor_span`, and makes values of them.
fn ascending(mut floors: Vec<i128>, domain: &Domain, distinct: bool) -> Vec<i128> {
    floors.sort_unstable();
    for (index, floor) in (0..).zip(&mut floors) {
        *floor = domain.at_rank(*floor + index * i128::from(distinct));
    }
    floors
}

/// Empty if the items can be drawn as they are asked for.
pub fn plan_items(walk: &mut Drawer, items: &Items, sampler: &mut Sampler) -> Flow<Vec<i128>> {
    let request = &items.request;
    let count = items.count;
    let var = request.var;
    if !var.is_distinct_list() && var.order.is_none() && items.measures.is_empty() {
        return Ok(Vec::new());
    }
    check_held(count)?;
    if var.is_distinct_list() {
        return Ok(match items.measures.is_empty() {
            true => walk.source.in_order(request, count, sampler),
            false => plan_distinct(walk, items, sampler),
        });
    }
    let mut draft = ArrayDraft::new(Vec::new(), Span::ALL);
    draft.domain = request.domain.clone();
    for position in Position::all(count) {
        let domain = walk.item_domain(request, position.index)?;
        let mut modest = domain.within(Span::new(i128::MIN, request.size_cap.max(domain.span.lo)));
        if modest.is_empty() {
            // The walk will find that this item has no value.
            modest = request.domain.clone();
        }
        let value = sampler.draw_in(&mut walk.source.rng, &modest, position, &walk.source.memory);
        draft.values.push(value);
        draft.spans.push(domain.span.hull(modest.span));
    }
    draft.fit(walk, &items.measures);
    var.order.inspect(|order| order.sort(&mut draft.values));
    Ok(draft.values)
}

fn plan_distinct(walk: &mut Drawer, items: &Items, sampler: &mut Sampler) -> Vec<i128> {
    let domain = &items.request.domain;
    let order = items.request.var.order;
    let count = items.count;
    let span = floor_span(domain, true, count);
    let floors = sampler.values(&mut walk.source.rng, span, count, &walk.source.memory);
    let mut draft = ArrayDraft::new(floors, span);
    if let Some(running) = items.measures.iter().find(|it| *it.measure == Measure::Sum) {
        let raised = i128::from(count) * i128::from(count - 1) / 2;
        draft.fit_sum(walk, running, raised);
    }
    let values = ascending(draft.values, domain, true);
    let mut values = walk.source.reordered(values, order);
    for RunningMeasure { index, allowed, .. } in &items.measures {
        if let Some(index) = index.filter(|&index| index < count && order.is_none())
            && !allowed.contains(values[index as usize])
            && let Some(fitting) = values.iter().position(|&value| allowed.contains(value))
        {
            values.swap(index as usize, fitting);
        }
    }
    values
}

/// The values that one name has in all the blocks of a repeat, when they must be in order, or must
/// differ and also meet a total. Drawn one at a time, those would run into dead ends. `None` if the
/// name needs no plan, or its range differs from block to block.
pub fn plan_column(walk: &mut Drawer, blocks: &Blocks, slot: Slot) -> Flow<Option<Vec<i128>>> {
    /// One pass meets a total, unless the range has holes; then each about halves what is missing.
    const MOST_PASSES: u32 = 64;
    let repeat = blocks.repeat;
    let var = &walk.names.spec.vars[slot];
    let count = blocks.count;
    let distinct = repeat.is_distinct(slot);
    let total = blocks.total_of(slot);
    let range_moves = || (var.limits().flat_map(Expr::names)).any(|name| name >= repeat.slot);
    if var.order.is_none() && (total == Span::ALL || range_moves()) {
        return Ok(None);
    }
    check_held(count)?;
    let mut domain = walk.domain(var)?;
    if var.role.sized {
        let most = domain.span.at(count.into()).max(walk.names.values[SIZE].hi);
        domain = domain.within(Span::new(i128::MIN, most.max(total.lo)));
    }
    Request::new(slot, var, domain.clone()).has_room(if distinct { count } else { 1 })?;
    let random = &mut walk.source;
    let span = floor_span(&domain, distinct, count);
    let mut sampler = random.take_sampler(slot, domain.ranks(), Sampled::Items, count);
    let floors = sampler.values(&mut random.rng, span, count, &random.memory);
    let mut values = ascending(floors.clone(), &domain, distinct);
    let mut draft = ArrayDraft::new(floors, span);
    let values_per_rank = domain.span.members().div_ceil(domain.ranks().members());
    for _ in 0..MOST_PASSES {
        let sum = sum_of(&values);
        let missing = total.nearest(sum).saturating_sub(sum);
        if missing == 0 {
            break;
        }
        walk.spend(count.saturating_mul(4))?;
        let ranks = missing.unsigned_abs().div_ceil(values_per_rank);
        let change = missing.signum() * ranks.try_into().unwrap_or(i128::MAX);
        draft.shift(&mut walk.source.rng, change);
        values = ascending(draft.values.clone(), &domain, distinct);
    }
    Ok(Some(walk.source.reordered(values, var.order)))
}
