//! Finds where an output first departs from the answer, under each rule.

use std::io;

use super::cursor::{Cursor, TOKEN_PIECE, common_prefix, is_space};
use super::number::Tolerance;
use super::rules::{Comparison, TokenRules};
use crate::files::Content;

#[derive(Clone, Copy, PartialEq)]
pub struct Offsets {
    pub answer: u64,
    pub output: u64,
}

#[derive(Clone, Copy)]
pub struct Difference {
    /// The first bytes that differ.
    pub at: Offsets,
    /// Where a diff lines up best: `at`, or the end of the last shared token if one side has
    /// no more.
    pub anchor: Offsets,
}

impl Difference {
    fn at(at: Offsets) -> Option<Self> {
        Some(Self { at, anchor: at })
    }
}

/// An answer and an output, read in step.
pub struct Pair<'a> {
    answer: Cursor<'a>,
    output: Cursor<'a>,
    rules: TokenRules,
    keeps_lines: bool,
    /// The last that was read from each.
    tokens: [Vec<u8>; 2],
}

impl<'a> Pair<'a> {
    pub fn new(answer: &'a Content, output: &'a Content, rule: Comparison) -> Self {
        Self {
            answer: Cursor::new(answer),
            output: Cursor::new(output),
            rules: rule.token_rules(),
            keeps_lines: matches!(rule, Comparison::TokensByLine(_)),
            tokens: Default::default(),
        }
    }

    pub fn by_bytes(mut self) -> io::Result<Option<Difference>> {
        let is_equal = self.skip_equal_bytes()?;
        Ok(Difference::at(self.offsets()).filter(|_| !is_equal))
    }

    pub fn by_lines(mut self) -> io::Result<Option<Difference>> {
        while !self.skip_equal_bytes()? {
            if self.rules.ignore_case && self.skip_other_case()? {
                continue;
            }
            let at = self.offsets();
            match self.skip_while(is_blank)? {
                (Some(b'\n'), Some(b'\n')) => {}
                (None, _) | (_, None) if self.skip_while(is_space)? == (None, None) => break,
                _ => return Ok(Difference::at(at)),
            }
        }
        Ok(None)
    }

    pub fn by_tokens(mut self, tolerance: &mut Tolerance) -> io::Result<Option<Difference>> {
        loop {
            self.skip_equal_tokens()?;
            let anchor = self.offsets();
            if self.rules.space_matters && !self.skip_equal_spaces()? {
                return Ok(Difference::at(self.offsets()));
            }
            let out_of_step = self.keeps_lines && !self.skip_equal_line_breaks()?;
            let line_break = out_of_step.then(|| self.offsets());
            match (self.skip_while(is_space)?, line_break) {
                ((None, None), _) => return Ok(None),
                ((None, _) | (_, None), _) => {
                    let at = self.offsets();
                    return Ok(Some(Difference { at, anchor }));
                }
                (_, Some(at)) => return Ok(Difference::at(at)),
                _ => {}
            }
            if let Some(at) = self.compare_token(tolerance)? {
                return Ok(Difference::at(at));
            }
        }
    }

    /// Reads a token from each side. If they do not match, returns where they part.
    fn compare_token(&mut self, tolerance: &mut Tolerance) -> io::Result<Option<Offsets>> {
        let mut is_first_piece = true;
        loop {
            let mut at = self.offsets();
            let [expected, got] = &mut self.tokens;
            self.answer.read_token(expected)?;
            self.output.read_token(got)?;
            if self.rules.ignore_case {
                expected.make_ascii_lowercase();
                got.make_ascii_lowercase();
            }
            let is_last_piece = expected.len().max(got.len()) < TOKEN_PIECE;
            let is_whole = is_first_piece && is_last_piece;
            if expected != got && !(is_whole && tolerance.allows(expected, got)) {
                let common = common_prefix(expected, got) as u64;
                at.answer += common;
                at.output += common;
                return Ok(Some(at));
            } else if is_last_piece {
                return Ok(None);
            }
            is_first_piece = false;
        }
    }

    fn offsets(&self) -> Offsets {
        let answer = self.answer.offset();
        let output = self.output.offset();
        Offsets { answer, output }
    }

    fn advance(&mut self, count: usize) {
        self.answer.advance(count);
        self.output.advance(count);
    }

    fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<(Option<u8>, Option<u8>)> {
        let expected = self.answer.skip_while(&skipped)?;
        Ok((expected, self.output.skip_while(&skipped)?))
    }

    /// Returns whether both have ended.
    fn skip_equal_bytes(&mut self) -> io::Result<bool> {
        loop {
            let expected = self.answer.ahead()?;
            let got = self.output.ahead()?;
            match common_prefix(expected, got) {
                0 => return Ok(expected.is_empty() && got.is_empty()),
                count => self.advance(count),
            }
        }
    }

    /// Returns whether there were bytes that differ at most in case.
    fn skip_other_case(&mut self) -> io::Result<bool> {
        let bytes = self.answer.ahead()?.iter().zip(self.output.ahead()?);
        let count = bytes.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
        self.advance(count);
        Ok(count > 0)
    }

    /// A short cut through identical text, from the end of one token to the end of another.
    fn skip_equal_tokens(&mut self) -> io::Result<()> {
        let expected = self.answer.ahead()?;
        let got = self.output.ahead()?;
        let common = &expected[..common_prefix(expected, got)];
        let ends_token = |pair: &[u8]| !is_space(pair[0]) && is_space(pair[1]);
        if let Some(last) = common.windows(2).rposition(ends_token) {
            self.advance(last + 1);
        }
        Ok(())
    }

    /// Returns whether that leaves no white space on either side.
    fn skip_equal_spaces(&mut self) -> io::Result<bool> {
        let space = |ahead: &[u8]| ahead.first().copied().filter(|&byte| is_space(byte));
        loop {
            match (space(self.answer.ahead()?), space(self.output.ahead()?)) {
                (None, None) => return Ok(true),
                (expected, got) if expected == got => self.advance(1),
                _ => return Ok(false),
            }
        }
    }

    /// Skips white space for as long as the lines keep in step. Returns whether they did so to its end.
    fn skip_equal_line_breaks(&mut self) -> io::Result<bool> {
        loop {
            match self.skip_while(is_blank)? {
                (Some(b'\n'), Some(b'\n')) => self.advance(1),
                (expected, got) => return Ok(expected != Some(b'\n') && got != Some(b'\n')),
            }
        }
    }
}

fn is_blank(byte: u8) -> bool {
    byte != b'\n' && is_space(byte)
}
