//! How often each pattern of values is picked: by the generator, whose odds stored plans rest on,
//! and by a search, which is free to change.

use super::chance::{Level, Trend, magnitude, up_to};
use super::special::{Memory, NumberFamily, WIDE};
use super::values::{CURVES, Crowd, Pattern, Weave};
use crate::rng::Rng;
use crate::spec::arithmetic::prime_up_to;
use crate::spec::model::{Order, Span};

/// From this many values on, chance no longer puts them in order or in a pattern.
const LONG: u64 = 16;

/// What a sampler's values are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampled {
    /// A single value, in each block of a repeat.
    Column,
    Items,
    Letters,
}

/// The generator's odds. A pattern for a fault that needs more than luck comes seldom.
impl Pattern {
    pub fn usual(rng: &mut Rng, span: Span, purpose: Sampled, count: u64, memory: &Memory) -> Self {
        let (trend_odds, weave_odds) = match purpose {
            Sampled::Column => (5, 24),
            Sampled::Items => (2, 12),
            Sampled::Letters => (6, 3),
        };
        if count >= LONG && rng.one_in(trend_odds) {
            return Self::Trend(Trend::any(rng));
        } else if (count >= LONG || count > 3 && span.width() >= 4) && rng.one_in(weave_odds) {
            return Self::repetitive(rng, count);
        } else if purpose == Sampled::Letters || span.width() < WIDE {
            return Self::common(rng, span);
        }
        match rng.below(if memory.hints.is_empty() { 32 } else { 40 }) {
            0 | 1 => Self::Special(NumberFamily::Squares),
            2 | 3 => Self::Special(NumberFamily::Powers),
            4 | 5 => Self::Special(NumberFamily::Primes),
            6 => Self::Special(NumberFamily::Sequences),
            7 | 32.. => Self::Special(NumberFamily::Constants),
            8 | 9 if count > 1 => Self::Sums {
                target: memory.earlier_or_constant(rng),
                parts: rng.pick(&[2, 2, 3, count, count]).min(count),
            },
            8..=10 => Self::Echo,
            _ => Self::common(rng, span),
        }
    }

    fn repetitive(rng: &mut Rng, count: u64) -> Self {
        use Weave::{Palindrome, Period, ThueMorse};
        let any = Period(2 + magnitude(rng, u128::from(count) / 2 - 2) as u64);
        let weave = rng.pick(&[Period(2), Period(3), any, any, Palindrome, ThueMorse]);
        Self::Repetitive(weave, rng.pick(&[1, 1, 2, u128::MAX]), rng.one_in(3))
    }

    fn common(rng: &mut Rng, span: Span) -> Self {
        let small = |reach| Self::Crowded(Crowd::NearZero(reach), Self::Uniform.into());
        // Among a handful of values, chance gives the bounds and duplicates often enough.
        let even = span.width() < 4 && rng.one_in(2);
        match rng.below(20) {
            _ if even => Self::Uniform,
            0..=3 => Self::Uniform,
            7 if span.hi > 1 << 12 => Self::Powers,
            4..=7 => Self::Magnitudes,
            8..=10 => small(1 + up_to(rng, 9)),
            11 => small(magnitude(rng, span.width())),
            12 | 13 => Self::Bounds,
            14 => Self::Highest(magnitude(rng, span.width() / 4)),
            15 => Self::Lowest(magnitude(rng, span.width() / 4)),
            16 | 17 => Self::Few(1 + rng.below(4)),
            18 => Self::Runs(2 + rng.below(15)),
            _ if rng.one_in(2) => Self::Trend(Trend::Rising),
            _ => Self::Trend(Trend::Falling),
        }
    }
}

/// A search's odds, over the whole vocabulary.
impl Pattern {
    pub fn any(rng: &mut Rng, span: Span, memory: &Memory) -> Self {
        let first = Self::any_simple(rng, span, memory);
        match rng.one_in(5) {
            true => first.combined(rng, span, memory),
            false => first,
        }
    }

    pub fn any_simple(rng: &mut Rng, span: Span, memory: &Memory) -> Self {
        let hints = &memory.hints;
        let steps = |step, rng: &mut Rng| Self::Steps {
            step,
            order: rng.pick(&[Order::Descending, Order::Ascending]),
            skip: rng.one_in(3),
        };
        match rng.below(25) {
            0 | 1 => Self::Uniform,
            2..=6 => Self::Constant(Level::any(rng, hints)),
            7..=9 => steps(Level::Near(1), rng),
            10..=12 => Self::Trend(rng.pick(&[Trend::Rising, Trend::Falling, Trend::Peak])),
            13 | 14 => steps(Level::any_step(rng, hints), rng),
            15 | 16 => Self::Curve(rng.index(CURVES.len())),
            17 => Self::Few(2 + rng.below(3)),
            18..=20 => Self::repetitive(rng, 10),
            21 => Self::OddOneOut {
                usual: Level::any(rng, hints),
                odd: Level::any(rng, hints),
                place: rng.below(3),
            },
            22 => Self::crowded(Crowd::any(rng), rng, span),
            23 => {
                let step = Level::Near(1 + magnitude(rng, span.width() / 4) as i128);
                let prime = prime_up_to(1 << 40 | rng.below(1 << 40));
                Self::Scrambled(prime, steps(step, rng).into())
            }
            _ => Self::usual(rng, span, Sampled::Items, 3, memory),
        }
    }

    /// Keeps about half of the values, and puts a new pattern in the rest.
    pub fn combined(&self, rng: &mut Rng, span: Span, memory: &Memory) -> Self {
        let mut parts = match self {
            Self::Halves(parts) | Self::InTurn(parts) => parts.clone(),
            simple => Box::new([simple.clone(), simple.clone()]),
        };
        parts[rng.index(2)] = Self::any_simple(rng, span, memory);
        match matches!(self, Self::InTurn(_)) == rng.one_in(3) {
            true => Self::Halves(parts),
            false => Self::InTurn(parts),
        }
    }

    pub(super) fn crowded(crowd: Crowd, rng: &mut Rng, span: Span) -> Self {
        let inner = match rng.one_in(3) {
            true => Self::Uniform,
            false => Self::common(rng, crowd.of(span)),
        };
        Self::Crowded(crowd, inner.into())
    }
}

impl Crowd {
    pub fn any(rng: &mut Rng) -> Self {
        let reach = rng.pick(&[Some(2), Some(8), Some(40), None]);
        reach.map_or(Self::NearTop, Self::NearZero)
    }
}
