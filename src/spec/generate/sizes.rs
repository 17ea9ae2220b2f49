//! Chooses how large an input is: its counts and lengths, and each block's part of a `sum` clause.

use super::chance::{magnitude, uniform, up_to};
use super::random::RandomValues;
use super::style::WIDE;
use super::telling::NumberFamily;
use crate::spec::span::Span;
use crate::spec::walk::{Ask, Spending};
use crate::spec::word::Grammar;

/// A pattern whose words are no longer than this is more a choice than a size.
const SHORT_PATTERN: i128 = 20;

/// How large an input to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Smallest,
    /// Counts and lengths stay at or under about this, where their bounds allow. Plain values
    /// still use their whole range.
    UpTo(u64),
    /// Counts and lengths are at their upper bounds, and budgets are spent in full.
    Largest,
}

impl RandomValues<'_> {
    pub fn size_value(&mut self, ask: &Ask) -> i128 {
        let rng = &mut self.rng;
        let span = Span::new(ask.span().lo, ask.span().nearest(ask.ample));
        let is_short_pattern =
            matches!(ask.var.grammar, Some(Grammar::Pattern(_))) && ask.span().hi <= SHORT_PATTERN;
        match (self.size, ask.var.role.enough) {
            (Size::Smallest, _) => span.lo,
            _ if is_short_pattern && self.position.count > 1 && rng.one_in(2) => {
                uniform(rng, ask.span())
            }
            _ if span.is_point() => span.lo,
            (Size::Largest, None) => span.hi,
            (Size::Largest, Some(enough)) => {
                let span = Span::new(span.nearest(enough), span.hi);
                let between = span.at(magnitude(rng, span.width()));
                rng.pick(&[span.lo, span.hi, between])
            }
            (Size::UpTo(_), _) if span.width() >= WIDE && rng.one_in(6) => {
                let families = [
                    NumberFamily::Squares,
                    NumberFamily::Powers,
                    NumberFamily::Primes,
                    NumberFamily::Constants,
                ];
                rng.pick(&families).draw(rng, span, &self.memory)
            }
            (Size::UpTo(_), _) => match rng.below(8) {
                0..=2 => span.hi,
                3..=5 => uniform(rng, span),
                _ => span.at(magnitude(rng, span.width())),
            },
        }
    }

    /// Gives what the block may spend, and what it would like to.
    ///
    /// A size is given a share to aim for. Any other cost is held to its share on the first try,
    /// or the first blocks would take all: the start of a maze would always be in its first row.
    /// A cost that a plan has settled needs no share.
    pub fn spend(&mut self, spending: &Spending) -> (Span, i128) {
        let &Spending {
            balance,
            blocks_left,
            allowed,
        } = spending;
        if balance.name.is_some_and(|slot| self.aims[slot].is_some()) {
            return (allowed, allowed.hi);
        }
        let (cost, rng) = (balance.cost, &mut self.rng);
        let limit = balance.most.or(balance.least).unwrap_or(0);
        let left = limit.saturating_sub(balance.spent);
        if balance.least.is_none() && (balance.is_size || self.greedy) {
            let even = allowed
                .hi
                .min(left.saturating_add(blocks_left - 1) / blocks_left);
            let shares = Span::new(even, even.saturating_mul(2).clamp(even, allowed.hi));
            return match self.greedy {
                true => (allowed, allowed.hi),
                false => (allowed, uniform(rng, shares)),
            };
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
