//! Plain ways to draw a number.

use crate::rng::Rng;
use crate::spec::measure::Position;
use crate::spec::span::Span;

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
                let (index, count) = (index - top, count - top);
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
    let (part, whole) = (u128::from(part), u128::from(whole));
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
