//! Patterns of values that fit any length and any range: a list, a word, or a column of a repeat.

use std::fmt;

use super::constants::Constants;
use super::magnitude;
use crate::rng::Rng;
use crate::spec::Span;

/// The numbers of buckets that a hash table of libstdc++ grows through. Integers hash to
/// themselves there, so multiples of the number in use all share a bucket.
const BUCKETS: [i128; 19] = [
    1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933,
    351_061, 712_697, 1_447_153, 2_938_679,
];

/// One value, told by its place in a range.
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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sequence {
    Random,
    Constant(Level),
    /// Starts `skip` steps from one end, and starts again at the other. With no `step`, it
    /// crosses the range once.
    Steps {
        step: Option<Level>,
        falling: bool,
        skip: u8,
    },
    Peak,
    Valley,
    SawTooth,
    /// Random among this many values.
    Few(u8),
    Periodic(u8),
    ThueMorse,
    Fibonacci,
    /// `place` is 0 for the first value, 1 for the middle one and 2 for the last.
    OddOneOut {
        usual: Level,
        odd: Level,
        place: u8,
    },
    Halves(Box<[Sequence; 2]>),
    InTurn(Box<[Sequence; 2]>),
}

impl Level {
    pub fn any(rng: &mut Rng, constants: &Constants) -> Self {
        match rng.below(16) {
            0..=3 => Self::Low(0),
            4..=7 => Self::High(0),
            8 => Self::Low(1),
            9 => Self::High(1),
            10 => Self::High(rng.bits() as u8),
            11 => Self::Half,
            12 => rng.pick(&[Self::Root, Self::Near(0), Self::Near(1)]),
            _ => Self::any_step(rng, constants),
        }
    }

    fn any_step(rng: &mut Rng, constants: &Constants) -> Self {
        match rng.below(6) {
            0 => Self::Near(1 << rng.below(33)),
            1 => Self::Near(constants.number(rng).unwrap_or(2)),
            2 => Self::Near(magnitude(rng, 1 << 60)),
            _ => Self::Buckets(rng.pick(&[0, 0, 1, 2])),
        }
    }

    pub fn within(self, span: Span, count: u64) -> i128 {
        span.nearest(match self {
            Self::Low(distance) => span.lo.saturating_add(distance.into()),
            Self::High(distance) => span.hi.saturating_sub(distance.into()),
            Self::Root => span.at(2 * span.width().isqrt()),
            Self::Half => span.at(span.width() / 2),
            Self::Near(number) => number,
            Self::Buckets(ago) => buckets(ago, count, u128::MAX),
        })
    }
}

/// A table grows when it is full, so it needs enough multiples that fit in `width`.
fn buckets(ago: u8, count: u64, width: u128) -> i128 {
    let grows = |pair: &&[i128]| pair[0] < count.into() && ((pair[0] * pair[1]) as u128) < width;
    let growths = BUCKETS.windows(2).take_while(grows).count();
    BUCKETS[growths.saturating_sub(ago.into())]
}

impl Sequence {
    pub fn any(rng: &mut Rng, constants: &Constants) -> Self {
        let first = Self::any_simple(rng, constants);
        match rng.one_in(5) {
            true => first.combined(rng, constants),
            false => first,
        }
    }

    /// The first half is the least value.
    pub fn any_after_least(rng: &mut Rng, constants: &Constants) -> Self {
        let least = Self::Constant(Level::Low(0));
        Self::Halves(Box::new([least, Self::any_simple(rng, constants)]))
    }

    fn any_simple(rng: &mut Rng, constants: &Constants) -> Self {
        let (falling, skip) = (rng.one_in(2), rng.one_in(3).into());
        let steps = |step| Self::Steps {
            step,
            falling,
            skip,
        };
        match rng.below(20) {
            0 | 1 => Self::Random,
            2..=6 => Self::Constant(Level::any(rng, constants)),
            7..=9 => steps(Some(Level::Near(1))),
            10 | 11 => steps(None),
            12 | 13 => steps(Some(Level::any_step(rng, constants))),
            14 | 15 => rng.pick(&[Self::Peak, Self::Valley, Self::SawTooth]),
            16 => Self::Few(2 + rng.below(4) as u8),
            17 => Self::Periodic(2 + rng.below(4) as u8),
            18 => rng.pick(&[Self::ThueMorse, Self::ThueMorse, Self::Fibonacci]),
            _ => Self::OddOneOut {
                usual: Level::any(rng, constants),
                odd: Level::any(rng, constants),
                place: rng.below(3) as u8,
            },
        }
    }

    /// Keeps about half of the values, and puts a new pattern in the rest.
    pub fn combined(&self, rng: &mut Rng, constants: &Constants) -> Self {
        let mut parts = match self {
            Self::Halves(parts) | Self::InTurn(parts) => parts.clone(),
            simple => Box::new([simple.clone(), simple.clone()]),
        };
        parts[rng.index(2)] = Self::any_simple(rng, constants);
        match matches!(self, Self::InTurn(_)) == rng.one_in(3) {
            true => Self::Halves(parts),
            false => Self::InTurn(parts),
        }
    }

    /// Value number `index` of `count`. What is random in it depends only on `seed`.
    pub fn value(&self, span: Span, index: u64, count: u64, seed: u64) -> i128 {
        let random = |stream| crate::spec::uniform(&mut Rng::new(seed, stream), span);
        let either = |is_second: bool| if is_second { span.hi } else { span.lo };
        // The two slopes of a peak interleave, so that no value comes twice.
        let height = (2 * index).min(2 * (count - index) - 1);
        match self {
            Self::Random => random(index),
            Self::Constant(level) => level.within(span, count),
            Self::Steps {
                step,
                falling,
                skip,
            } => {
                let taken = index + u64::from(*skip);
                let offset = match step {
                    None => fraction(span, taken % count, count),
                    Some(step) => stride(*step, span, taken, count),
                };
                span.at(if *falling {
                    span.width() - offset
                } else {
                    offset
                })
            }
            Self::Peak => span.at(fraction(span, height, count)),
            Self::Valley => span.at(span.width() - fraction(span, height, count)),
            Self::SawTooth => span.at(fraction(span, index % count.isqrt(), count.isqrt())),
            Self::Few(kinds) => random(Rng::new(!seed, index).below((*kinds).into())),
            Self::Periodic(period) => random(index % u64::from(*period)),
            Self::ThueMorse => either(index.count_ones() % 2 == 1),
            Self::Fibonacci => {
                let stair = |step: u64| (step as f64 * (3.0 - 5f64.sqrt()) / 2.0) as u64;
                either(stair(index + 2) > stair(index + 1))
            }
            Self::OddOneOut { usual, odd, place } => {
                let is_odd = index == (count - 1) * u64::from(*place) / 2;
                if is_odd { odd } else { usual }.within(span, count)
            }
            Self::Halves(parts) => match index.checked_sub(count / 2) {
                None => parts[0].value(span, index, count / 2, seed),
                Some(index) => parts[1].value(span, index, count.div_ceil(2), !seed),
            },
            Self::InTurn(parts) => {
                let turn = index % 2;
                parts[turn as usize].value(span, index / 2, count.div_ceil(2), seed ^ turn)
            }
        }
    }

    pub fn values(&self, span: Span, count: u64, seed: u64) -> Vec<i128> {
        (0..count)
            .map(|index| self.value(span, index, count, seed))
            .collect()
    }
}

/// The offset that is `part / whole` of the way through the members of `span`.
fn fraction(span: Span, part: u64, whole: u64) -> u128 {
    let (members, part, whole) = (span.members(), u128::from(part), u128::from(whole));
    members / whole * part + members % whole * part / whole
}

fn stride(step: Level, span: Span, taken: u64, count: u64) -> u128 {
    let step = match step {
        Level::Buckets(ago) => buckets(ago, count, span.width()),
        other => other.within(Span::new(1, i128::MAX), count),
    } as u128;
    u128::from(taken) % (span.width() / step).saturating_add(1) * step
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

impl fmt::Display for Sequence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => write!(out, "random"),
            Self::Constant(level) => write!(out, "{level}"),
            Self::Steps { step, falling, .. } => {
                let way = if *falling { "falling" } else { "rising" };
                match step {
                    None => write!(out, "{way}"),
                    Some(Level::Near(step)) => write!(out, "{way} by {step}"),
                    Some(step) => write!(out, "{way} by {step}"),
                }
            }
            Self::Peak => write!(out, "rising, then falling"),
            Self::Valley => write!(out, "falling, then rising"),
            Self::SawTooth => write!(out, "a saw-tooth"),
            Self::Few(kinds) => write!(out, "{kinds} different values"),
            Self::Periodic(period) => write!(out, "repeating every {period}"),
            Self::ThueMorse => write!(out, "the Thue-Morse word"),
            Self::Fibonacci => write!(out, "the Fibonacci word"),
            Self::OddOneOut { usual, odd, .. } => write!(out, "{usual}, but once {odd}"),
            Self::Halves(parts) => write!(out, "{}, then {}", parts[0], parts[1]),
            Self::InTurn(parts) => write!(out, "{} and {} in turn", parts[0], parts[1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sequence_stays_in_its_range_at_any_length() {
        let (mut rng, constants) = (Rng::new(1, 0), Constants::of(["1e9 + 7"].into_iter()));
        for _ in 0..2000 {
            let sequence = Sequence::any(&mut rng, &constants);
            let span = rng.pick(&[Span::point(5), Span::new(-3, 40), Span::ALL]);
            let values = sequence.values(span, rng.below(12), 7);
            assert!(values.iter().all(|&it| span.contains(it)), "{sequence:?}");
        }
    }

    #[test]
    fn the_named_words_begin_as_published() {
        // OEIS A010060 and A003849.
        let start = |word: Sequence| word.values(Span::new(0, 1), 12, 0);
        assert_eq!(
            start(Sequence::ThueMorse),
            [0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1]
        );
        assert_eq!(
            start(Sequence::Fibonacci),
            [0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0]
        );
    }
}
