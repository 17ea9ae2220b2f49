//! Lists folders in an order that does not depend on the file system.
//!
//! A listing never shows a draft. It first tidies those that a killed judge left, which may put
//! the answer of a half-written test in its place.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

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
    let mut files = Vec::new();
    let mut waiting = vec![(folder.clone(), PathBuf::new(), Vec::new())];
    while let Some((inner, way, mut ancestors)) = waiting.pop() {
        let real = inner.path().canonicalize().ok();
        // All that a link back to a parent leads to is listed already.
        if ancestors.contains(&real) {
            continue;
        }
        ancestors.push(real);
        for child in children(&inner)? {
            let path = way.join(child.location.path().file_name().unwrap_or_default());
            if !child.is_folder() {
                files.extend(Some(path).filter(|it| !skip(it)));
            } else if ancestors.len() < depth && !skip(&path) {
                waiting.push((child.location, path, ancestors.clone()));
            }
        }
    }
    Ok(files)
}

/// Whether a file or folder of this name is one that a desktop leaves behind.
pub fn is_litter(name: &str) -> bool {
    let litter = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
    name.starts_with("._") || litter.iter().any(|it| name.eq_ignore_ascii_case(it))
}

pub fn decode(name: &OsStr) -> String {
    text::escaped_name(name.as_bytes())
}

pub fn file_name(path: &Path) -> String {
    decode(path.file_name().unwrap_or_default())
}

pub fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with('.')
}

/// Whether a path from a folder leads to something in it.
pub fn stays_inside(path: &Path) -> bool {
    (path.components()).all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

pub fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// `("a.b", "c")` for `a.b.c`, and `("a", "")` for `a`.
pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}
