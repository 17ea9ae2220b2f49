//! The source that takes its values from an input.

use std::collections::HashSet;
use std::io::Read;

use super::scanner::Scanner;
use super::{Form, repeats};
use crate::error::Result;
use crate::spec::expr::Slot;
use crate::spec::measure::Position;
use crate::spec::model::List;
use crate::spec::record::{Entry, Record};
use crate::spec::span::Span;
use crate::spec::spelling::{describe, parse_value, quoted};
use crate::spec::walk::{Ask, Blocks, Flow, Items, Manner, ValueSource, Walk, WalkStop};
use crate::spec::word::Speller;
use crate::spec::writer::{Punctuation, Writer};

pub struct Reader<'a> {
    pub scanner: Scanner<'a>,
    pub echo: Option<Writer<'a>>,
    pub record: Option<Record>,
    pub visit: Option<&'a mut dyn FnMut(Slot, i128, Span)>,
    /// Of the latest word, as indices in its alphabet, if anything needs them.
    pub letters: Vec<u8>,
}

impl ValueSource for Reader<'_> {
    const MANNER: Manner = Manner::Reads;

    fn propose(&mut self, ask: &Ask) -> Flow<i128> {
        if let Some(mark) = ask.var.mark {
            self.scanner.separator = mark;
        }
        if ask.var.is_word() {
            return Ok(self.word(ask)?);
        }
        let value = self.value(ask, ask.item)?;
        match self.record.as_mut().and_then(|record| record.last_mut()) {
            Some(Entry::Many(_, items)) if ask.item.is_some() => items.push(value),
            _ => self.note(|| Entry::One(ask.slot, value)),
        }
        Ok(value)
    }

    fn accept(&mut self, _: &Ask, _: i128) -> Flow {
        Ok(())
    }

    fn list(&mut self, ask: &Ask, list: &List, count: u64) -> Flow {
        let name = &ask.var.name;
        let (mut previous, mut seen, mut values) = (i128::MIN, HashSet::new(), Vec::new());
        for index in 0..count {
            let value = self.value(ask, Some(Position { index, count }))?;
            if list.sorted && value < previous {
                let token = quoted(&self.scanner.token);
                return Err(WalkStop::Stuck(format!(
                    "`{name}` must be sorted, but {token} is less than the item before it"
                )));
            }
            let repeated = |seen: &mut HashSet<i128>| match list.sorted {
                true => index > 0 && value == previous,
                false => !seen.insert(value),
            };
            if list.distinct && repeated(&mut seen) {
                let token = quoted(&self.scanner.token);
                return Err(WalkStop::Stuck(format!(
                    "the items of `{name}` must be distinct, but {token} is there twice"
                )));
            }
            previous = value;
            if self.record.is_some() {
                values.push(value);
            }
        }
        self.note(|| Entry::Many(ask.slot, values));
        Ok(())
    }

    fn prepare_items<'s>(walk: &mut Walk<'s, Self>, items: &Items<'s>) -> Flow {
        walk.source.note(|| Entry::Many(items.ask.slot, Vec::new()));
        Ok(())
    }

    fn spell<'s>(walk: &mut Walk<'s, Self>, _: &Ask<'s>, speller: &mut Speller<'s>) -> Flow {
        speller.letters = std::mem::take(&mut walk.source.letters);
        Ok(())
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        let scanner = &mut self.scanner;
        match punctuation {
            Punctuation::Mark(mark) => scanner.take_mark(mark)?,
            Punctuation::LineEnd => scanner.end_line()?,
            Punctuation::Terminator(line) => {
                scanner.stray_space |= scanner.rest_of_line(false, usize::MAX)? != line.as_bytes();
                scanner.end_line()?;
            }
        }
        if let Some(echo) = &mut self.echo {
            echo.punctuate(punctuation)?;
        }
        Ok(())
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        repeats::read(walk, blocks)
    }
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self {
            scanner: Scanner::new(input),
            echo: None,
            record: None,
            visit: None,
            letters: Vec::new(),
        }
    }

    pub fn form(&self) -> Form {
        match self.scanner.stray_space {
            true => Form::Spaced,
            false => Form::Exact,
        }
    }

    #[inline]
    pub fn show(&mut self, slot: Slot, value: i128, span: Span) {
        if let Some(visit) = &mut self.visit {
            visit(slot, value, span);
        }
    }

    pub fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(record) = &mut self.record {
            record.push(entry());
        }
    }

    fn value(&mut self, ask: &Ask, item: Option<Position>) -> Result<i128> {
        let expected = || {
            let item = item.map(|item| format!("item {} of {} in ", item.index + 1, item.count));
            let (what, name) = (describe(ask.var, &ask.domain), &ask.var.name);
            format!("{what} for {}`{name}`", item.unwrap_or_default())
        };
        if !self.scanner.find_token(false)? {
            return Err(self.scanner.missing(&expected()));
        }
        self.scanner.read_token()?;
        let token = self.scanner.token.as_slice();
        let Some(value) = parse_value(ask.var, token).filter(|&value| ask.domain.contains(value))
        else {
            return Err(self.scanner.unexpected(&expected()));
        };
        if let Some(echo) = &mut self.echo {
            echo.begin_token();
            echo.push(token)?;
        }
        self.show(ask.slot, value, ask.span());
        Ok(value)
    }
}
