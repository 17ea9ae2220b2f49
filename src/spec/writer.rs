//! Writes an input in the spec's own form. It can stream a large one and still take back the
//! latest block, because the end of the text is always held.

use std::io::Write;

use super::model::{ValueKind, Var};
use super::spelling::show_decimal;
use crate::error::{Error, Result};
use crate::files::LARGEST_TEST;
use crate::interrupt;
use crate::units::show_size;

/// The limit and Ctrl-C are looked at once in this many bytes.
const CHUNK: usize = 512 << 10;
/// Held back from each chunk, so that a block that is stuck can be taken back.
const TAIL: usize = 64 << 10;

#[derive(Default)]
pub struct Writer<'o> {
    /// The end of the text, which is for the caller to send.
    pub held: Vec<u8>,
    /// The bytes before those held. With no `out`, they are lost.
    pub sent: u64,
    out: Option<&'o mut dyn Write>,
    /// With more than this, all but the tail is sent.
    most_held: usize,
    /// The length of what can no longer be taken back, held or not.
    settled: u64,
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
    pub fn new(out: Option<&'o mut dyn Write>, most_held: usize, limit: u64) -> Self {
        Self {
            held: Vec::with_capacity(128),
            out,
            most_held,
            limit,
            next_check: limit.min(CHUNK as u64) as usize,
            ..Self::default()
        }
    }

    /// It keeps the whole text in `held`.
    pub fn holding(limit: u64) -> Self {
        Self::new(None, usize::MAX, limit)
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
            // Several times as fast as `write!`, and 64 bits are faster again than 128.
            _ => match i64::try_from(value) {
                Ok(value) => self.push(itoa::Buffer::new().format(value).as_bytes()),
                Err(_) => self.push(itoa::Buffer::new().format(value).as_bytes()),
            },
        }
    }

    /// `next` gives each letter as its index in the alphabet of `var`.
    pub fn word(&mut self, var: &Var, size: i128, mut next: impl FnMut(u64) -> i128) -> Result<()> {
        let alphabet = var.alphabet();
        let size = size.try_into().unwrap_or(u64::MAX);
        self.expect(size)?;
        self.values += size;
        if size > 0 {
            self.begin_token();
        }
        (0..size).try_for_each(|index| self.push(&[alphabet[next(index) as usize]]))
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
        self.word(var, letters.len() as i128, letter)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            length: self.length(),
            wants_space: self.wants_space,
            values: self.values,
        }
    }

    /// False if it is too far back.
    pub fn take_back(&mut self, checkpoint: Checkpoint) -> bool {
        if checkpoint.length < self.settled {
            return false;
        }
        self.held.truncate((checkpoint.length - self.sent) as usize);
        self.wants_space = checkpoint.wants_space;
        self.values = checkpoint.values;
        true
    }

    #[cold]
    fn spill(&mut self) -> Result<()> {
        interrupt::check()?;
        self.expect(0)?;
        let ready = self.held.len().saturating_sub(TAIL);
        self.settled = self.sent + ready as u64;
        if self.held.len() > self.most_held {
            if let Some(out) = &mut self.out {
                out.write_all(&self.held[..ready])?;
            }
            self.held.drain(..ready);
            self.sent = self.settled;
        }
        self.next_check = self.held.len() + CHUNK;
        Ok(())
    }
}
