//! How large the generator makes an input: its counts and lengths, and each block's part of a `sum`
//! clause.

use super::random::{RandomValues, Size};
use crate::rng::Rng;
use crate::spec::model::Span;
use crate::spec::pattern::{NumberFamily, Part, WIDE, magnitude, uniform, up_to};
use crate::spec::walk::{Balance, Request};
use crate::spec::word::{Grammar, finite};

/// A pattern whose words are no longer than this is more a choice than a size.
const SHORT_PATTERN: i128 = 20;

impl RandomValues<'_> {
    pub fn size_value(&mut self, request: &Request) -> i128 {
        let rng = &mut self.rng;
        let span = Span::new(request.span().lo, request.span().nearest(request.size_cap));
        if let Some(scale) = self.scale
            && let Some(Part::Size(level)) = self.recipe.parts(request.slot).next()
        {
            let most = span.nearest(scale.of(finite(request.var.span).hi));
            return level.within(Span::new(span.lo, most), 1);
        }
        let is_short_pattern = matches!(request.var.grammar, Some(Grammar::Pattern(_)))
            && request.span().hi <= SHORT_PATTERN;
        match (self.size, request.var.role.enough) {
            (Size::Smallest, _) => span.lo,
            _ if is_short_pattern && self.position.count > 1 && rng.one_in(2) => {
                uniform(rng, request.span())
            }
            _ if span.is_point() => span.lo,
            (Size::Largest, None) => span.hi,
            (Size::Largest, Some(enough)) => {
                let span = Span::new(span.nearest(enough), span.hi);
                let between = span.at(magnitude(rng, span.width()));
                rng.pick(&[span.lo, span.hi, between])
            }
            (Size::UpTo(_), _) if span.width() >= WIDE && rng.one_in(6) => {
                use NumberFamily::{Constants, Powers, Primes, Squares};
                let family = rng.pick(&[Squares, Powers, Primes, Constants]);
                family.draw(rng, span, &self.memory)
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
    pub fn budget_share(&mut self, balance: &Balance, later: u64) -> (Span, i128) {
        let allowed = balance.allowed(later);
        let blocks = i128::from(later) + 1;
        let unbounded = (allowed, allowed.hi);
        if balance.name.is_some_and(|slot| self.aims[slot].is_some()) {
            return unbounded;
        }
        if let Some(scale) = self.scale {
            let even = |limit| scale.of(limit) / i128::from(self.position.count);
            let share = balance.most.map_or(i128::MAX, even);
            return (allowed, share.min(allowed.hi));
        }
        let cost = balance.cost;
        let rng = &mut self.rng;
        let limit = balance.most.or(balance.least).unwrap_or(0);
        let left = limit.saturating_sub(balance.spent);
        let possible = allowed.meet(cost);
        if balance.least.is_none() && self.greedy {
            return unbounded;
        } else if balance.least.is_none() && balance.is_size {
            let even = allowed.hi.min(left.saturating_add(blocks - 1) / blocks);
            let shares = Span::new(even, even.saturating_mul(2).clamp(even, allowed.hi));
            return (allowed, uniform(rng, shares));
        } else if self.block_tries > 0 || possible.is_empty() {
            return unbounded;
        }
        let spare = left.saturating_sub(cost.lo.saturating_mul(blocks));
        let extra = part_of(rng, spare.max(0) as u128, blocks as u128);
        let share = possible.nearest(cost.at(extra));
        match (balance.least, balance.most) {
            (Some(_), Some(_)) => (Span::point(share), share),
            (Some(_), None) => (Span::new(share, allowed.hi), allowed.hi),
            (None, _) => (Span::new(allowed.lo, share), share),
        }
    }
}

/// About an even part of `spare`, and at most about twice that.
fn part_of(rng: &mut Rng, mut spare: u128, blocks: u128) -> u128 {
    if spare >= blocks {
        spare = up_to(rng, 2 * spare);
    }
    // Rounded up as often as the fraction says.
    spare / blocks + u128::from(up_to(rng, blocks - 1) < spare % blocks)
}
