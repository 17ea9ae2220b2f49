//! Plain ways to draw a number: at random, along a trend, or by its place in a range.

use std::fmt;

use crate::rng::Rng;
use crate::spec::model::{Position, Span};

/// The course of a whole array or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trend {
    Rising,
    Falling,
    Level,
    /// Rising, then falling.
    Peak,
}

impl Trend {
    pub fn any(rng: &mut Rng) -> Self {
        rng.pick(&[Self::Rising, Self::Falling, Self::Level, Self::Peak])
    }

    /// `salt` is the same for the whole course.
    pub fn draw(self, rng: &mut Rng, span: Span, position: Position, salt: u64) -> i128 {
        let (width, Position { index, count }) = (span.width(), position);
        let top = count / 2;
        span.at(match self {
            Self::Rising => rising(rng, width, position),
            Self::Falling => width - rising(rng, width, position),
            Self::Level => [0, width, scale(salt, width), scale(salt, width)][salt as usize % 4],
            Self::Peak if index < top => rising(rng, width, Position { index, count: top }),
            Self::Peak => {
                let index = index - top;
                let count = count - top;
                width - rising(rng, width, Position { index, count })
            }
        })
    }
}

/// An offset in `0..=width` that is never less than the one for an earlier position.
fn rising(rng: &mut Rng, width: u128, Position { index, count }: Position) -> u128 {
    let start = |index| fraction(width, [index, count]);
    start(index) + up_to(rng, start(index + 1) - start(index))
}

/// `part / whole` of `width`, rounded down.
pub fn fraction(width: u128, [part, whole]: [u64; 2]) -> u128 {
    let part = u128::from(part);
    let whole = u128::from(whole);
    width / whole * part + width % whole * part / whole
}

pub fn uniform(rng: &mut Rng, span: Span) -> i128 {
    span.at(up_to(rng, span.width()))
}

/// A number in `0..=most` whose length in bits is uniform.
pub fn magnitude(rng: &mut Rng, most: u128) -> u128 {
    match rng.below(u64::from(129 - most.leading_zeros())) {
        0 => 0,
        bits => {
            let least = 1 << (bits - 1);
            least + up_to(rng, (least - 1).min(most - least))
        }
    }
}

pub fn up_to(rng: &mut Rng, most: u128) -> u128 {
    if most < 1 << 56 {
        return rng.below(most as u64 + 1).into();
    }
    let bits = u128::from(rng.bits()) << 64 | u128::from(rng.bits());
    most.checked_add(1).map_or(bits, |members| bits % members)
}

/// Reads `bits` as a fraction of the way through `0..=most`.
pub fn scale(bits: u64, most: u128) -> u128 {
    match u64::try_from(most) {
        Ok(_) => (u128::from(bits) * (most + 1)) >> 64,
        Err(_) => (most >> 64) * u128::from(bits),
    }
}

/// The numbers of buckets that a hash table of libstdc++ grows through. Integers hash to
/// themselves there, so multiples of the number in use all share a bucket.
const BUCKETS: [i128; 19] = [
    1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933,
    351_061, 712_697, 1_447_153, 2_938_679,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// This far above the least.
    Low(u8),
    /// This far below the most.
    High(u8),
    Root,
    Half,
    /// This number, or the nearest in the range.
    Near(i128),
    /// The buckets of a hash table that has taken in the sequence, this many growths ago.
    Buckets(u8),
}

impl Level {
    pub(crate) fn any(rng: &mut Rng, hints: &[i128]) -> Self {
        match rng.below(16) {
            0..=3 => Self::Low(0),
            4..=7 => Self::High(0),
            8 => Self::Low(1),
            9 => Self::High(1),
            10 => Self::High(rng.bits() as u8),
            11 => Self::Half,
            12 => rng.pick(&[Self::Root, Self::Near(0), Self::Near(1)]),
            _ => Self::any_step(rng, hints),
        }
    }

    pub(super) fn any_step(rng: &mut Rng, hints: &[i128]) -> Self {
        match rng.below(6) {
            0 => Self::Near(1 << rng.below(33)),
            1 => Self::Near(*rng.choose(hints).unwrap_or(&2)),
            2 => Self::Near(magnitude(rng, 1 << 60) as i128),
            _ => Self::Buckets(rng.pick(&[0, 0, 1, 2])),
        }
    }

    pub(crate) fn within(self, span: Span, count: u64) -> i128 {
        span.nearest(match self {
            Self::Low(distance) => span.lo.saturating_add(distance.into()),
            Self::High(distance) => span.hi.saturating_sub(distance.into()),
            Self::Root => span.at(2 * span.width().isqrt()),
            Self::Half => span.at(span.width() / 2),
            Self::Near(number) => number,
            Self::Buckets(ago) => buckets(ago, count, u128::MAX),
        })
    }

    /// The offset in `span` after this many steps of this length. It starts again at the far end.
    pub(super) fn stride(self, span: Span, taken: u64, count: u64) -> u128 {
        let step = match self {
            Self::Buckets(ago) => buckets(ago, count, span.width()),
            other => other.within(Span::new(1, i128::MAX), count),
        } as u128;
        u128::from(taken) % (span.width() / step).saturating_add(1) * step
    }
}

/// A table grows when it is full, so it needs enough multiples that fit in `width`.
fn buckets(ago: u8, count: u64, width: u128) -> i128 {
    let grows = |pair: &&[i128]| pair[0] < count.into() && ((pair[0] * pair[1]) as u128) < width;
    let growths = BUCKETS.windows(2).take_while(grows).count();
    BUCKETS[growths.saturating_sub(ago.into())]
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Low(0) => write!(out, "the least"),
            Self::High(0) => write!(out, "the most"),
            Self::Low(distance) => write!(out, "the least + {distance}"),
            Self::High(distance) => write!(out, "the most - {distance}"),
            Self::Root => write!(out, "about the square root of the most"),
            Self::Half => write!(out, "halfway"),
            Self::Near(number) => write!(out, "{number} or the nearest"),
            Self::Buckets(_) => write!(out, "a hash table's size"),
        }
    }
}
