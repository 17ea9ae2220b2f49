//! The source that takes its values from an input.

use super::reader::Reader;
use super::repeats;
use crate::spec::measure::Position;
use crate::spec::record::Entry;
use crate::spec::walk::{
    Blocks, Flow, Items, ItemsSoFar, Request, SourceKind, ValueSource, Walk, WalkStop,
};
use crate::spec::word::Speller;
use crate::spec::writer::Punctuation;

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

    fn list(&mut self, request: &Request, count: u64) -> Flow {
        let (mut so_far, mut values) = (ItemsSoFar::default(), Vec::new());
        for index in 0..count {
            let value = self.value(request, Some(Position { index, count }))?;
            if let Some(fault) = so_far.add(request.var, value) {
                return Err(WalkStop::Stuck(fault.to_owned()));
            }
            if self.record.is_some() {
                values.push(value);
            }
        }
        self.note(|| Entry::Many(request.slot, values));
        Ok(())
    }

    fn prepare_items(walk: &mut Walk<Self>, items: &Items) -> Flow {
        walk.source
            .note(|| Entry::Many(items.request.slot, Vec::new()));
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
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
