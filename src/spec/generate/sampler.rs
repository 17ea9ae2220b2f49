//! Draws values in the patterns that programs get wrong. A sampler picks one style and keeps to
//! it, because a fault mostly needs many values of one kind, and a mixture would give it few.

use super::chance::{magnitude, scale, uniform, up_to};
use super::style::{SampleStyle, Sampled, WIDE};
use super::telling::{Memory, NumberFamily};
use crate::rng::Rng;
use crate::spec::domain::Domain;
use crate::spec::measure::Position;
use crate::spec::span::Span;

/// One name keeps its sampler over the blocks of a repeat, so that patterns run down a column too.
#[derive(Clone)]
pub struct Sampler {
    style: SampleStyle,
    salt: u64,
    /// The latest value of a run, or what is left of a sum.
    last: Option<i128>,
    /// Telling values are slow to find, so a long array draws from the first ones.
    found: Vec<i128>,
}

impl Sampler {
    pub fn new(rng: &mut Rng, span: Span, purpose: Sampled, count: u64, memory: &Memory) -> Self {
        let pointed = SampleStyle::pointed(rng, span, purpose, count, memory);
        Self {
            style: pointed.unwrap_or_else(|| SampleStyle::common(rng, span)),
            salt: rng.bits(),
            last: None,
            found: Vec::new(),
        }
    }

    /// Among the few members of a set, values are drawn by rank, so that each is as likely.
    #[inline]
    pub fn draw_from(
        &mut self,
        rng: &mut Rng,
        domain: &Domain,
        position: Position,
        memory: &Memory,
    ) -> i128 {
        match domain.ranks() {
            ranks if ranks.width() < WIDE => {
                domain.at_rank(self.draw(rng, ranks, position, memory))
            }
            _ => domain.nearest(self.draw(rng, domain.span, position, memory)),
        }
    }

    pub fn draw(&mut self, rng: &mut Rng, span: Span, position: Position, memory: &Memory) -> i128 {
        let (width, centre) = (span.width(), span.nearest(0));
        match self.style {
            SampleStyle::Uniform => uniform(rng, span),
            SampleStyle::Magnitudes if centre == span.hi || centre > span.lo && rng.one_in(2) => {
                centre.saturating_sub_unsigned(magnitude(rng, centre.abs_diff(span.lo)))
            }
            SampleStyle::Magnitudes => {
                centre.saturating_add_unsigned(magnitude(rng, centre.abs_diff(span.hi)))
            }
            SampleStyle::Small(reach) => {
                let lo = span.nearest(centre.saturating_sub_unsigned(reach));
                uniform(
                    rng,
                    Span::new(lo, span.nearest(centre.saturating_add_unsigned(reach))),
                )
            }
            SampleStyle::Edges => {
                let edge = rng.pick(&[span.lo, span.hi, centre]);
                span.nearest(edge.saturating_add(rng.pick(&[0, 0, 0, 0, 1, -1])))
            }
            SampleStyle::Powers => {
                let base: i128 = if rng.one_in(4) { 10 } else { 2 };
                let exponent = rng.below(u64::from(span.hi.max(1).ilog(base)) + 1);
                span.nearest(base.pow(exponent as u32) + rng.pick(&[-1, -1, 0, 1]))
            }
            SampleStyle::Highest(reach) => span.at(width - up_to(rng, reach.min(width))),
            SampleStyle::Lowest(reach) => span.at(up_to(rng, reach.min(width))),
            SampleStyle::Few(kinds) => {
                let bits = self.salt.rotate_left(16 * rng.below(kinds) as u32);
                span.at(scale(bits, width))
            }
            SampleStyle::Runs(odds) => {
                let kept = self
                    .last
                    .filter(|&last| span.contains(last) && !rng.one_in(odds));
                *self.last.insert(kept.unwrap_or_else(|| uniform(rng, span)))
            }
            SampleStyle::Trend(trend) => trend.draw(rng, span, position, self.salt),
            SampleStyle::Repetitive {
                weave,
                kinds,
                flawed,
            } => {
                if position.index == 0 && rng.one_in(2) {
                    self.salt = rng.bits();
                }
                let flaws = [
                    position.count - 1,
                    position.count / 2,
                    0,
                    self.salt % position.count,
                ];
                match flawed && position.index == flaws[(self.salt >> 62) as usize] {
                    true => uniform(rng, span),
                    false => span.at(weave.offset(position, width.min(kinds), self.salt)),
                }
            }
            SampleStyle::Telling(family) => {
                let enough = match family {
                    NumberFamily::Primes => 2 * position.count.ilog2(),
                    _ => 512,
                };
                if self.found.len() > enough as usize {
                    return span.nearest(rng.pick(&self.found));
                }
                let value = family.draw(rng, span, memory);
                self.found.push(value);
                value
            }
            SampleStyle::Echo => memory.echo(rng, span),
            SampleStyle::Sums { target, parts } => {
                let to_come = parts - position.index % parts;
                let left = self.last.filter(|_| to_come < parts).unwrap_or(target);
                let twice_even = Span::point((left / i128::from(to_come)).saturating_mul(2));
                let value = span.nearest(match to_come {
                    1 => left,
                    _ => uniform(rng, twice_even.hull(Span::point(0))),
                });
                self.last = Some(left.saturating_sub(value));
                value
            }
        }
    }
}
