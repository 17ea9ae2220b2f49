//! Unpacks a zip that a stranger may have made.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use encoding_rs::GBK;
use zip::result::ZipResult;
use zip::{CompressionMethod, ZipArchive};

use super::listing::is_litter;
use super::{LARGEST_TEST, Location, scratch};
use crate::error::{Error, Result};
use crate::units::{GB, show_count, show_size};
use crate::{interrupt, text};

#[derive(Clone, Copy)]
struct ArchiveLimits {
    entries: usize,
    bytes: u64,
    bytes_an_entry: u64,
}

const LIMITS: ArchiveLimits = ArchiveLimits {
    entries: 100_000,
    bytes: 8 * GB,
    bytes_an_entry: LARGEST_TEST,
};

/// Nothing can be read or made under a file that is not a folder.
const NOWHERE: &str = "/dev/null/nowhere";

/// One zip, with the limits to itself.
pub fn unpack(zip: &Location) -> Result<Location> {
    Unpacker::new(LIMITS, false).unpack(zip)
}

/// One zip of many people's files.
pub fn unpack_with_dead_links(zip: &Location) -> Result<Location> {
    Unpacker::with_dead_links().unpack(zip)
}

/// Unpacks zips that share one set of limits, such as a zip and those inside it.
pub struct Unpacker {
    limits: ArchiveLimits,
    is_lenient: bool,
    entries: usize,
    bytes: u64,
}

impl Unpacker {
    /// For many people's files, where one must not stop the rest. A link stays a link, to
    /// nowhere, and an entry past the size limit becomes a hole of its size.
    pub fn with_dead_links() -> Self {
        Self::new(LIMITS, true)
    }

    fn new(limits: ArchiveLimits, is_lenient: bool) -> Self {
        Self {
            limits,
            is_lenient,
            entries: 0,
            bytes: 0,
        }
    }

    /// The folder lasts as long as the judge, and its files are shown as `x.zip/...`.
    pub fn unpack(&mut self, zip: &Location) -> Result<Location> {
        let folder = self.extract(zip).map_err(|error| error.in_file(zip))?;
        Ok(Location::shown_as(folder, zip.to_string()))
    }

    fn extract(&mut self, zip: &Location) -> Result<PathBuf> {
        let file = BufReader::new(zip.open(u64::MAX)?.0);
        let mut archive = ZipArchive::new(file).map_err(|cause| {
            Error::usage(format!(
                "this is not a zip, or it is damaged ({cause}); give a folder or a whole zip"
            ))
        })?;
        let wanted = self.inspect(&archive)?;
        self.entries += archive.len();
        let folder = scratch::folder()?;
        let mut block = vec![0; 64 * 1024];
        for WantedEntry { index, path, kind } in wanted {
            interrupt::check()?;
            let mut target = match create(&folder.path().join(&path), kind) {
                Ok(Some(file)) => file,
                Ok(None) => continue,
                Err(cause) => return Err(not_created(&path, cause)),
            };
            let mut source = archive.by_index(index).map_err(|it| damaged(&path, it))?;
            let allowed = self.bytes + source.size();
            loop {
                interrupt::check()?;
                let count = (source.read(&mut block)).map_err(|it| damaged(&path, it))?;
                if count == 0 {
                    break;
                }
                // The sizes that a zip declares can be lies.
                if self.bytes + count as u64 > allowed {
                    return Err(damaged(&path, "it outgrows its size"));
                }
                self.bytes += count as u64;
                target.write_all(&block[..count])?;
            }
        }
        Ok(folder.keep())
    }

    /// Refuses all that the table of contents gives away, before anything is written.
    fn inspect(&self, archive: &ZipArchive<BufReader<File>>) -> Result<Vec<WantedEntry>> {
        let (limits, entries) = (self.limits, self.entries + archive.len());
        if entries > limits.entries {
            let [count, limit] = [entries, limits.entries].map(|it| show_count(it as u64));
            return Err(Error::usage(format!(
                "this zip makes {count} entries, over the limit of {limit}; unpack it and give the folder"
            )));
        }
        if archive.has_duplicate_names() {
            return Err(Error::usage(
                "this zip has two entries of one name; make it again from a folder",
            ));
        }
        let names = entry_names(archive).map_err(io::Error::from)?;
        let mut wanted = Vec::new();
        let mut declared = self.bytes;
        for (index, name) in names.iter().enumerate() {
            let entry = archive.by_index_data(index).map_err(io::Error::from)?;
            // Decoded first, because the second byte of a GBK character can look like a backslash.
            let name = name.replace('\\', "/");
            let refuse = |why: &str| Err(refusal(Path::new(&name), why));
            let parts = || name.split('/').filter(|part| !matches!(*part, "" | "."));
            let has_drive =
                matches!(name.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
            // Some services add an entry for the zip's own folder, named `/`.
            if parts().next().is_none() {
                continue;
            }
            if name.starts_with('/') || has_drive || parts().any(|part| part == "..") {
                return refuse("points outside the zip's folder; make the zip again without it");
            }
            if parts().any(is_litter) {
                continue;
            }
            if entry.is_symlink() && !self.is_lenient {
                return refuse("is a symbolic link; make the zip again with the file itself");
            }
            if entry.encrypted() {
                return refuse(
                    "is encrypted; unpack the zip with its password and give the folder",
                );
            }
            let known = [CompressionMethod::Stored, CompressionMethod::Deflated];
            if !known.contains(&entry.compression()) {
                return refuse(
                    "uses a compression method other than Deflate; unpack the zip and give the folder",
                );
            }
            let kind = match entry.size() {
                _ if entry.is_symlink() => Kind::Link,
                _ if name.ends_with('/') => Kind::Folder,
                size if size <= limits.bytes_an_entry => Kind::File,
                size if self.is_lenient => Kind::Hole(size.min(limits.bytes)),
                size => {
                    let [size, limit] = [size, limits.bytes_an_entry].map(show_size);
                    return refuse(&format!(
                        "is {size}, over the limit of {limit} for a file; make the zip again without it"
                    ));
                }
            };
            declared += if kind == Kind::File { entry.size() } else { 0 };
            if declared > limits.bytes {
                return Err(too_large(limits));
            }
            let path = parts().collect();
            wanted.push(WantedEntry { index, path, kind });
        }
        Ok(wanted)
    }
}

/// A zip does not say what its names are in, unless that is UTF-8. The others are all read alike, or
/// one folder would become two: as GBK if they fit it, and else in the format's own DOS code page.
fn entry_names(archive: &ZipArchive<BufReader<File>>) -> ZipResult<Vec<String>> {
    let entries = (0..archive.len()).map(|index| archive.by_index_data(index));
    let entries = entries.collect::<ZipResult<Vec<_>>>()?;
    let raw_names = entries.iter().map(|it| it.name_raw());
    let legacy = Vec::from_iter(raw_names.filter(|it| str::from_utf8(it).is_err())).join(&b'/');
    // DOS keeps its accented letters below this byte.
    let is_gbk = legacy.iter().any(|&byte| byte >= 0xb0) && !GBK.decode(&legacy).2;
    let names = entries
        .iter()
        .map(|it| match str::from_utf8(it.name_raw()) {
            Err(_) if is_gbk => Ok(GBK.decode(it.name_raw()).0.into_owned()),
            Err(_) => Ok(it.name()?.into_owned()),
            Ok(name) => Ok(name.to_owned()),
        });
    names.collect()
}

struct WantedEntry {
    index: usize,
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    File,
    /// A file of this size that takes no room.
    Hole(u64),
    Folder,
    Link,
}

fn create(path: &Path, kind: Kind) -> io::Result<Option<File>> {
    let attempt = || match kind {
        Kind::File => File::create_new(path).map(Some),
        Kind::Hole(size) => File::create_new(path)?.set_len(size).map(|()| None),
        Kind::Folder => fs::create_dir_all(path).map(|()| None),
        Kind::Link => symlink(NOWHERE, path).map(|()| None),
    };
    match (attempt(), path.parent()) {
        (Err(cause), Some(parent)) if cause.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(parent)?;
            attempt()
        }
        (created, _) => created,
    }
}

fn not_created(path: &Path, cause: io::Error) -> Error {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, NotADirectory};
    match cause.kind() {
        AlreadyExists | NotADirectory => {
            refusal(path, "clashes with another entry; rename one of them")
        }
        InvalidFilename | InvalidInput => {
            refusal(path, "has a name that no file can have; rename it")
        }
        _ => cause.into(),
    }
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    refusal(path, &format!("is damaged ({cause}); get the zip again"))
}

fn refusal(path: &Path, why: &str) -> Error {
    let name = text::excerpt(&text::printable_line(&path.to_string_lossy()), 1, 200);
    Error::usage(format!("the entry `{name}` {why}"))
}

fn too_large(limits: ArchiveLimits) -> Error {
    let limit = show_size(limits.bytes);
    Error::usage(format!(
        "this zip unpacks to more than the limit of {limit}; unpack it and give the folder"
    ))
}

#[cfg(test)]
mod tests;
