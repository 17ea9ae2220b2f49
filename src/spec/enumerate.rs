//! Lists every valid input once. Each input is a new walk, whose choices an `Odometer` reads out.

use std::mem::take;

use super::model::{Domain, Span, Spec};
use super::walk::{Flow, Items, Request, SourceKind, Speller, ValueSource, Walk, WalkStop};
use super::word::each_letter;
use super::writer::{Punctuation, Writer};
use crate::error::Result;
use crate::files::LARGEST_TEST;

/// The work that a count may take: about a second.
pub const MOST_WORK: u64 = 30_000_000;
/// What starting a walk again costs, beyond its steps.
pub const RESTART_WORK: u64 = 4;

impl Spec {
    /// Lazily, with small sizes and values near zero first. It ends after an error.
    pub fn enumerate(&self) -> impl Iterator<Item = Result<Vec<u8>>> + Send + '_ {
        let mut odometer = Some(Odometer::default());
        std::iter::from_fn(move || self.next_input(&mut odometer).transpose())
    }

    fn next_input(&self, state: &mut Option<Odometer>) -> Result<Option<Vec<u8>>> {
        let mut work = 0;
        while let Some(odometer) = state.take() {
            self.check_size(LARGEST_TEST)?;
            let writer = Writer::holding(LARGEST_TEST);
            let mut walk = Walk::new(self, Enumerator { odometer, writer });
            walk.names.work = work;
            walk.most_work = 10 * MOST_WORK;
            let outcome = walk.run();
            let mut source = walk.source;
            if let Err(WalkStop::Failed(error)) = outcome {
                return Err(error);
            }
            work = walk.names.work + source.writer.length() + RESTART_WORK;
            *state = source.odometer.turn().then_some(source.odometer);
            if outcome.is_ok() {
                return Ok(Some(source.writer.held));
            }
        }
        Ok(None)
    }
}

/// Steps through every sequence of choices, where each choice decides what the next can be.
#[derive(Default)]
pub struct Odometer {
    /// Each wheel shows its `lo`, and can turn as far as its `hi`.
    pub wheels: Vec<Span>,
    /// How many choices of this sequence have been made.
    pub read: usize,
}

impl Odometer {
    /// The next choice. `span` is not empty, and depends only on the choices before it.
    pub fn choose(&mut self, span: Span) -> i128 {
        if self.read == self.wheels.len() {
            self.wheels.push(span);
        }
        self.read += 1;
        self.wheels[self.read - 1].lo
    }

    /// A choice among `0..=last`. One with no alternative takes no wheel, and so no memory.
    fn choose_rank(&mut self, last: u128) -> u128 {
        match last {
            0 => 0,
            _ => self.choose(Span::new(0, last.try_into().unwrap_or(i128::MAX))) as u128,
        }
    }

    /// Moves the latest choice on by one.
    fn skip(&mut self) -> Option<i128> {
        let wheel = self.wheels[..self.read].last()?;
        self.skip_to((!wheel.is_point()).then(|| wheel.lo + 1)?)
    }

    /// Moves the latest choice on to `value`, which is within its span.
    pub fn skip_to(&mut self, value: i128) -> Option<i128> {
        self.wheels.truncate(self.read);
        self.wheels.last_mut()?.lo = value;
        Some(value)
    }

    /// Starts the next sequence; false if there is none.
    pub fn turn(&mut self) -> bool {
        while self.read > 0 && self.skip().is_none() {
            self.read -= 1;
        }
        take(&mut self.read) > 0
    }
}

struct Enumerator {
    odometer: Odometer,
    writer: Writer<'static>,
}

fn nth_simplest(domain: &Domain, rank: u128) -> i128 {
    domain.at_rank(domain.ranks().nth_simplest(rank))
}

impl ValueSource for Enumerator {
    const KIND: SourceKind = SourceKind::Chooser;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        let rank = self.odometer.choose_rank(request.domain.ranks().width());
        Ok(nth_simplest(&request.domain, rank))
    }

    fn another(&mut self, request: &Request, _: i128) -> Option<i128> {
        let rank = (!request.span().is_point()).then(|| self.odometer.skip())??;
        Some(nth_simplest(&request.domain, rank as u128))
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        let Self { odometer, writer } = &mut walk.source;
        writer.expect(speller.length)?;
        speller.spell(|allowed, _| {
            let rank = odometer.choose_rank((allowed.count_ones() - 1).into());
            each_letter(allowed).nth(rank as usize)
        })?;
        Ok(writer.spelt(speller.var, &speller.letters)?)
    }

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        let letter = |_| self.odometer.choose_rank(request.var.letters().width()) as i128;
        Ok(match request.var.is_word() {
            true => self.writer.word(request.var, value, letter),
            false => self.writer.value(request.var, value),
        }?)
    }

    fn list<'s>(walk: &mut Walk<'s, Self>, items: &mut Items<'s>) -> Flow {
        walk.source.writer.expect(items.count.saturating_mul(2))?;
        walk.each_item(items)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }
}
