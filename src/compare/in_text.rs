//! Finds the numbers in free text, and compares those of an output with those of the answer.
//!
//! Punctuation is the hard part. A `-` is a sign unless it follows a digit, as in `3-4`. A `.`
//! needs a digit after it, and no word before it. A `,` parts two numbers, unless reading it as
//! the mark between thousands is what makes the two sides agree.

use std::io;

use super::cursor::{Cursor, TOKEN_PIECE};
use super::number::Tolerance;
use crate::files::Content;

/// What word processors make of a minus.
const TYPESET_MINUS: &[u8] = "\u{2212}".as_bytes();
/// Enough to see a sign, a point and a digit.
const LOOKAHEAD: usize = 5;

pub struct WrongNumber {
    /// Which number it is, from 1.
    pub count: usize,
    pub expected: Number,
    pub got: Number,
}

#[derive(Default)]
pub struct Number {
    /// Empty once the numbers have run out. One that fills a `TOKEN_PIECE` comes in pieces.
    pub text: Vec<u8>,
    pub offset: u64,
    is_piece: bool,
}

pub fn has_number(content: &Content) -> io::Result<bool> {
    let digit = Cursor::new(content).skip_while(|byte| !byte.is_ascii_digit())?;
    Ok(digit.is_some())
}

pub fn first_wrong(
    tolerance: &mut Tolerance,
    answer: &Content,
    output: &Content,
) -> io::Result<Option<WrongNumber>> {
    let mut expected = Numbers::new(answer);
    let mut got = Numbers::new(output);
    let mut agree = |expected: &Number, got: &Number| {
        let is_whole = !(expected.is_piece || got.is_piece);
        expected.text == got.text || is_whole && tolerance.has_same_value(&expected.text, &got.text)
    };
    for count in 1.. {
        let is_right = match (expected.advance()?, got.advance()?) {
            (false, false) => break,
            (true, true) if agree(&expected.last, &got.last) => true,
            (true, true) if expected.join_thousands()? | got.join_thousands()? => {
                agree(&expected.last, &got.last)
            }
            _ => false,
        };
        if !is_right {
            return Ok(Some(WrongNumber {
                count,
                expected: expected.last,
                got: got.last,
            }));
        }
    }
    Ok(None)
}

/// The numbers of a text, one at a time.
struct Numbers<'a> {
    cursor: Cursor<'a>,
    last: Number,
}

impl<'a> Numbers<'a> {
    fn new(content: &'a Content) -> Self {
        let cursor = Cursor::new(content);
        let last = Number::default();
        Self { cursor, last }
    }

    /// Returns whether there is another number.
    fn advance(&mut self) -> io::Result<bool> {
        let goes_on = self.last.text.len() >= TOKEN_PIECE;
        let previous = self.last.text.last().copied().unwrap_or(b' ');
        self.last.text.clear();
        if !goes_on && !self.find_start(previous)? {
            return Ok(false);
        }
        self.read_unsigned()?;
        self.last.is_piece = goes_on || self.last.text.len() >= TOKEN_PIECE;
        Ok(true)
    }

    /// Moves to the first digit or point of the next number, and takes its sign.
    fn find_start(&mut self, mut previous: u8) -> io::Result<bool> {
        loop {
            self.last.offset = self.cursor.offset();
            let ahead = self.cursor.peek(LOOKAHEAD)?;
            let sign = match ahead {
                [] => return Ok(false),
                _ if previous.is_ascii_digit() => 0,
                [b'-', ..] => 1,
                _ if ahead.starts_with(TYPESET_MINUS) => TYPESET_MINUS.len(),
                _ => 0,
            };
            let ends_a_word = previous.is_ascii_alphanumeric() || matches!(previous, b'.' | 0x80..);
            let starts = match ahead[sign..] {
                [b'.', b'0'..=b'9', ..] => sign > 0 || !ends_a_word,
                _ => matches!(ahead[sign..], [b'0'..=b'9', ..]),
            };
            if starts {
                self.last.text.extend((sign > 0).then_some(b'-'));
                self.cursor.advance(sign);
                return Ok(true);
            }
            previous = ahead[0];
            self.cursor.advance(1);
        }
    }

    fn read_unsigned(&mut self) -> io::Result<()> {
        self.read_digits(0)?;
        if let [b'.', b'0'..=b'9', ..] = self.cursor.peek(LOOKAHEAD)? {
            self.read_digits(1)?;
        }
        match self.cursor.peek(LOOKAHEAD)? {
            [b'e' | b'E', b'0'..=b'9', ..] => self.read_digits(1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => self.read_digits(2),
            _ => Ok(()),
        }
    }

    /// Takes the `marks` bytes that have been seen ahead, and the digits after them.
    fn read_digits(&mut self, marks: usize) -> io::Result<()> {
        self.last.text.extend(&self.cursor.ahead()?[..marks]);
        self.cursor.advance(marks);
        (self.cursor).read_while(|byte| byte.is_ascii_digit(), &mut self.last.text)
    }

    /// Reads on through `1,234,567.8`. Returns whether the number has grown.
    fn join_thousands(&mut self) -> io::Result<bool> {
        let text = &self.last.text;
        let before = text.len();
        let lead = text.strip_prefix(b"-").unwrap_or(text);
        if lead.len() > 3 || lead.starts_with(b"0") || !lead.iter().all(u8::is_ascii_digit) {
            return Ok(false);
        }
        while let [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', rest @ ..] =
            self.cursor.peek(LOOKAHEAD)?
            && !rest.first().is_some_and(u8::is_ascii_digit)
            && self.last.text.len() < TOKEN_PIECE
        {
            self.cursor.advance(1);
            self.read_digits(0)?;
        }
        if self.last.text.len() > before {
            self.read_unsigned()?;
        }
        Ok(self.last.text.len() > before)
    }
}
