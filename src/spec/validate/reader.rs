//! The source that takes its values from an input, and passes them on to whoever asked for them.

use std::io::Read;
use std::mem::take;

use super::scanner::Scanner;
use crate::error::Result;
use crate::spec::model::{LeastLine, OpenEnd, Position, Slot, Span};
use crate::spec::record::{Entry, Record};
use crate::spec::spelling::{describe, parse_value, quoted};
use crate::spec::walk::{
    Blocks, Flow, Items, ItemsSoFar, Request, SourceKind, Speller, ValueSource, Walk, stuck,
};
use crate::spec::writer::{Punctuation, Writer};

pub type Visit<'a> = &'a mut dyn FnMut(Slot, i128, Span);

pub struct Reader<'a> {
    pub scanner: Scanner<'a>,
    pub echo: Option<Writer<'a>>,
    pub record: Option<Record>,
    pub visit: Option<Visit<'a>>,
    /// Of the latest word, as indices in its alphabet, if anything needs them.
    pub letters: Vec<u8>,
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

    #[inline]
    pub fn report(&mut self, slot: Slot, value: i128, span: Span) {
        if let Some(visit) = &mut self.visit {
            visit(slot, value, span);
        }
    }

    pub fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(record) = &mut self.record {
            record.push(entry());
        }
    }

    fn value(&mut self, request: &Request, item: Option<Position>) -> Result<i128> {
        let token = self.scanner.next_token(false)?;
        let value = token.and_then(|token| parse_value(request.var, token));
        let Some(value) = value.filter(|&value| request.domain.contains(value)) else {
            return Err(self.scanner.unexpected(&expected(request, item)));
        };
        if let Some(echo) = &mut self.echo {
            echo.begin_token();
            echo.push(&self.scanner.token)?;
        }
        self.report(request.slot, value, request.span());
        Ok(value)
    }
}

pub fn expected(request: &Request, item: Option<Position>) -> String {
    let item = item.map(|item| format!("item {} of {} in ", item.index + 1, item.count));
    let what = describe(request.var, &request.domain);
    let name = &request.var.name;
    format!("{what} for {}`{name}`", item.unwrap_or_default())
}

impl ValueSource for Reader<'_> {
    const KIND: SourceKind = SourceKind::Reader;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        if let Some(mark) = request.var.mark {
            self.scanner.separator = mark;
        }
        if request.var.is_word() {
            return Ok(self.word(request)?);
        }
        let value = self.value(request, request.item)?;
        match self.record.as_mut().and_then(|record| record.last_mut()) {
            Some(Entry::Many(_, items)) if request.item.is_some() => items.push(value),
            _ => self.note(|| Entry::One(request.slot, value)),
        }
        Ok(value)
    }

    fn accept(&mut self, _: &Request, _: i128) -> Flow {
        Ok(())
    }

    fn list<'s>(walk: &mut Walk<'s, Self>, items: &mut Items<'s>) -> Flow {
        let reader = &mut walk.source;
        let request = &items.request;
        let mut so_far = ItemsSoFar::default();
        let mut values = Vec::new();
        for position in Position::all(items.count) {
            let value = reader.value(request, Some(position))?;
            so_far.add(request.var, value).map_or(Ok(()), stuck)?;
            if reader.record.is_some() {
                values.push(value);
            }
        }
        reader.note(|| Entry::Many(request.slot, values));
        Ok(())
    }

    fn prepare_items(walk: &mut Walk<Self>, items: &Items) -> Flow {
        walk.source
            .note(|| Entry::Many(items.request.slot, Vec::new()));
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        speller.letters = take(&mut walk.source.letters);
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

    /// Where no count is written, it looks at the line ahead to tell a block from the end.
    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        let mut records = Vec::new();
        let outer = walk.source.record.as_mut().map(take);
        while blocks.done < blocks.count {
            if let Some(open) = &repeat.open
                && look_ahead(&mut walk.source.scanner, open, open.first_line)? != Ahead::Block
            {
                break;
            }
            let start = walk.source.scanner.offset();
            walk.block(blocks)?;
            records.extend(walk.source.record.as_mut().map(take));
            if walk.source.scanner.offset() == start {
                walk.note_idle_block(blocks)?;
            }
        }
        walk.source.record = outer;
        if let Some(open) = &repeat.open {
            end_open_repeat(walk, blocks, open)?;
        }
        walk.source.note(|| Entry::Blocks(repeat.slot, records));
        Ok(())
    }
}

#[derive(PartialEq)]
enum Ahead {
    Block,
    Terminator,
    EndOfInput,
}

/// Passes over blank lines that cannot be a block's `first_line`.
fn look_ahead(scanner: &mut Scanner, open: &OpenEnd, first_line: LeastLine) -> Result<Ahead> {
    while let Some((line, is_whole)) = scanner.line_ahead()? {
        let tokens = || (line.split(|it| matches!(it, b' ' | b'\t'))).filter(|it| !it.is_empty());
        let is_line = |wanted: &String| tokens().eq(wanted.split(' ').map(str::as_bytes));
        if is_whole && open.terminator.as_ref().is_some_and(is_line) {
            return Ok(Ahead::Terminator);
        }
        let holds = match tokens().next() {
            None if line.is_empty() => LeastLine::Empty,
            None if is_whole => LeastLine::Spaces,
            _ => LeastLine::Token,
        };
        if holds >= first_line {
            return Ok(Ahead::Block);
        }
        scanner.skip_line();
    }
    Ok(Ahead::EndOfInput)
}

/// Checks that the blocks end here, and that there were enough.
fn end_open_repeat(walk: &mut Walk<Reader>, blocks: &mut Blocks, open: &OpenEnd) -> Flow {
    let Span { lo, hi } = walk.domain(&walk.names.spec.vars[open.count])?.span;
    let scanner = &mut walk.source.scanner;
    let done = i128::from(blocks.done);
    let end = match &open.terminator {
        Some(line) => format!("the line {}", quoted(line.as_bytes())),
        None => "the end of the input".to_owned(),
    };
    let fault = match look_ahead(scanner, open, LeastLine::Token)? {
        Ahead::Block => format!("expected {end} after at most {hi} blocks, found more"),
        Ahead::EndOfInput if open.terminator.is_some() => {
            format!("expected {end}, found the end of the input")
        }
        _ if done < lo => format!("expected {lo} to {hi} blocks before {end}, found {done}"),
        _ => {
            blocks.count = blocks.done;
            walk.names.values[open.count] = Span::point(done);
            walk.source.note(|| Entry::One(open.count, done));
            walk.source.report(open.count, done, Span::new(lo, hi));
            return Ok(());
        }
    };
    scanner.place = scanner.here();
    stuck(fault)
}
