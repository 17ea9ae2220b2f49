//! Plans the values that one name has in all the blocks of a repeat, when they must be in order,
//! or must differ and also meet a total. Drawn one at a time, those would run into dead ends.

use super::arrays::sort_floors;
use super::draft::ArrayDraft;
use super::estimate::check_held;
use super::random::RandomValues;
use crate::spec::domain::Domain;
use crate::spec::expr::{Expr, Slot};
use crate::spec::model::SIZE;
use crate::spec::order::Order;
use crate::spec::pattern::Sampled;
use crate::spec::span::Span;
use crate::spec::walk::{Blocks, Flow, Request, Walk, has_room};

/// One pass meets a total, unless the range has holes; then each about halves what is missing.
const MOST_PASSES: u32 = 64;

pub struct ColumnPlan {
    pub slot: Slot,
    /// By block.
    values: Vec<i128>,
    order: Option<Order>,
}

impl ColumnPlan {
    /// `None` if the name needs no plan, or its range differs from block to block.
    pub fn new(walk: &mut Walk<RandomValues>, blocks: &Blocks, slot: Slot) -> Flow<Option<Self>> {
        let (repeat, var, count) = (blocks.repeat, &walk.names.spec.vars[slot], blocks.count);
        let (order, distinct) = (var.order, repeat.is_distinct(slot));
        let total = blocks.total_of(slot);
        let has_one_range = || (var.limits().flat_map(Expr::names)).all(|name| name < repeat.slot);
        let needs_plan = order.is_some() || total != Span::ALL && has_one_range();
        if !needs_plan {
            return Ok(None);
        }
        check_held(count)?;
        let mut domain = walk.domain(var)?;
        if var.role.sized {
            let most = domain.span.at(count.into()).max(walk.names.values[SIZE].hi);
            domain = domain.within(Span::new(i128::MIN, most.max(total.lo)));
        }
        let request = Request::new(slot, var, domain);
        has_room(&request, if distinct { count } else { 1 })?;
        let mut values = ascending(walk, &request, distinct, count, total)?;
        walk.source.reorder(&mut values, order);
        Ok(Some(Self {
            slot,
            values,
            order,
        }))
    }

    /// Another rule may refuse the planned value, so every other try at a block leaves the plan:
    /// for any value, or, in order, for the first, which leaves the most to later blocks.
    pub fn aim(&self, block: u64, tries: u32) -> Option<i128> {
        match tries % 2 {
            0 => Some(self.values[block as usize]),
            _ => self.order.map(|order| order.pick(i128::MIN, i128::MAX)),
        }
    }
}

/// Values whose sum is within `total`, or else near it.
fn ascending(
    walk: &mut Walk<RandomValues>,
    request: &Request,
    distinct: bool,
    count: u64,
    total: Span,
) -> Flow<Vec<i128>> {
    let (domain, random) = (&request.domain, &mut walk.source);
    let mut sampler = random.take_sampler(request.slot, domain.ranks(), Sampled::Items, count);
    let (floors, span) = random.floors(&mut sampler, domain.ranks(), distinct, count);
    let mut draft = ArrayDraft::new(floors, span);
    let mut values = values_at(draft.values.clone(), domain, distinct);
    let values_a_rank = domain.span.members().div_ceil(domain.ranks().members());
    for _ in 0..MOST_PASSES {
        let sum = values.iter().copied().fold(0, i128::saturating_add);
        let missing = total.nearest(sum).saturating_sub(sum);
        if missing == 0 {
            break;
        }
        walk.spend(count.saturating_mul(4))?;
        let ranks = missing.unsigned_abs().div_ceil(values_a_rank);
        let change = missing.signum() * ranks.try_into().unwrap_or(i128::MAX);
        draft.shift(&mut walk.source.rng, change);
        values = values_at(draft.values.clone(), domain, distinct);
    }
    Ok(values)
}

fn values_at(mut floors: Vec<i128>, domain: &Domain, distinct: bool) -> Vec<i128> {
    sort_floors(&mut floors, distinct);
    let ranks = floors.into_iter();
    ranks.map(|rank| domain.at_rank(rank)).collect()
}
