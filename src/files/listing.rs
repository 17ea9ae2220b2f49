//! Lists folders in an order that does not depend on the file system.
//!
//! A listing never shows a draft. It first tidies those that a killed judge left, which may put
//! the answer of a half-written test in its place.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::draft;
use super::location::Location;
use crate::error::{Error, Result};
use crate::{interrupt, text};

#[derive(Clone)]
pub struct Child {
    pub name: String,
    pub location: Location,
    /// Of the entry itself: a link is not followed.
    pub kind: fs::FileType,
}

impl Child {
    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('.')
    }

    pub fn stem(&self) -> &str {
        split_extension(&self.name).0
    }

    /// Follows a link.
    pub fn is_folder(&self) -> bool {
        self.kind.is_dir() || self.kind.is_symlink() && self.location.path().is_dir()
    }
}

/// What is directly in `folder`, litter aside, in natural order.
pub fn children(folder: &Location) -> Result<Vec<Child>> {
    interrupt::check()?;
    let unreadable = |cause| Error::unreadable(folder, &cause);
    let read = || fs::read_dir(folder.path()).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = read().map_err(unreadable)?;
    if entries.iter().any(|it| draft::is_draft(&it.file_name())) {
        draft::tidy(folder.path());
        entries = read().map_err(unreadable)?;
    }
    let mut found = Vec::new();
    for entry in entries {
        let name = decode(&entry.file_name());
        if !is_litter(&name) && !draft::is_draft(name.as_ref()) {
            found.push(Child {
                name,
                location: folder.join(entry.file_name()),
                kind: entry.file_type().map_err(unreadable)?,
            });
        }
    }
    found.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(found)
}

/// The children that are not hidden. A missing folder has none.
pub fn visible(folder: &Location) -> Result<Vec<Child>> {
    if !folder.path().is_dir() {
        return Ok(Vec::new());
    }
    let mut found = children(folder)?;
    found.retain(|child| !child.is_hidden());
    Ok(found)
}

/// Every file down to `depth`, relative to `folder` and in no order. Links are followed, and a
/// broken one counts as a file. `skip` leaves out a file, or a folder and all that it holds.
pub fn files_under(
    folder: &Location,
    depth: usize,
    skip: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let is_draft = |path: &Path| path.file_name().is_some_and(draft::is_draft);
    let mut untidy = BTreeSet::new();
    let files = walk(folder, depth, |path| {
        if is_draft(path) {
            untidy.extend(path.parent().map(Path::to_owned));
        }
        is_draft(path) || skip(path)
    })?;
    if untidy.is_empty() {
        return Ok(files);
    }
    (untidy.iter()).for_each(|it| draft::tidy(&folder.path().join(it)));
    walk(folder, depth, |path| is_draft(path) || skip(path))
}

fn walk(
    folder: &Location,
    depth: usize,
    mut skip: impl FnMut(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder.path()).follow_links(true);
    let mut walk = walk.min_depth(1).max_depth(depth).into_iter();
    let mut unwanted = |path: &Path| is_litter(&file_name(path)) || skip(path);
    while let Some(entry) = walk.next() {
        interrupt::check()?;
        match entry {
            Ok(entry) if !entry.file_type().is_dir() => {
                files.extend(Some(entry.relative_path().to_owned()).filter(|it| !unwanted(it)));
            }
            Ok(entry) if unwanted(entry.relative_path()) => walk.skip_current_dir(),
            Ok(_) => {}
            // All that a link back to a parent leads to is listed already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error
                    .path()
                    .and_then(|it| it.strip_prefix(folder.path()).ok());
                let path = path.unwrap_or(Path::new("")).to_owned();
                let location = folder.join(&path);
                if unwanted(&path) || error.depth() >= depth && location.path().is_dir() {
                    continue;
                }
                if location.path().is_symlink() && !location.path().exists() {
                    files.push(path);
                    continue;
                }
                return Err(Error::unreadable(location, &io::Error::from(error)));
            }
        }
    }
    Ok(files)
}

/// Whether a file or folder of this name is one that a desktop leaves behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"]
            .iter()
            .any(|litter| name.eq_ignore_ascii_case(litter))
}

pub fn decode(name: &OsStr) -> String {
    text::escaped_name(name.as_bytes())
}

pub fn file_name(path: &Path) -> String {
    decode(path.file_name().unwrap_or_default())
}

/// `("a.b", "c")` for `a.b.c`, and `("a", "")` for `a`.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}
