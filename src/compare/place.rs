//! The text round one offset of a stream, and short, harmless forms of it.

use std::io;

use super::cursor::{Cursor, is_space};
use crate::files::Content;
use crate::text;

/// Bytes kept on each side of the offset.
const REACH: usize = 4096;
/// Characters shown on each side of the offset.
const WORD_REACH: usize = 20;
const LINE_REACH: usize = 35;

pub struct Place {
    /// Both count from 1; the column counts characters.
    pub line: u64,
    pub column: u64,
    window: Vec<u8>,
    /// Where the offset is in `window`.
    focus: usize,
    pub reaches_end: bool,
}

/// A word or a line, and the point in it that must stay in view.
#[derive(Clone, Copy)]
pub struct Snippet<'a> {
    pub bytes: &'a [u8],
    focus: usize,
}

impl Place {
    pub fn find(content: &Content, offset: u64) -> io::Result<Self> {
        let start = offset.saturating_sub(REACH as u64);
        let end = content.len().min(offset + REACH as u64);
        let mut line = 1;
        let mut column = 1;
        let mut window = Vec::new();
        let mut cursor = Cursor::new(content);
        while cursor.offset() < end {
            let block_offset = cursor.offset();
            let block = cursor.ahead()?;
            let length = block.len();
            if length == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let index = |at: u64| at.saturating_sub(block_offset).min(length as u64) as usize;
            let passed = &block[..index(offset)];
            let breaks = passed.iter().filter(|&&byte| byte == b'\n').count();
            if breaks > 0 {
                line += breaks as u64;
                column = 1;
            }
            column += characters(&passed[start_of_last(passed, |byte| byte == b'\n')..]);
            window.extend(&block[index(start)..index(end)]);
            cursor.advance(length);
        }
        Ok(Self {
            line,
            column,
            window,
            focus: (offset - start) as usize,
            reaches_end: end == content.len(),
        })
    }

    pub fn byte(&self) -> Option<u8> {
        self.window.get(self.focus).copied()
    }

    /// Empty between two white space characters.
    pub fn word(&self) -> Snippet<'_> {
        let start = start_of_last(&self.window[..self.focus], is_space);
        let mut words = self.window[start..].split(|&byte| is_space(byte));
        Snippet {
            bytes: words.next().unwrap_or_default(),
            focus: self.focus - start,
        }
    }

    /// The column where the word starts, unless that is out of view.
    pub fn word_column(&self) -> u64 {
        let word = self.word();
        match characters(&word.bytes[..word.focus]) {
            before if before <= WORD_REACH as u64 => self.column - before,
            _ => self.column,
        }
    }

    /// At most `count` whole lines before this one.
    pub fn lines_before(&self, count: usize) -> Vec<Snippet<'_>> {
        let mut lines = split_lines(&self.window[..self.line_start()]);
        let is_first_cut = self.focus == REACH && !lines.is_empty();
        lines.split_off(lines.len().saturating_sub(count).max(is_first_cut.into()))
    }

    /// This line and those after it, each with its newline.
    pub fn lines_onward(&self) -> Vec<Snippet<'_>> {
        let start = self.line_start();
        let mut lines = split_lines(&self.window[start..]);
        if !self.reaches_end && lines.len() > 1 {
            lines.pop();
        }
        if let Some(first) = lines.first_mut() {
            first.focus = self.focus - start;
        }
        lines
    }

    fn line_start(&self) -> usize {
        start_of_last(&self.window[..self.focus], |byte| byte == b'\n')
    }
}

impl Snippet<'_> {
    pub fn show_word(self) -> String {
        format!("\"{}\"", self.show(WORD_REACH, false))
    }

    pub fn show_line(mut self, with_spacing: bool) -> String {
        if !with_spacing {
            self.bytes = self.bytes.trim_ascii_end();
        }
        self.show(LINE_REACH, with_spacing)
    }

    /// About `reach` characters on each side of the focus. `…` marks what was left out.
    fn show(self, reach: usize, with_spacing: bool) -> String {
        let mut pieces = Vec::new();
        for chunk in self.bytes.utf8_chunks() {
            pieces.extend(chunk.valid().chars().map(Ok));
            pieces.extend(chunk.invalid().iter().map(|&byte| Err(byte)));
        }
        let mut offset = 0;
        let before_focus = pieces.iter().take_while(|piece| {
            offset += piece.map_or(1, char::len_utf8);
            offset <= self.focus
        });
        let start = before_focus.count().saturating_sub(reach);
        let start = start.min(pieces.len().saturating_sub(2 * reach));
        let end = pieces.len().min(start + 2 * reach);
        let mut shown = String::from(if start > 0 { "…" } else { "" });
        for &piece in &pieces[start..end] {
            match piece {
                Ok(' ') if with_spacing => shown.push('·'),
                Ok('\t') if with_spacing => shown.push('→'),
                Ok('\n') => shown.push('↵'),
                Ok(c) if is_unseen(c) => shown.extend(c.escape_unicode()),
                Ok(c) => shown.push(c),
                Err(byte) => shown += &format!("\\x{byte:02x}"),
            }
        }
        text::printable(&shown) + if end < pieces.len() { "…" } else { "" }
    }
}

/// Would make two different tokens look the same.
fn is_unseen(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}') || !c.is_ascii() && c.is_whitespace()
}

fn split_lines(bytes: &[u8]) -> Vec<Snippet<'_>> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(|bytes| Snippet { bytes, focus: 0 }).collect()
}

/// Where the text after the last separator starts.
fn start_of_last(bytes: &[u8], is_separator: impl Fn(u8) -> bool) -> usize {
    let last = bytes.iter().rposition(|&byte| is_separator(byte));
    last.map_or(0, |index| index + 1)
}

fn characters(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count() as u64
}
