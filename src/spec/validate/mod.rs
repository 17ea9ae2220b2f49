//! Reads an input against its spec.

mod reader;
mod repeats;
mod scanner;
mod source;
mod words;

use std::io::{BufRead, Write};

use super::expr::Slot;
use super::model::Spec;
use super::record::Record;
use super::span::Span;
use super::walk::{Walk, WalkStop};
use super::writer::Writer;
use crate::error::Result;
pub use reader::Form;
use reader::Reader;

impl Spec {
    /// An error has the line and column in `input`, and no path.
    pub fn validate(&self, input: &mut dyn BufRead) -> Result<Form> {
        Ok(self.read(Reader::new(input))?.form())
    }

    /// Validates, and writes the same tokens with the spec's own white space.
    pub fn respace(&self, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
        let echo = Some(Writer::streaming(out, u64::MAX));
        let reader = self.read(Reader {
            echo,
            ..Reader::new(input)
        })?;
        reader.echo.map_or(Ok(()), Writer::finish)
    }

    /// The values of a valid input.
    pub fn record(&self, mut input: &[u8]) -> Result<Record> {
        let record = Some(Record::new());
        let reader = self.read(Reader {
            record,
            ..Reader::new(&mut input)
        })?;
        Ok(reader.record.unwrap_or_default())
    }

    /// Validates, and shows `visit` each value, item, length of a word and unwritten number of
    /// blocks, with the bounds that it had there.
    pub fn observe(
        &self,
        input: &mut dyn BufRead,
        visit: &mut dyn FnMut(Slot, i128, Span),
    ) -> Result<Form> {
        let reader = Reader {
            visit: Some(visit),
            ..Reader::new(input)
        };
        Ok(self.read(reader)?.form())
    }

    fn read<'a>(&self, reader: Reader<'a>) -> Result<Reader<'a>> {
        let mut walk = Walk::new(self, reader);
        let outcome = walk.run();
        let mut reader = walk.source;
        match outcome {
            Ok(()) => reader.scanner.end_input().map(|()| reader),
            Err(WalkStop::Stuck(fault)) => Err(reader.scanner.error(fault)),
            Err(WalkStop::Failed(error)) => Err(error),
        }
    }
}
