//! The values that setters try, because a program's fault so often lies at one of them: squares,
//! powers and primes with their neighbours, constants that programs hold, and values that make an
//! equation with earlier ones.

use std::sync::Arc;

use super::chance::{magnitude, uniform};
use crate::rng::Rng;
use crate::spec::arithmetic::{LANDMARKS, SMALL_PRIMES, prime_up_to};
use crate::spec::model::Span;

/// Among fewer values than this, chance finds the special ones.
pub const WIDE: u128 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberFamily {
    /// And cubes, and triangular numbers.
    Squares,
    Powers,
    /// And their squares, and products of two.
    Primes,
    /// Numbers with many divisors, factorials and Fibonacci numbers.
    Sequences,
    Constants,
}

/// What a generator knows beyond the spec's bounds.
#[derive(Default)]
pub struct Memory {
    pub hints: Arc<[i128]>,
    latest: [i128; 4],
    noted: usize,
}

impl Memory {
    pub fn new(hints: &Arc<[i128]>) -> Self {
        Self {
            hints: hints.clone(),
            ..Self::default()
        }
    }

    pub fn note(&mut self, value: i128) {
        self.latest[self.noted % self.latest.len()] = value;
        self.noted += 1;
    }

    /// One of the latest values of the input, or failing that a constant.
    fn earlier(&self, rng: &mut Rng) -> i128 {
        match self.noted.min(self.latest.len()) {
            0 => self.constant(rng),
            known => rng.pick(&self.latest[..known]),
        }
    }

    pub fn earlier_or_constant(&self, rng: &mut Rng) -> i128 {
        match rng.one_in(2) {
            true => self.earlier(rng),
            false => self.constant(rng),
        }
    }

    fn constant(&self, rng: &mut Rng) -> i128 {
        if !self.hints.is_empty() && !rng.one_in(4) {
            return rng.pick(&self.hints);
        }
        // The usual moduli come first, and twice as often.
        let choices = if rng.one_in(3) { 2 } else { LANDMARKS.len() };
        rng.pick(&LANDMARKS[..choices])
    }

    /// A value that makes a simple equation hold, or nearly.
    pub fn echo(&self, rng: &mut Rng, span: Span) -> i128 {
        for _ in 0..4 {
            let a = self.earlier(rng);
            let b = self.earlier_or_constant(rng);
            let value = match rng.below(10) {
                0..=2 => Some(a),
                3 => a.checked_add(rng.pick(&[-1, 1])),
                4 => a.checked_mul(rng.pick(&[-1, 2, 3, a])),
                5 => a.checked_add(b),
                6 | 7 => b.checked_sub(a),
                8 => a.checked_mul(b),
                _ => b.checked_div(a),
            };
            if let Some(value) = value.filter(|&value| span.contains(value)) {
                return value;
            }
        }
        uniform(rng, span)
    }
}

impl NumberFamily {
    /// A member, or one's neighbour, that is in `span` or else at its nearer end.
    pub fn draw(self, rng: &mut Rng, span: Span, memory: &Memory) -> i128 {
        let is_negative = span.hi <= 0 || span.lo < 0 && rng.one_in(3);
        let sign = if is_negative { -1 } else { 1 };
        let end = if is_negative { span.lo } else { span.hi };
        let reach = end.unsigned_abs().min(1 << 100);
        let top = match rng.below(4) {
            0 => reach,
            1 => magnitude(rng, reach),
            _ => uniform(rng, span).unsigned_abs().min(reach),
        }
        .max(2);
        let member = match self {
            Self::Squares => figurate(rng, top),
            Self::Powers => power(rng, top),
            Self::Primes => of_primes(rng, top.min(u64::MAX.into()) as u64).into(),
            Self::Sequences => of_sequence(rng, top),
            Self::Constants => return constant(rng, span, memory),
        };
        let offset = match self {
            Self::Primes | Self::Sequences if !rng.one_in(4) => 0,
            _ => rng.pick(&[-1, -1, 0, 0, 1]),
        };
        span.nearest(sign * (member as i128 + offset))
    }
}

fn figurate(rng: &mut Rng, top: u128) -> u128 {
    let side = (2 * top).isqrt();
    match rng.below(5) {
        0 => ((top as f64).cbrt() as u128).pow(3),
        1 => side * (side - 1) / 2,
        _ => top.isqrt().pow(2),
    }
}

fn power(rng: &mut Rng, top: u128) -> u128 {
    let base = match rng.below(3) {
        0 => rng.pick(&[2, 10]),
        1 => rng.pick(&[3, 5, 6, 7]),
        _ => 2 + magnitude(rng, top.isqrt()),
    };
    match rng.one_in(2) {
        true => base.pow(top.ilog(base)),
        false => base.pow(rng.below(u64::from(top.ilog(base)) + 1) as u32),
    }
}

fn of_primes(rng: &mut Rng, top: u64) -> u64 {
    if rng.one_in(2) {
        return prime_up_to(top);
    }
    let factor = prime_up_to(top.isqrt());
    match rng.one_in(3) {
        true => factor * prime_up_to(factor - 1),
        false => factor * factor,
    }
}

fn of_sequence(rng: &mut Rng, top: u128) -> u128 {
    let kind = rng.below(4);
    let mut previous = 1;
    let mut value = 1;
    for step in 2.. {
        let next = match kind {
            0 => value + previous,
            1 => value * step,
            // Each new prime comes with more of the small ones.
            _ if step % 2 == 0 => value * u128::from(SMALL_PRIMES[(step as usize / 2 - 1) % 12]),
            _ => value * rng.pick(&[1, 1, 2, 2, 3]),
        };
        if next > top {
            break;
        }
        previous = value;
        value = next;
    }
    value
}

/// A constant, a multiple or the root of one, or a neighbour of those.
fn constant(rng: &mut Rng, span: Span, memory: &Memory) -> i128 {
    for _ in 0..8 {
        let constant = memory.constant(rng);
        let value = match rng.below(8) {
            0 => constant.saturating_neg(),
            1 | 2 if constant > 1 => uniform(rng, span) / constant * constant,
            3 if constant > 0 => constant.isqrt(),
            _ => constant,
        };
        let value = value.saturating_add(rng.pick(&[-1, 0, 0, 0, 1]));
        if span.contains(value) {
            return value;
        }
    }
    uniform(rng, span)
}
