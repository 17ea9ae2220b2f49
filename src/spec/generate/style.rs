//! The styles in which values are drawn, and how often each is picked.

use super::chance::{Trend, magnitude, scale, up_to};
use super::telling::{Memory, NumberFamily};
use crate::rng::{Rng, scramble};
use crate::spec::measure::Position;
use crate::spec::span::Span;

/// From this many values on, chance no longer puts them in order or in a pattern.
const LONG: u64 = 16;
/// Among fewer values than this, chance finds the telling ones.
pub const WIDE: u128 = 64;

#[derive(Clone, Copy)]
pub enum SampleStyle {
    Uniform,
    /// Each number of digits is about as likely as any other.
    Magnitudes,
    /// Within this distance of zero.
    Small(u128),
    /// The bounds, zero, and their neighbours.
    Edges,
    /// A power of two or ten, or a neighbour, where logarithms, roots and shifts go wrong.
    Powers,
    Highest(u128),
    Lowest(u128),
    /// One of this many values.
    Few(u64),
    /// The same value again, but for one time in this many.
    Runs(u64),
    Trend(Trend),
    /// The first few values of the span, in a pattern.
    Repetitive {
        weave: Weave,
        kinds: u128,
        flawed: bool,
    },
    Telling(NumberFamily),
    /// Tied to earlier values of the input.
    Echo,
    /// Runs of this many values that each add up to the target.
    Sums {
        target: i128,
        parts: u64,
    },
}

#[derive(Clone, Copy)]
pub enum Weave {
    Period(u64),
    Palindrome,
    /// The Thue-Morse sequence, on which hashes modulo a power of two collide.
    ThueMorse,
}

/// What a sampler's values are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampled {
    /// A single value, in each block of a repeat.
    Column,
    Items,
    Letters,
}

impl SampleStyle {
    /// A style for a fault that needs more than luck. Mostly there is none.
    pub fn pointed(
        rng: &mut Rng,
        span: Span,
        purpose: Sampled,
        count: u64,
        memory: &Memory,
    ) -> Option<Self> {
        let (trend_odds, weave_odds) = match purpose {
            Sampled::Column => (5, 24),
            Sampled::Items => (2, 12),
            Sampled::Letters => (6, 3),
        };
        if count >= LONG && rng.one_in(trend_odds) {
            return Some(Self::Trend(Trend::any(rng)));
        }
        if (count >= LONG || count > 3 && span.width() >= 4) && rng.one_in(weave_odds) {
            let period = 2 + magnitude(rng, u128::from(count) / 2 - 2) as u64;
            let weaves = [
                Weave::Period(2),
                Weave::Period(3),
                Weave::Period(period),
                Weave::Period(period),
                Weave::Palindrome,
                Weave::ThueMorse,
            ];
            return Some(Self::Repetitive {
                weave: rng.pick(&weaves),
                kinds: rng.pick(&[1, 1, 2, u128::MAX]),
                flawed: rng.one_in(3),
            });
        }
        if purpose == Sampled::Letters || span.width() < WIDE {
            return None;
        }
        let choices = if memory.hints.is_empty() { 32 } else { 40 };
        Some(match rng.below(choices) {
            0 | 1 => Self::Telling(NumberFamily::Squares),
            2 | 3 => Self::Telling(NumberFamily::Powers),
            4 | 5 => Self::Telling(NumberFamily::Primes),
            6 => Self::Telling(NumberFamily::Sequences),
            7 | 32.. => Self::Telling(NumberFamily::Constants),
            8 | 9 if count > 1 => Self::Sums {
                target: if rng.one_in(2) {
                    memory.earlier(rng)
                } else {
                    memory.constant(rng)
                },
                parts: rng.pick(&[2, 2, 3, count, count]).min(count),
            },
            8..=10 => Self::Echo,
            _ => return None,
        })
    }

    pub fn common(rng: &mut Rng, span: Span) -> Self {
        // Among a handful of values, chance gives the bounds and duplicates often enough.
        let even = span.width() < 4 && rng.one_in(2);
        match rng.below(20) {
            _ if even => Self::Uniform,
            0..=3 => Self::Uniform,
            7 if span.hi > 1 << 12 => Self::Powers,
            4..=7 => Self::Magnitudes,
            8..=10 => Self::Small(1 + up_to(rng, 9)),
            11 => Self::Small(magnitude(rng, span.width())),
            12 | 13 => Self::Edges,
            14 => Self::Highest(magnitude(rng, span.width() / 4)),
            15 => Self::Lowest(magnitude(rng, span.width() / 4)),
            16 | 17 => Self::Few(1 + rng.below(4)),
            18 => Self::Runs(2 + rng.below(15)),
            _ if rng.one_in(2) => Self::Trend(Trend::Rising),
            _ => Self::Trend(Trend::Falling),
        }
    }
}

impl Weave {
    /// An offset in `0..=most`.
    pub fn offset(self, position: Position, most: u128, salt: u64) -> u128 {
        let place = match self {
            Self::Period(period) => position.index % period,
            Self::Palindrome => position.index.min(position.later()),
            Self::ThueMorse => {
                return ((u64::from(position.index.count_ones()) ^ salt) % 2)
                    .min(most as u64)
                    .into();
            }
        };
        scale(scramble(salt ^ place), most)
    }
}
