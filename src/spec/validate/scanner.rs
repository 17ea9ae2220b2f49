//! Splits an input into tokens and lines, in fixed memory, and notes any stray white space.

use std::io::{self, Read};
use std::mem::take;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::spec::spelling::{LONGEST_TOKEN, quoted};

/// How a valid input is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Exact,
    /// It differs from the spec's own form in white space.
    Spaced,
}

pub struct Scanner<'i> {
    input: &'i mut dyn Read,
    buffer: [u8; 4096],
    at: usize,
    filled: usize,
    /// Offsets in the whole input.
    buffer_start: u64,
    line_start: u64,
    line: u64,
    line_has_token: bool,
    /// The line and column of the latest token.
    pub place: (u64, u64),
    /// Empty if none was found, or if the separator stands in its place.
    pub token: Vec<u8>,
    pub stray_space: bool,
    /// Ends a token as white space does. It is a space, but for a value that a mark follows.
    pub separator: u8,
}

impl<'i> Scanner<'i> {
    pub fn new(input: &'i mut dyn Read) -> Self {
        Self {
            input,
            buffer: [0; _],
            at: 0,
            filled: 0,
            buffer_start: 0,
            line_start: 0,
            line: 1,
            line_has_token: false,
            place: (1, 1),
            token: Vec::new(),
            stray_space: false,
            separator: b' ',
        }
    }

    pub fn form(&self) -> Form {
        if self.stray_space {
            Form::Spaced
        } else {
            Form::Exact
        }
    }

    pub fn offset(&self) -> u64 {
        self.buffer_start + self.at as u64
    }

    /// Moves to the next token of the line, and says if there is one. Blank lines are passed
    /// over before the first token of a line, unless it is `optional`.
    pub fn find_token(&mut self, optional: bool) -> Result<bool> {
        let mut gap = self.skip_spaces()?;
        while !optional && !self.line_has_token && self.peek()? == Some(b'\n') {
            self.skip_line();
            gap = self.skip_spaces()?;
        }
        let found = !matches!(self.peek()?, None | Some(b'\n'));
        self.token.clear();
        self.stray_space |= gap != u64::from(found && self.line_has_token);
        self.line_has_token |= found;
        if found || !optional {
            self.place = self.here();
        }
        Ok(found)
    }

    /// The next stretch of the current token; empty at its end.
    pub fn piece(&mut self) -> Result<&[u8]> {
        self.peek()?;
        let rest = &self.buffer[self.at..self.filled];
        let end = rest.iter().position(|&byte| self.ends_token(byte));
        let length = end.unwrap_or(rest.len());
        self.at += length;
        Ok(&rest[..length])
    }

    /// As `find_token`, and reads it, stopping soon after `LONGEST_TOKEN`.
    pub fn next_token(&mut self, optional: bool) -> Result<Option<&[u8]>> {
        if !self.find_token(optional)? {
            return Ok(None);
        }
        let mut token = take(&mut self.token);
        while token.len() <= LONGEST_TOKEN && self.peek()?.is_some_and(|it| !self.ends_token(it)) {
            token.extend_from_slice(self.piece()?);
        }
        self.token = token;
        Ok(Some(&self.token))
    }

    /// All that is left of the line, spaces too, or its first `most` bytes and some more. Empty
    /// lines are passed over before it, unless it is `optional`.
    pub fn rest_of_line(&mut self, optional: bool, most: usize) -> Result<Vec<u8>> {
        while !optional && !self.line_has_token && self.peek()? == Some(b'\n') {
            self.skip_line();
        }
        let gap = (self.peek()?).filter(|it| matches!(it, b' ' | b'\t') && self.line_has_token);
        self.at += usize::from(gap.is_some());
        self.place = self.here();
        let mut line = Vec::new();
        while line.len() <= most && self.peek()?.is_some_and(|byte| byte != b'\n') {
            let length = self.buffered_line().len();
            line.extend_from_slice(&self.buffer[self.at..self.at + length]);
            self.at += length;
        }
        self.stray_space |= gap.is_some_and(|space| space == b'\t' || line.is_empty());
        self.line_has_token |= !line.is_empty();
        Ok(line)
    }

    /// The line that starts here, or as much of it as the buffer holds, and whether that is all.
    /// `None` at the end of the input.
    pub fn line_ahead(&mut self) -> Result<Option<(&[u8], bool)>> {
        while self.at + self.buffered_line().len() == self.filled {
            let held = self.filled - self.at;
            if held == self.buffer.len() {
                return Ok(Some((&self.buffer, false)));
            }
            self.refill()?;
            if self.filled == held {
                break;
            }
        }
        Ok((self.at < self.filled).then(|| (self.buffered_line(), true)))
    }

    /// Moves past a line that is whole in the buffer, as stray white space.
    pub fn skip_line(&mut self) {
        self.stray_space = true;
        self.at += self.buffered_line().len();
        if self.at < self.filled {
            self.next_line();
        }
    }

    fn buffered_line(&self) -> &[u8] {
        let mut lines = self.buffer[self.at..self.filled].split(|&byte| byte == b'\n');
        lines.next().unwrap_or_default()
    }

    /// Moves past the mark between two values. Spaces around it are stray.
    pub fn take_mark(&mut self, mark: u8) -> Result<()> {
        let shown = || quoted(&[mark]);
        self.separator = b' ';
        self.stray_space |= self.skip_spaces()? > 0;
        if self.peek()? != Some(mark) {
            self.next_token(false)?;
            return Err(self.unexpected(&shown()));
        }
        self.at += 1;
        self.stray_space |= self.skip_spaces()? > 0;
        if matches!(self.peek()?, None | Some(b'\n')) {
            self.next_token(false)?;
            return Err(self.unexpected(&format!("a value after {}", shown())));
        }
        self.line_has_token = false;
        Ok(())
    }

    pub fn end_line(&mut self) -> Result<()> {
        let expected = match self.line_has_token {
            true => "the end of the line",
            false => "an empty line",
        };
        if self.next_token(true)?.is_some() {
            return Err(self.unexpected(expected));
        }
        match self.peek()? {
            Some(_) => self.next_line(),
            None => self.stray_space = true,
        }
        self.line_has_token = false;
        Ok(())
    }

    pub fn end_input(&mut self) -> Result<()> {
        match self.next_token(false)? {
            Some(_) => Err(self.unexpected("the end of the input")),
            None => Ok(()),
        }
    }

    /// For when the latest search for a token found a wrong one, or none.
    pub fn unexpected(&self, expected: &str) -> Error {
        let found = match (&*self.token, self.buffer[self.at..self.filled].first()) {
            ([], None) => "the end of the input".to_owned(),
            ([], Some(b'\n')) => "the end of the line".to_owned(),
            ([], _) => quoted(&[self.separator]),
            (token, _) => quoted(token),
        };
        self.error(format!("expected {expected}, found {found}"))
    }

    pub fn error(&self, message: String) -> Error {
        Error::usage(message).at(self.place.0, self.place.1)
    }

    pub fn here(&self) -> (u64, u64) {
        (self.line, self.offset() - self.line_start + 1)
    }

    fn ends_token(&self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t' | b'\n') || byte == self.separator
    }

    fn next_line(&mut self) {
        self.at += 1;
        self.line += 1;
        self.line_start = self.offset();
    }

    fn skip_spaces(&mut self) -> Result<u64> {
        let mut gap = 0;
        while let Some(space @ (b' ' | b'\t')) = self.peek()? {
            self.stray_space |= space == b'\t';
            self.at += 1;
            gap += 1;
        }
        Ok(gap)
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        if self.at == self.filled {
            self.refill()?;
        }
        Ok((self.at < self.filled).then(|| self.buffer[self.at]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.at..self.filled, 0);
        self.buffer_start += self.at as u64;
        self.filled -= self.at;
        self.at = 0;
        loop {
            interrupt::check()?;
            match self.input.read(&mut self.buffer[self.filled..]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                outcome => break self.filled += outcome?,
            }
        }
        Ok(())
    }
}
