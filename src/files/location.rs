//! A path together with the name that the user knows it by.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text;
use crate::units::show_size;

/// The two differ for what was unpacked from a zip or from the binary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    real: PathBuf,
    shown: PathBuf,
}

impl Location {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::shown_as(path.clone(), path)
    }

    /// Of a file that the user names.
    pub fn existing(path: &Path) -> Result<Self> {
        let found = path.metadata().map(|_| Self::new(path));
        found.map_err(|cause| Error::unreadable(path.display(), &cause))
    }

    pub fn shown_as(real: impl Into<PathBuf>, shown: impl Into<PathBuf>) -> Self {
        Self {
            real: real.into(),
            shown: shown.into(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.real
    }

    /// A fault of this file or folder, which its user can mend.
    pub fn error(&self, message: impl fmt::Display) -> Error {
        Error::usage(message).in_file(self)
    }

    /// Whether this folder holds a file or a folder at that path.
    pub fn has(&self, relative: &str) -> bool {
        self.path().join(relative).exists()
    }

    pub fn extension(&self) -> &str {
        (self.path().extension().and_then(|it| it.to_str())).unwrap_or("")
    }

    pub fn join(&self, relative: impl AsRef<Path>) -> Self {
        let mut shown = self.shown.clone();
        for part in relative.as_ref() {
            if part == ".." && shown.file_name().is_some() {
                shown.pop();
            } else if shown == Path::new(".") {
                shown = part.into();
            } else if part != "." {
                shown.push(part);
            }
        }
        Self::shown_as(self.real.join(relative), shown)
    }

    /// A path relative to this file's folder.
    pub fn beside(&self, relative: &Path) -> Self {
        let folder = |path: &Path| path.parent().unwrap_or(path).to_owned();
        Self::shown_as(folder(&self.real), folder(&self.shown)).join(relative)
    }

    /// Opens a regular file of at most `limit` bytes, and gives its length.
    pub fn open(&self, limit: u64) -> Result<(File, u64)> {
        let unreadable = |cause| Error::unreadable(self, &cause);
        // Asked first, because opening a named pipe would wait for a writer.
        let metadata = fs::metadata(&self.real).map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(unreadable(std::io::ErrorKind::IsADirectory.into()));
        }
        if !metadata.is_file() {
            return Err(self.error("this is not a regular file; save it as one"));
        }
        if metadata.len() > limit {
            let size = show_size(metadata.len());
            let limit = show_size(limit);
            let cause = format!("this file is {size}, over the limit of {limit}");
            return Err(self.error(format!("{cause}; make it smaller")));
        }
        Ok((File::open(&self.real).map_err(unreadable)?, metadata.len()))
    }

    pub fn read(&self, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.open(limit)?.0.take(limit).read_to_end(&mut bytes);
        read.map_err(|cause| Error::unreadable(self, &cause))?;
        Ok(bytes)
    }

    /// The file as text, whatever its encoding and line ends.
    pub fn read_text(&self, limit: u64) -> Result<String> {
        Ok(text::decode(&self.read(limit)?))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&text::escaped_name(self.shown.as_os_str().as_bytes()))
    }
}
