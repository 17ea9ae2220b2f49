//! Writes an input in the spec's own form. It can stream a large one and still take back the
//! latest block, because the end of the text is always held.

use std::io::Write;

use super::model::{ValueKind, Var};
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::interrupt;
use crate::units::show_size;

const CHUNK: usize = 512 << 10;
/// Held back from each chunk, so that a block that is stuck can be taken back.
const TAIL: usize = 64 << 10;

pub struct Writer<'o> {
    held: Vec<u8>,
    sent: u64,
    /// Without it, everything is held.
    out: Option<&'o mut dyn Write>,
    limit: u64,
    next_check: usize,
    wants_space: bool,
    /// How many values and letters it has been given.
    pub values: u64,
}

/// The text of an input that is no value.
#[derive(Clone, Copy)]
pub enum Punctuation<'s> {
    /// Stands between two values in place of a space.
    Mark(u8),
    LineEnd,
    /// The line that follows `until`.
    Terminator(&'s str),
}

/// A place in the text, to which the writer can go back.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    length: u64,
    wants_space: bool,
    values: u64,
}

impl<'o> Writer<'o> {
    pub fn holding(limit: u64) -> Self {
        Self {
            held: Vec::with_capacity(128),
            sent: 0,
            out: None,
            limit,
            next_check: limit.min(CHUNK as u64) as usize,
            wants_space: false,
            values: 0,
        }
    }

    pub fn streaming(out: &'o mut dyn Write, limit: u64) -> Self {
        Self {
            out: Some(out),
            ..Self::holding(limit)
        }
    }

    pub fn length(&self) -> u64 {
        self.sent + self.held.len() as u64
    }

    /// Refuses at once what would pass the limit later.
    pub fn expect(&self, more_bytes: u64) -> Result<()> {
        if self.length().saturating_add(more_bytes) > self.limit {
            return Err(Error::usage(format!(
                "the input would be larger than {}; lower the sizes in the spec, or use --range",
                show_size(LARGEST_TEST)
            )));
        }
        Ok(())
    }

    pub fn begin_token(&mut self) {
        if std::mem::replace(&mut self.wants_space, true) {
            self.held.push(b' ');
        }
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.held.extend_from_slice(bytes);
        if self.held.len() > self.next_check {
            self.spill()?;
        }
        Ok(())
    }

    pub fn value(&mut self, var: &Var, value: i128) -> Result<()> {
        self.values += 1;
        self.begin_token();
        match &var.kind {
            ValueKind::Choice(words) => self.push(words[value as usize].as_bytes()),
            ValueKind::Decimal(digits) => self.push(show_decimal(value, *digits).as_bytes()),
            _ => self.integer(value),
        }
    }

    /// `letter` gives each letter as its index in `alphabet`.
    pub fn word(
        &mut self,
        alphabet: &[u8],
        length: i128,
        mut letter: impl FnMut(u64) -> i128,
    ) -> Result<()> {
        let length = length.try_into().unwrap_or(u64::MAX);
        self.expect(length)?;
        self.values += length;
        if length > 0 {
            self.begin_token();
        }
        (0..length).try_for_each(|index| self.push(&[alphabet[letter(index) as usize]]))
    }

    #[inline]
    pub fn punctuate(&mut self, punctuation: Punctuation) -> Result<()> {
        self.wants_space = false;
        match punctuation {
            Punctuation::Mark(mark) => self.push(&[mark]),
            Punctuation::LineEnd => self.push(b"\n"),
            Punctuation::Terminator(line) => self.push(format!("{line}\n").as_bytes()),
        }
    }

    /// `letters` are indices in the alphabet of `var`.
    pub fn spelt(&mut self, var: &Var, letters: &[u8]) -> Result<()> {
        let letter = |index| letters[index as usize].into();
        self.word(var.alphabet(), letters.len() as i128, letter)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            length: self.length(),
            wants_space: self.wants_space,
            values: self.values,
        }
    }

    /// False if text after the checkpoint has already gone out.
    pub fn take_back(&mut self, checkpoint: Checkpoint) -> bool {
        let Some(kept) = checkpoint.length.checked_sub(self.sent) else {
            return false;
        };
        self.held.truncate(kept as usize);
        (self.wants_space, self.values) = (checkpoint.wants_space, checkpoint.values);
        true
    }

    pub fn into_held(self) -> Vec<u8> {
        self.held
    }

    pub fn finish(self) -> Result<()> {
        self.expect(0)?;
        Ok(self.out.map_or(Ok(()), |out| out.write_all(&self.held))?)
    }

    /// Several times as fast as `write!`, and 64 bits are faster again than 128.
    fn integer(&mut self, value: i128) -> Result<()> {
        let mut buffer = itoa::Buffer::new();
        let text = match i64::try_from(value) {
            Ok(value) => buffer.format(value),
            Err(_) => buffer.format(value),
        };
        self.push(text.as_bytes())
    }

    #[cold]
    fn spill(&mut self) -> Result<()> {
        interrupt::check()?;
        self.expect(0)?;
        if let Some(out) = &mut self.out {
            let ready = self.held.len().saturating_sub(TAIL);
            out.write_all(&self.held[..ready])?;
            self.held.drain(..ready);
            self.sent += ready as u64;
        }
        self.next_check = self.held.len() + CHUNK;
        Ok(())
    }
}

pub fn show_decimal(units: i128, digits: u32) -> String {
    let (sign, unit) = (if units < 0 { "-" } else { "" }, 10u128.pow(digits));
    let (whole, part) = (units.unsigned_abs() / unit, units.unsigned_abs() % unit);
    format!("{sign}{whole}.{part:0width$}", width = digits as usize)
}
