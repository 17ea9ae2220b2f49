//! A position in a stream of bytes, moved a block at a time.

use std::io::{self, BufRead};

use crate::files::Content;

pub const BLOCK: usize = 64 * 1024;
/// Tokens are compared in pieces of this size, so one that fills a piece is never a number.
pub const TOKEN_PIECE: usize = 1 << 20;

/// White space as C has it; `u8::is_ascii_whitespace` leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, 0x09..=0x0d | b' ')
}

pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let a_chunks = a.as_chunks::<16>().0;
    let b_chunks = b.as_chunks::<16>().0;
    let chunks = a_chunks.iter().zip(b_chunks);
    let start = 16 * chunks.take_while(|(a, b)| a == b).count();
    let bytes = a[start..].iter().zip(&b[start..]);
    start + bytes.take_while(|(a, b)| a == b).count()
}

/// Keeps its own block, so that a step costs no call through `dyn`.
pub struct Cursor<'a> {
    reader: Box<dyn BufRead + 'a>,
    block: Vec<u8>,
    block_offset: u64,
    used: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self {
            reader: content.reader(),
            block: Vec::new(),
            block_offset: 0,
            used: 0,
        }
    }

    pub fn offset(&self) -> u64 {
        self.block_offset + self.used as u64
    }

    /// The next bytes; empty only at the end.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.used == self.block.len() {
            self.refill()?;
        }
        Ok(&self.block[self.used..])
    }

    /// The next bytes: at least `count` of them, unless the end is nearer.
    #[inline]
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.block.len() - self.used < count && self.refill()? {}
        Ok(&self.block[self.used..])
    }

    /// Returns whether there was more.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.block_offset = self.offset();
        self.block.drain(..std::mem::take(&mut self.used));
        let bytes = self.reader.fill_buf()?;
        let count = bytes.len().min(BLOCK);
        self.block.extend(&bytes[..count]);
        self.reader.consume(count);
        Ok(count > 0)
    }

    pub fn advance(&mut self, count: usize) {
        self.used += count;
    }

    /// Returns the byte that it stops at.
    #[inline]
    pub fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let ahead = self.ahead()?;
            let count = ahead.iter().take_while(|&&byte| is_skipped(byte)).count();
            let stop = ahead.get(count).copied();
            self.advance(count);
            if stop.is_some() || count == 0 {
                return Ok(stop);
            }
        }
    }

    /// Adds bytes to `text` for as long as they are wanted, until it holds a `TOKEN_PIECE`.
    #[inline]
    pub fn read_while(&mut self, takes: impl Fn(u8) -> bool, text: &mut Vec<u8>) -> io::Result<()> {
        loop {
            let ahead = self.ahead()?;
            let allowed = ahead.iter().take(TOKEN_PIECE.saturating_sub(text.len()));
            let count = allowed.take_while(|&&byte| takes(byte)).count();
            text.extend_from_slice(&ahead[..count]);
            let is_done = count < ahead.len() || count == 0;
            self.advance(count);
            if is_done {
                return Ok(());
            }
        }
    }

    /// Replaces `token` with the bytes up to the next white space, at most a `TOKEN_PIECE`.
    #[inline]
    pub fn read_token(&mut self, token: &mut Vec<u8>) -> io::Result<()> {
        token.clear();
        self.read_while(|byte| !is_space(byte), token)
    }
}
