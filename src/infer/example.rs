//! An example input, held in memory and indexed by line. Blank lines are left out of the index.

use crate::error::{Error, Result};
use crate::files::Content;
use crate::interrupt;
use crate::units::{MB, show_size};

const LARGEST: u64 = 128 * MB;
const NOT_ASCII: &str =
    "a spec is guessed only from printable ASCII; write one, or give --generator";

pub struct Example<'a> {
    pub name: &'a str,
    pub bytes: Vec<u8>,
    pub lines: Vec<InputLine>,
}

#[derive(Clone, Copy)]
pub struct InputLine {
    start: u32,
    end: u32,
    /// How many tokens it has.
    pub width: u32,
    /// Bit i is set if token i is not a number. Only the first 16 have a bit.
    pub words: u16,
    pub follows_blank: bool,
}

impl<'a> Example<'a> {
    pub fn load(name: &'a str, content: &Content) -> Result<Self> {
        if content.len() > LARGEST {
            let limit = show_size(LARGEST);
            let message =
                format!("a spec is guessed only from tests of up to {limit}; leave this one out");
            return Err(Error::usage(message).in_file(name));
        }
        let bytes = content.head(LARGEST)?;
        let mut lines = Vec::new();
        let mut start = 0;
        let mut follows_blank = false;
        for text in bytes.split(|&byte| byte == b'\n') {
            let mut width = 0;
            let mut words = 0;
            for token in tokens(text) {
                if width < u16::BITS && !is_number(token) {
                    words |= 1 << width;
                }
                width += 1;
            }
            let end = start + text.len() as u32;
            lines.extend((width > 0).then_some(InputLine {
                start,
                end,
                width,
                words,
                follows_blank,
            }));
            start = end + 1;
            follows_blank = width == 0;
        }
        interrupt::check()?;
        let example = Self { name, bytes, lines };
        let is_foreign = |it: &u8| !matches!(it, b' '..=b'~' | b'\t' | b'\n');
        let foreign = example.bytes.iter().position(is_foreign);
        match foreign.map(|at| example.line_at(at)) {
            None => Ok(example),
            Some(line) => Err(Error::usage(NOT_ASCII).in_file(name).at_line(line)),
        }
    }

    pub fn text(&self, line: &InputLine) -> &[u8] {
        self.bytes[line.start as usize..line.end as usize].trim_ascii()
    }

    pub fn first_token(&self, line: &InputLine) -> &[u8] {
        tokens(self.text(line)).next().unwrap_or_default()
    }

    /// The number, in the file, of the line with this index; or of the line past the end.
    pub fn line_number(&self, index: usize) -> u64 {
        let start = (self.lines.get(index)).map_or(self.bytes.len(), |line| line.start as usize);
        self.line_at(start)
    }

    fn line_at(&self, offset: usize) -> u64 {
        self.bytes[..offset].split(|&it| it == b'\n').count() as u64
    }
}

/// An integer or a decimal, of any length.
fn is_number(token: &[u8]) -> bool {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&letter| letter == b'.');
    parts.all(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    (text.split(u8::is_ascii_whitespace)).filter(|token| !token.is_empty())
}
