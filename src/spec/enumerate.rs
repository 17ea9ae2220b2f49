//! Lists every valid input once. Each input is a new walk, whose choices an `Odometer` reads out.

use std::collections::HashMap;

use super::count::{MOST_WORK, RESTART_WORK};
use super::model::{Spec, ValueKind};
use super::odometer::Odometer;
use super::span::Span;
use super::walk::{Flow, Request, SourceKind, ValueSource, Walk, WalkStop};
use super::word::{Speller, each_letter};
use super::writer::{Punctuation, Writer};
use crate::error::Result;
use crate::files::LARGEST_TEST;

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
            (walk.names.work, walk.most_work) = (work, 10 * MOST_WORK);
            let found = match walk.run() {
                Ok(()) => true,
                Err(WalkStop::Stuck(_)) => false,
                Err(WalkStop::Failed(error)) => return Err(error),
            };
            let Enumerator {
                mut odometer,
                writer,
            } = walk.source;
            work = walk.names.work + writer.length() + RESTART_WORK;
            *state = odometer.turn().then_some(odometer);
            if found {
                return Ok(Some(writer.into_held()));
            }
        }
        Ok(None)
    }
}

struct Enumerator {
    odometer: Odometer,
    writer: Writer<'static>,
}

/// A choice among `0..=last`. One with no alternative takes no wheel, and so no memory.
fn choose_rank(odometer: &mut Odometer, last: u128) -> u128 {
    match last {
        0 => 0,
        _ => odometer.choose(Span::new(0, last.try_into().unwrap_or(i128::MAX))) as u128,
    }
}

fn nth_simplest(request: &Request, rank: u128) -> i128 {
    request
        .domain
        .at_rank(request.domain.ranks().nth_simplest(rank))
}

impl ValueSource for Enumerator {
    const KIND: SourceKind = SourceKind::Chooser;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        let rank = choose_rank(&mut self.odometer, request.domain.ranks().width());
        Ok(nth_simplest(request, rank))
    }

    fn another(&mut self, request: &Request, _: i128) -> Option<i128> {
        if request.span().is_point() {
            return None;
        }
        Some(nth_simplest(request, self.odometer.skip()? as u128))
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        let Self { odometer, writer } = &mut walk.source;
        writer.expect(speller.length)?;
        let letter = |allowed: u128, _| {
            let rank = choose_rank(odometer, (allowed.count_ones() - 1).into());
            each_letter(allowed).nth(rank as usize)
        };
        speller.spell(letter)?;
        Ok(writer.spelt(speller.var, &speller.letters)?)
    }

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        let ValueKind::Word(alphabet) = &request.var.kind else {
            return Ok(self.writer.value(request.var, value)?);
        };
        let letter = |_| choose_rank(&mut self.odometer, alphabet.len() as u128 - 1) as i128;
        Ok(self.writer.word(alphabet, value, letter)?)
    }

    fn list(&mut self, request: &Request, count: u64) -> Flow {
        self.writer.expect(count.saturating_mul(2))?;
        let (mut rest, distinct) = (request.span(), request.var.is_distinct_list());
        // The ranks that a shuffle has moved: those before `index` are the ones taken.
        let mut moved = HashMap::new();
        for index in 0..u128::from(count) {
            let value = if let Some(order) = request.var.order {
                let kept_for_later = u128::from(distinct) * (u128::from(count) - index - 1);
                let value = rest.at(choose_rank(
                    &mut self.odometer,
                    rest.width() - kept_for_later,
                ));
                rest.lo = value.saturating_add(distinct.into());
                order.pick(value, request.span().at(request.span().hi.abs_diff(value)))
            } else if distinct {
                let pick = index + choose_rank(&mut self.odometer, rest.width() - index);
                let first_free = moved.get(&index).copied().unwrap_or(index);
                rest.nth_simplest(moved.insert(pick, first_free).unwrap_or(pick))
            } else {
                self.propose(request)?
            };
            self.writer.value(request.var, value)?;
        }
        Ok(())
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }
}
