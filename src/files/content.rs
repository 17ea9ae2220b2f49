//! The bytes of an input, answer or output: in memory when small, in a file when not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{Location, scratch};
use crate::error::{Error, Result};
use crate::units::{GB, MB, show_size};
use crate::{interrupt, text};

pub const LARGEST_TEST: u64 = GB;
const LARGEST_IN_MEMORY: u64 = MB;
const BLOCK: usize = 64 * 1024;

/// Cheap to clone, and readable by many threads at once.
#[derive(Clone, Debug)]
pub enum Content {
    Memory(Arc<[u8]>),
    File(Arc<File>, u64),
}

impl Default for Content {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Content {
    /// A test file, byte for byte.
    pub fn load(location: &Location) -> Result<Self> {
        let (file, length) = location.open(LARGEST_TEST)?;
        Self::from_file(file, length).map_err(|cause| Error::unreadable(location, &cause))
    }

    pub fn from_file(file: File, length: u64) -> io::Result<Self> {
        if length > LARGEST_IN_MEMORY {
            return Ok(Self::File(Arc::new(file), length));
        }
        let mut bytes = vec![0; length as usize];
        file.read_exact_at(&mut bytes, 0)?;
        Ok(bytes.into())
    }

    /// A copy of a file that is going to change.
    pub fn copied_from(file: &File) -> Result<Self> {
        let mut spool = Spool::default();
        io::copy(&mut FileAt { file, offset: 0 }, &mut spool)?;
        spool.finish()
    }

    /// The same text with LF line ends, a final newline and no BOM.
    pub fn cleaned(self) -> Result<Self> {
        if text::is_clean(self.reader())? {
            return Ok(self);
        }
        let mut spool = Spool::default();
        text::copy_clean(self.reader(), &mut spool)?;
        spool.finish()
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(_, length) => *length,
        }
    }

    /// Whether it starts with nothing but white space.
    pub fn is_blank(&self) -> bool {
        (self.reader().fill_buf()).is_ok_and(|start| start.trim_ascii_start().is_empty())
    }

    /// Whether the two are clones of one another.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Memory(ours), Self::Memory(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::File(ours, _), Self::File(theirs, _)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }

    pub fn reader(&self) -> Box<dyn BufRead + '_> {
        match self {
            Self::Memory(bytes) => Box::new(&bytes[..]),
            Self::File(file, length) => {
                let from_start = FileAt { file, offset: 0 }.take(*length);
                Box::new(BufReader::with_capacity(BLOCK, from_start))
            }
        }
    }

    pub fn copy_to(&self, target: &mut (impl Write + ?Sized)) -> io::Result<()> {
        match self {
            Self::Memory(bytes) => target.write_all(bytes),
            Self::File(..) => io::copy(&mut self.reader(), target).map(drop),
        }
    }

    /// At most the first `limit` bytes.
    pub fn head(&self, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.len().min(limit) as usize);
        self.reader().take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn digest(&self) -> io::Result<[u8; 32]> {
        let mut hash = Sha256::new();
        let mut reader = self.reader();
        while let block @ [_, ..] = reader.fill_buf()? {
            hash.update(block);
            let length = block.len();
            reader.consume(length);
        }
        Ok(hash.finalize().into())
    }

    /// The first `lines` lines, each cut to `width` characters, for showing. It is never empty.
    pub fn glimpse(&self, lines: usize, width: usize) -> String {
        match self.preview((lines * width * 2) as u64) {
            Ok((start, _)) if start.is_empty() => "(nothing)".to_owned(),
            Ok((start, true)) => text::excerpt(&(start + "…"), lines, width),
            Ok((whole, false)) => text::excerpt(&whole, lines, width),
            Err(_) => "(not shown)".to_owned(),
        }
    }

    /// The start as text, and whether there is more.
    pub fn preview(&self, limit: u64) -> Result<(String, bool)> {
        let text = String::from_utf8_lossy(&self.head(limit)?).into_owned();
        let is_cut = self.len() > limit;
        // The cut may have split a character.
        let whole = text.trim_end_matches(|c| is_cut && c == char::REPLACEMENT_CHARACTER);
        Ok((whole.to_owned(), is_cut))
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

struct FileAt<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for FileAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        let count = self.file.read_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Collects written bytes into a `Content`, moving them to an unnamed file as they grow.
#[derive(Default)]
pub struct Spool {
    memory: Vec<u8>,
    file: Option<BufWriter<File>>,
    length: u64,
}

impl Spool {
    pub fn finish(self) -> Result<Content> {
        let Some(file) = self.file else {
            return Ok(self.memory.into());
        };
        let file = file.into_inner().map_err(|cause| cause.into_error())?;
        Ok(Content::File(Arc::new(file), self.length))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        if self.length <= LARGEST_IN_MEMORY {
            return self.memory.write(bytes);
        }
        interrupt::check().map_err(io::Error::other)?;
        if self.length > LARGEST_TEST {
            let limit = show_size(LARGEST_TEST);
            let message = format!("the input is over the limit of {limit}; make it smaller");
            return Err(io::Error::other(Error::usage(message)));
        }
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = tempfile::tempfile_in(scratch::root()?)?;
                self.file.insert(BufWriter::with_capacity(BLOCK, file))
            }
        };
        file.write_all(&std::mem::take(&mut self.memory))?;
        file.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
