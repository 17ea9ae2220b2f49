//! What each block may spend of a `sum` clause, so that the later blocks can still meet it.

use super::state::Walk;
use super::stop::Flow;
use crate::spec::expr::{Expr, Slot};
use crate::spec::model::{Budget, Repeat};
use crate::spec::span::Span;

/// The account of one `sum` clause.
#[derive(Clone, Copy)]
pub struct Balance {
    /// What all the blocks must come to. An end that the clause leaves open is `None`.
    pub least: Option<i128>,
    pub most: Option<i128>,
    /// What the blocks so far have come to.
    pub spent: i128,
    /// Holds the cost of any block.
    pub cost: Span,
    /// The cost is a size, which grows with the round.
    pub is_size: bool,
    /// The cost is this sorted or distinct number, whose values a generator plans all at once.
    pub name: Option<Slot>,
}

/// A budget, as the next block finds it.
pub struct Spending {
    pub balance: Balance,
    /// With this one.
    pub blocks_left: i128,
    /// The costs that leave the budget in reach of the later blocks.
    pub allowed: Span,
}

impl Spending {
    pub fn new(balance: Balance, later: i128) -> Self {
        let after = |limit: i128, each: i128| {
            let left = limit.saturating_sub(balance.spent);
            left.saturating_sub(each.saturating_mul(later))
        };
        Self {
            balance,
            blocks_left: later + 1,
            allowed: Span::new(
                balance
                    .least
                    .map_or(i128::MIN, |limit| after(limit, balance.cost.hi)),
                balance
                    .most
                    .map_or(i128::MAX, |limit| after(limit, balance.cost.lo)),
            ),
        }
    }
}

impl<S> Walk<'_, S> {
    pub(super) fn balance(
        &mut self,
        repeat: &Repeat,
        budget: &Budget,
        is_read: bool,
    ) -> Flow<Balance> {
        self.names.forecast(&budget.inputs, repeat.slot);
        let mut cost = self.names.span(&budget.cost);
        if is_read {
            // The fault belongs to the block that passes the limit, not to one before it.
            cost = cost.hull(Span::point(0));
        }
        let limit = |end: &Option<Expr>| end.as_ref().map(|end| self.work_out(end, repeat.line));
        let vars = &self.names.spec.vars;
        let is_size = |&slot: &Slot| {
            slot > repeat.slot && vars[slot].role.sized && budget.cost.mentions(slot)
        };

        Ok(Balance {
            least: limit(&budget.least).transpose()?,
            most: limit(&budget.most).transpose()?,
            spent: 0,
            cost,
            is_size: budget.inputs.iter().any(is_size),
            // The ends of an edge have a plan of their own, which knows nothing of totals.
            name: (repeat.constrained_cost(budget, vars)).filter(|&slot| !vars[slot].role.vertex),
        })
    }
}
