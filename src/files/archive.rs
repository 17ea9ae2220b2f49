//! Unpacks a zip that a stranger may have made.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use encoding_rs::GBK;
use zip::read::ZipFileEntry;
use zip::result::ZipResult;
use zip::{CompressionMethod, ZipArchive};

use super::listing::{folder_of, is_litter};
use super::{LARGEST_TEST, Location, scratch};
use crate::error::{Error, Result};
use crate::units::{GB, show_count, show_size};
use crate::{interrupt, text};

/// What zips may hold, or what they have held so far.
#[derive(Clone, Copy, Default)]
struct Volume {
    entries: usize,
    bytes: u64,
}

const LIMITS: Volume = Volume {
    entries: 100_000,
    bytes: 8 * GB,
};

type Archive = ZipArchive<BufReader<File>>;

/// Nothing can be read or made under a file that is not a folder.
const NOWHERE: &str = "/dev/null/nowhere";

const UNPACK: &str = "unpack the zip and give the folder";

/// One zip, with the limits to itself.
pub fn unpack(zip: &Location) -> Result<Location> {
    Unpacker::new(LIMITS, false).unpack(zip)
}

/// Unpacks zips that share one set of limits, such as a zip and those inside it.
pub struct Unpacker {
    limits: Volume,
    is_lenient: bool,
    used: Volume,
}

impl Unpacker {
    /// For many people's files, where one must not stop the rest. A link stays a link, to
    /// nowhere, and an entry past the size limit becomes a hole of its size.
    pub fn with_dead_links() -> Self {
        Self::new(LIMITS, true)
    }

    fn new(limits: Volume, is_lenient: bool) -> Self {
        Self {
            limits,
            is_lenient,
            used: Volume::default(),
        }
    }

    /// The folder lasts as long as the judge, and its files are shown as `x.zip/...`.
    pub fn unpack(&mut self, zip: &Location) -> Result<Location> {
        let folder = self.extract(zip).map_err(|error| error.in_file(zip))?;
        Ok(Location::shown_as(folder, zip.to_string()))
    }

    fn extract(&mut self, zip: &Location) -> Result<PathBuf> {
        let way_out = "give a folder or a whole zip";
        let alien = |cause| format!("this is not a zip, or it is damaged ({cause}); {way_out}");
        let file = BufReader::new(zip.open(u64::MAX)?.0);
        let mut archive = ZipArchive::new(file).map_err(|cause| zip.error(alien(cause)))?;
        let wanted = self.inspect(&archive)?;
        self.used.entries += archive.len();
        let folder = scratch::folder()?;
        let mut block = vec![0; 64 * 1024];
        for (index, name, kind) in wanted {
            interrupt::check()?;
            let Some(mut target) = create(folder.path(), &name, kind)? else {
                continue;
            };
            let damaged = |cause: &dyn Display| {
                refusal(&name, &format!("is damaged ({cause}); get the zip again"))
            };
            let mut source = archive.by_index(index).map_err(|it| damaged(&it))?;
            let allowed = self.used.bytes + source.size();
            while let count @ 1.. = source.read(&mut block).map_err(|it| damaged(&it))? {
                interrupt::check()?;
                self.used.bytes += count as u64;
                // The sizes that a zip declares can be lies.
                if self.used.bytes > allowed {
                    return Err(damaged(&"it outgrows its size"));
                }
                target.write_all(&block[..count])?;
            }
        }
        Ok(folder.keep())
    }

    /// Refuses all that the table of contents gives away, before anything is written. Gives the
    /// index, path and kind of each entry that is wanted.
    fn inspect(&self, archive: &Archive) -> Result<Vec<(usize, String, Kind)>> {
        let too_much = |what: String| Err(Error::usage(format!("this zip {what}; {UNPACK}")));
        let limits = self.limits;
        let entries = self.used.entries + archive.len();
        if entries > limits.entries {
            let [count, limit] = [entries, limits.entries].map(|it| show_count(it as u64));
            return too_much(format!("makes {count} entries, over the limit of {limit}"));
        } else if archive.has_duplicate_names() {
            let message = "this zip has two entries of one name; make it again from a folder";
            return Err(Error::usage(message));
        }
        let mut wanted = Vec::new();
        let mut declared = self.used.bytes;
        for (index, name) in (0..).zip(entry_names(archive).map_err(io::Error::from)?) {
            let entry = archive.by_index_data(index).map_err(io::Error::from)?;
            // Decoded first, because the second byte of a GBK character can look like a backslash.
            let name = name.replace('\\', "/");
            let parts = Vec::from_iter(name.split('/').filter(|it| !matches!(*it, "" | ".")));
            let has_drive =
                matches!(name.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
            // Some services add an entry for the zip's own folder, named `/`.
            if !parts.is_empty() && (name.starts_with('/') || has_drive || parts.contains(&"..")) {
                let why = "points outside the zip's folder; make the zip again without it";
                return Err(refusal(&name, why));
            } else if parts.is_empty() || parts.iter().any(|it| is_litter(it)) {
                continue;
            }
            let kind = (self.kind_of(&entry, &name)).map_err(|why| refusal(&name, &why))?;
            declared += if kind == Kind::File { entry.size() } else { 0 };
            if declared > limits.bytes {
                let limit = show_size(limits.bytes);
                return too_much(format!("unpacks to more than the limit of {limit}"));
            }
            wanted.push((index, parts.join("/"), kind));
        }
        Ok(wanted)
    }

    /// What the entry becomes, or why it is refused.
    fn kind_of(&self, entry: &ZipFileEntry, name: &str) -> Result<Kind, String> {
        let known = [CompressionMethod::Stored, CompressionMethod::Deflated];
        let is_known = known.contains(&entry.compression());
        let refuse = |why: &str, way_out: &str| Err(format!("{why}; {way_out}"));
        match entry.size() {
            _ if entry.encrypted() => refuse("is encrypted with a password", UNPACK),
            _ if !is_known => refuse("uses a compression method other than Deflate", UNPACK),
            _ if entry.is_symlink() && self.is_lenient => Ok(Kind::Link),
            _ if entry.is_symlink() => refuse("is a symbolic link", "zip the file itself"),
            _ if name.ends_with('/') => Ok(Kind::Folder),
            ..=LARGEST_TEST => Ok(Kind::File),
            size if self.is_lenient => Ok(Kind::Hole(size.min(self.limits.bytes))),
            size => {
                let [size, limit] = [size, LARGEST_TEST].map(show_size);
                let why = format!("is {size}, over the limit of {limit} for a file");
                refuse(&why, "make the zip again without it")
            }
        }
    }
}

/// A zip does not say what its names are in, unless that is UTF-8. The others are all read alike, or
/// one folder would become two: as GBK if they fit it, and else in the format's own DOS code page.
fn entry_names(archive: &Archive) -> ZipResult<Vec<String>> {
    let entries = (0..archive.len()).map(|index| archive.by_index_data(index));
    let entries = entries.collect::<ZipResult<Vec<_>>>()?;
    let raw_names = entries.iter().map(|it| it.name_raw());
    let legacy = Vec::from_iter(raw_names.filter(|it| str::from_utf8(it).is_err())).join(&b'/');
    // DOS keeps its accented letters below this byte.
    let is_gbk = legacy.iter().any(|&byte| byte >= 0xb0) && !GBK.decode(&legacy).2;
    let name = |entry: &ZipFileEntry| match str::from_utf8(entry.name_raw()) {
        Err(_) if is_gbk => Ok(GBK.decode(entry.name_raw()).0.into_owned()),
        Err(_) => Ok(entry.name()?.into_owned()),
        Ok(name) => Ok(name.to_owned()),
    };
    entries.iter().map(name).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    File,
    /// A file of this size that takes no room.
    Hole(u64),
    Folder,
    Link,
}

fn create(folder: &Path, name: &str, kind: Kind) -> Result<Option<File>> {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, NotADirectory, NotFound};
    let path = folder.join(name);
    let attempt = || match kind {
        Kind::File => File::create_new(&path).map(Some),
        Kind::Hole(size) => File::create_new(&path)?.set_len(size).map(|()| None),
        Kind::Folder => fs::create_dir_all(&path).map(|()| None),
        Kind::Link => symlink(NOWHERE, &path).map(|()| None),
    };
    let created = attempt().or_else(|cause| match cause.kind() {
        NotFound => fs::create_dir_all(folder_of(&path)).and_then(|()| attempt()),
        _ => Err(cause),
    });
    created.map_err(|cause| match cause.kind() {
        AlreadyExists | NotADirectory => refusal(name, "clashes with another entry; rename one"),
        InvalidFilename | InvalidInput => {
            refusal(name, "has a name that no file can have; rename it")
        }
        _ => cause.into(),
    })
}

fn refusal(name: &str, why: &str) -> Error {
    let name = text::excerpt(&text::printable_line(name), 1, 200);
    Error::usage(format!("the entry `{name}` {why}"))
}

#[cfg(test)]
mod tests;
