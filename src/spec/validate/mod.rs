//! Reads an input against its spec.

mod reader;
mod scanner;
mod words;

use std::io::{BufRead, Write};

use super::model::Spec;
use super::record::Record;
use super::walk::{Walk, WalkStop};
use super::writer::Writer;
use crate::error::Result;
use reader::{Reader, Visit};
pub use scanner::Form;

impl Spec {
    /// An error has the line and column in `input`, and no path.
    pub fn validate(&self, input: &mut dyn BufRead) -> Result<Form> {
        Ok(self.read(Reader::new(input))?.scanner.form())
    }

    /// Validates, and writes the same tokens with the spec's own white space.
    pub fn respace(&self, input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
        let mut reader = Reader::new(input);
        reader.echo = Some(Writer::new(Some(out), 0, u64::MAX));
        let rest = self.read(reader)?.echo.unwrap_or_default().held;
        Ok(out.write_all(&rest)?)
    }

    /// The values of a valid input.
    pub fn record(&self, mut input: &[u8]) -> Result<Record> {
        let mut reader = Reader::new(&mut input);
        reader.record = Some(Record::new());
        Ok(self.read(reader)?.record.unwrap_or_default())
    }

    /// Validates, and shows `visit` each value, item, length of a word and unwritten number of
    /// blocks, with the bounds that it had there.
    pub fn observe(&self, input: &mut dyn BufRead, visit: Visit) -> Result<Form> {
        let mut reader = Reader::new(input);
        reader.visit = Some(visit);
        Ok(self.read(reader)?.scanner.form())
    }

    fn read<'a>(&self, reader: Reader<'a>) -> Result<Reader<'a>> {
        let mut walk = Walk::new(self, reader);
        match (walk.run(), walk.source) {
            (Ok(()), mut reader) => reader.scanner.end_input().map(|()| reader),
            (Err(WalkStop::Stuck(fault)), reader) => Err(reader.scanner.error(fault)),
            (Err(WalkStop::Failed(error)), _) => Err(error),
        }
    }
}
