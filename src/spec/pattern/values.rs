//! Patterns of values: the items of an array, the letters of a word, or one name down the blocks
//! of a repeat. `Sampler` draws them.

use std::fmt;

use super::chance::{Level, Trend, scale};
use super::special::NumberFamily;
use crate::rng::scramble;
use crate::spec::model::{Order, Position, Span};

/// For value number `index` of `count`: how far up the range it lies, as a part and a whole.
type Height = fn(index: u64, count: u64) -> [u64; 2];

/// The patterns that follow from the position alone.
pub const CURVES: &[(&str, Height)] = &[
    // The two slopes interleave, so that no value comes twice.
    ("falling, then rising", |index, count| {
        [count - (2 * index).min(2 * (count - index) - 1), count]
    }),
    ("a saw-tooth", |index, count| {
        [index % count.isqrt(), count.isqrt()]
    }),
    ("the Fibonacci word", |index, _| {
        let stair = |step: u64| (step as f64 * (3.0 - 5f64.sqrt()) / 2.0) as u64;
        [stair(index + 2) - stair(index + 1), 1]
    }),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Uniform,
    /// Each number of digits is about as likely as any other.
    Magnitudes,
    /// The bounds, zero, and their neighbours.
    Bounds,
    /// A power of two or ten, or a neighbour, where logarithms, roots and shifts go wrong.
    Powers,
    /// Within this distance of a bound.
    Highest(u128),
    Lowest(u128),
    /// One of this many values, at most 4.
    Few(u64),
    /// The same value again, but for one time in this many.
    Runs(u64),
    Trend(Trend),
    /// An index in `CURVES`.
    Curve(usize),
    /// Over the values up to this far from the least, and whether one value is out of line.
    Repetitive(Weave, u128, bool),
    Special(NumberFamily),
    /// Tied to earlier values of the input.
    Echo,
    /// Runs of `parts` values that each add up to the target.
    Sums {
        target: i128,
        parts: u64,
    },
    Constant(Level),
    /// Starts `skip` steps from one end, and starts again at the other.
    Steps {
        step: Level,
        order: Order,
        skip: bool,
    },
    /// `place` is 0 for the first value, 1 for the middle one and 2 for the last.
    OddOneOut {
        usual: Level,
        odd: Level,
        place: u64,
    },
    Crowded(Crowd, Box<Pattern>),
    /// Its positions are multiplied by this prime, which is above any count.
    Scrambled(u64, Box<Pattern>),
    Halves(Box<[Pattern; 2]>),
    InTurn(Box<[Pattern; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weave {
    Period(u64),
    Palindrome,
    /// The Thue-Morse sequence, on which hashes modulo a power of two collide.
    ThueMorse,
}

/// A small part of a range. Among values of up to a billion, two sums are hardly ever equal, so
/// code that handles ties never runs; nor do two words over 26 letters overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Crowd {
    /// Within this distance of zero, or of the first letter.
    NearZero(u128),
    /// The top quarter, which makes the largest totals.
    NearTop,
}

impl Weave {
    /// An offset in `0..=most`.
    pub fn offset(self, position: Position, most: u128, salt: u64) -> u128 {
        let parity = (u64::from(position.index.count_ones()) ^ salt) % 2;
        let place = match self {
            Self::Period(period) => position.index % period,
            Self::Palindrome => position.index.min(position.later()),
            Self::ThueMorse => return parity.min(most as u64).into(),
        };
        scale(scramble(salt ^ place), most)
    }
}

impl Crowd {
    pub fn of(self, span: Span) -> Span {
        let centre = span.nearest(0);
        span.meet(match self {
            Self::NearZero(reach) => Span::new(
                centre.saturating_sub_unsigned(reach),
                centre.saturating_add_unsigned(reach),
            ),
            Self::NearTop => Span::new(span.at(span.width() - span.width() / 4), span.hi),
        })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uniform => write!(out, "random"),
            Self::Magnitudes => write!(out, "of every magnitude"),
            Self::Bounds => write!(out, "the bounds and zero"),
            Self::Powers | Self::Special(_) => write!(out, "powers, primes or the like"),
            Self::Highest(_) => write!(out, "near the most"),
            Self::Lowest(_) => write!(out, "near the least"),
            Self::Few(1) | Self::Trend(Trend::Level) => write!(out, "one value"),
            Self::Few(kinds) => write!(out, "{kinds} different values"),
            Self::Runs(_) => write!(out, "runs of one value"),
            Self::Trend(Trend::Rising) => write!(out, "rising"),
            Self::Trend(Trend::Falling) => write!(out, "falling"),
            Self::Trend(Trend::Peak) => write!(out, "rising, then falling"),
            Self::Curve(index) => write!(out, "{}", CURVES[*index].0),
            Self::Repetitive(Weave::Period(period), ..) => write!(out, "repeating every {period}"),
            Self::Repetitive(Weave::Palindrome, ..) => write!(out, "a palindrome"),
            Self::Repetitive(Weave::ThueMorse, ..) => write!(out, "the Thue-Morse word"),
            Self::Echo => write!(out, "made of earlier values"),
            Self::Sums { target, .. } => write!(out, "adding up to {target}"),
            Self::Constant(level) => write!(out, "{level}"),
            Self::Steps { step, order, .. } => match (order.pick("rising", "falling"), step) {
                (way, Level::Near(step)) => write!(out, "{way} by {step}"),
                (way, step) => write!(out, "{way} by {step}"),
            },
            Self::OddOneOut { usual, odd, .. } => write!(out, "{usual}, but once {odd}"),
            Self::Crowded(Crowd::NearTop, inner) => write!(out, "{inner}, near the most"),
            Self::Crowded(_, inner) => write!(out, "{inner}, among the smallest"),
            Self::Scrambled(_, inner) => write!(out, "{inner}, in a scrambled order"),
            Self::Halves(parts) => write!(out, "{}, then {}", parts[0], parts[1]),
            Self::InTurn(parts) => write!(out, "{} and {} in turn", parts[0], parts[1]),
        }
    }
}
