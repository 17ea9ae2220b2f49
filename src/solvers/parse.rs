//! Reads boards from text, with any white space between numbers, rows and letters.

use super::board::Board;
use crate::error::{Error, Result};
use crate::text;

const QUOTED_WIDTH: usize = 20;

pub(super) struct BoardReader<'a> {
    input: &'a str,
    rest: &'a str,
}

impl<'a> BoardReader<'a> {
    pub(super) fn new(input: &'a str) -> Self {
        Self { input, rest: input }
    }

    /// A number from 1 to `largest`.
    pub(super) fn count(&mut self, what: &str, largest: usize) -> Result<usize> {
        self.rest = self.rest.trim_ascii_start();
        let word = self.word();
        let Some(count) = word.parse().ok().filter(|it| (1..=largest).contains(it)) else {
            return Err(self.expected(&format!("{what} from 1 to {largest}"), word));
        };
        self.rest = &self.rest[word.len()..];
        Ok(count)
    }

    /// `size` rows of `w` and the letter of the other colour.
    pub(super) fn board(&mut self, size: usize, other: char) -> Result<Board> {
        let mut board = Board::blank(size);
        let wrong_length = |found| format!("expected a row of length {size}, found {found}");
        for row in 0..size {
            self.rest = self.rest.trim_ascii_start();
            if self.rest.is_empty() {
                return Err(self.expected(&format!("row {} of {size}", row + 1), ""));
            }
            for column in 0..size {
                self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\x0c']);
                match self.rest.chars().next() {
                    Some('w') => board.toggle((row, column)),
                    None | Some('\n') => return Err(self.error(wrong_length(column))),
                    Some(letter) if letter != other => {
                        let letters = format!("\"w\" or \"{other}\"");
                        return Err(self.expected(&letters, &letter.to_string()));
                    }
                    Some(_) => {}
                }
                self.rest = &self.rest[1..];
            }
            let extra = self.word();
            if extra.contains(|it: char| !it.is_ascii_alphabetic()) {
                return Err(self.expected("the end of the row", extra));
            } else if !extra.is_empty() {
                return Err(self.error(wrong_length(size + extra.len())));
            }
        }
        Ok(board)
    }

    pub(super) fn end(&mut self, advice: &str) -> Result<()> {
        self.rest = self.rest.trim_ascii_start();
        if self.rest.is_empty() {
            return Ok(());
        }
        let mut error = self.expected("the end of the input", self.word());
        error.message += &format!("; {advice}");
        Err(error)
    }

    fn word(&self) -> &'a str {
        let mut words = self.rest.split(|it: char| it.is_ascii_whitespace());
        words.next().unwrap_or_default()
    }

    fn expected(&self, what: &str, found: &str) -> Error {
        if self.input.trim_ascii().is_empty() {
            return Error::usage(format!("expected {what}, but the input is empty")).at(1, 1);
        }
        match text::printable_line(&text::excerpt(found, 1, QUOTED_WIDTH)).as_str() {
            "" => self.error(format!("expected {what}, found the end of the input")),
            found => self.error(format!("expected {what}, found \"{found}\"")),
        }
    }

    fn error(&self, message: String) -> Error {
        let lines = || self.input[..self.input.len() - self.rest.len()].rsplit('\n');
        let column = lines().next().map_or(0, str::len) + 1;
        Error::usage(message).at(lines().count() as u64, column as u64)
    }
}
