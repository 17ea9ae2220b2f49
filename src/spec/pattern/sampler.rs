//! Draws the values of a pattern. A sampler keeps to one, because a fault mostly needs many values
//! of one kind, and a mixture would give it few.

use super::chance::{fraction, magnitude, scale, uniform, up_to};
use super::special::{Memory, NumberFamily, WIDE};
use super::values::{CURVES, Pattern};
use crate::rng::Rng;
use crate::spec::model::{Domain, Position, Span};

/// One name keeps its sampler over the blocks of a repeat, so that patterns run down a column too.
#[derive(Clone)]
pub struct Sampler {
    pattern: Pattern,
    state: State,
}

#[derive(Clone, Default)]
struct State {
    salt: u64,
    /// The latest value of a run, or what is left of a sum.
    last: Option<i128>,
    /// Special values are slow to find, so a long array draws from the first ones.
    found: Vec<i128>,
}

impl Sampler {
    pub fn new(pattern: Pattern, rng: &mut Rng) -> Self {
        let state = State {
            salt: rng.bits(),
            ..State::default()
        };
        Self { pattern, state }
    }

    pub fn draw(&mut self, rng: &mut Rng, span: Span, at: Position, memory: &Memory) -> i128 {
        self.state.draw(&self.pattern, rng, span, at, memory)
    }

    /// Among the few members of a set, values are drawn by rank, so that each is as likely.
    #[inline]
    pub fn draw_in(&mut self, rng: &mut Rng, set: &Domain, at: Position, memory: &Memory) -> i128 {
        match set.ranks() {
            ranks if ranks.width() < WIDE => set.at_rank(self.draw(rng, ranks, at, memory)),
            _ => set.nearest(self.draw(rng, set.span, at, memory)),
        }
    }

    pub fn values(&mut self, rng: &mut Rng, span: Span, count: u64, memory: &Memory) -> Vec<i128> {
        let draw = |index| self.draw(rng, span, Position { index, count }, memory);
        (0..count).map(draw).collect()
    }
}

impl State {
    fn draw(
        &mut self,
        pattern: &Pattern,
        rng: &mut Rng,
        span: Span,
        at: Position,
        memory: &Memory,
    ) -> i128 {
        let (width, centre, Position { index, count }) = (span.width(), span.nearest(0), at);
        let mut part = |pattern, span, index, count| {
            self.draw(pattern, rng, span, Position { index, count }, memory)
        };
        match *pattern {
            Pattern::Crowded(crowd, ref inner) => part(inner, crowd.of(span), index, count),
            Pattern::Scrambled(prime, ref inner) => {
                part(inner, span, prime % count * index % count, count)
            }
            Pattern::Halves(ref parts) => match index.checked_sub(count / 2) {
                None => part(&parts[0], span, index, count / 2),
                Some(index) => part(&parts[1], span, index, count.div_ceil(2)),
            },
            Pattern::InTurn(ref parts) => {
                let turn = &parts[index as usize % 2];
                part(turn, span, index / 2, count.div_ceil(2))
            }
            Pattern::Uniform => uniform(rng, span),
            Pattern::Magnitudes if centre == span.hi || centre > span.lo && rng.one_in(2) => {
                centre.saturating_sub_unsigned(magnitude(rng, centre.abs_diff(span.lo)))
            }
            Pattern::Magnitudes => {
                centre.saturating_add_unsigned(magnitude(rng, centre.abs_diff(span.hi)))
            }
            Pattern::Bounds => {
                let bound = rng.pick(&[span.lo, span.hi, centre]);
                span.nearest(bound.saturating_add(rng.pick(&[0, 0, 0, 0, 1, -1])))
            }
            Pattern::Powers => {
                let base: i128 = if rng.one_in(4) { 10 } else { 2 };
                let exponent = rng.below(u64::from(span.hi.max(1).ilog(base)) + 1);
                span.nearest(base.pow(exponent as u32) + rng.pick(&[-1, -1, 0, 1]))
            }
            Pattern::Highest(reach) => span.at(width - up_to(rng, reach.min(width))),
            Pattern::Lowest(reach) => span.at(up_to(rng, reach.min(width))),
            Pattern::Few(kinds) => {
                let bits = self.salt.rotate_left(16 * rng.below(kinds) as u32);
                span.at(scale(bits, width))
            }
            Pattern::Runs(odds) => {
                let goes_on = |&last: &i128| span.contains(last) && !rng.one_in(odds);
                let kept = self.last.filter(goes_on);
                *self.last.insert(kept.unwrap_or_else(|| uniform(rng, span)))
            }
            Pattern::Trend(trend) => trend.draw(rng, span, at, self.salt),
            Pattern::Curve(curve) => span.at(fraction(width, CURVES[curve].1(index, count))),
            Pattern::Repetitive(weave, kinds, flawed) => {
                if index == 0 && rng.one_in(2) {
                    self.salt = rng.bits();
                }
                let flaws = [count - 1, count / 2, 0, self.salt % count];
                match flawed && index == flaws[(self.salt >> 62) as usize] {
                    true => uniform(rng, span),
                    false => span.at(weave.offset(at, width.min(kinds), self.salt)),
                }
            }
            Pattern::Special(family) => {
                let enough = match family {
                    NumberFamily::Primes => 2 * count.ilog2(),
                    _ => 512,
                };
                if self.found.len() > enough as usize {
                    return span.nearest(rng.pick(&self.found));
                }
                let value = family.draw(rng, span, memory);
                self.found.push(value);
                value
            }
            Pattern::Echo => memory.echo(rng, span),
            Pattern::Sums { target, parts } => {
                let to_come = parts - index % parts;
                let left = self.last.filter(|_| to_come < parts).unwrap_or(target);
                let twice_even = Span::point((left / i128::from(to_come)).saturating_mul(2));
                let value = span.nearest(match to_come {
                    1 => left,
                    _ => uniform(rng, twice_even.hull(Span::point(0))),
                });
                self.last = Some(left.saturating_sub(value));
                value
            }
            Pattern::Constant(level) => level.within(span, count),
            Pattern::Steps { step, order, skip } => {
                let offset = step.stride(span, index + u64::from(skip), count);
                span.at(order.pick(offset, width - offset))
            }
            Pattern::OddOneOut { usual, odd, place } => {
                let is_odd = index == (count - 1) * place / 2;
                if is_odd { odd } else { usual }.within(span, count)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::pattern::values::Weave;

    #[test]
    fn every_pattern_stays_in_its_range_at_any_length() {
        let rng = &mut Rng::new(1, 0);
        let memory = Memory::new(&[1_000_000_007].into());
        for _ in 0..2000 {
            let span = rng.pick(&[Span::point(5), Span::new(-3, 40), Span::ALL]);
            let pattern = Pattern::any(rng, span, &memory);
            let count = rng.below(12);
            let values = Sampler::new(pattern.clone(), rng).values(rng, span, count, &memory);
            assert!(values.iter().all(|&it| span.contains(it)), "{pattern:?}");
        }
    }

    #[test]
    fn the_named_words_begin_as_published() {
        // OEIS A010060 and A003849.
        let thue_morse = |index| Weave::ThueMorse.offset(Position { index, count: 12 }, 1, 0);
        assert!(
            (0..12)
                .map(thue_morse)
                .eq([0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1])
        );
        let (_, height) = CURVES.iter().find(|it| it.0.contains("Fibonacci")).unwrap();
        let fibonacci = |index| fraction(1, height(index, 12));
        assert!(
            (0..12)
                .map(fibonacci)
                .eq([0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0])
        );
    }
}
