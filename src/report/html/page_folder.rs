//! The folder of feedback pages, which may also hold the teacher's own files.
//!
//! Each page ends in a seal made of its name and its text. Only a page that is just as we left it
//! is ours to remove: one that was edited or renamed is the teacher's.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::files::{Location, listing, write_whole};
use crate::text::listed;
use crate::units::MB;
use crate::warning::{About, warn};

const SEAL_START: &str = "<!-- seal ";
const PAGE_MARK: &str = "<main class=\"feedback\">";

enum Found {
    Sealed,
    /// Its seal is broken.
    Changed,
    /// A page with no seal, as earlier releases wrote.
    Unsealed,
    Other,
}

pub fn write_page(folder: &Path, name: &str, page: &str) -> Result<()> {
    let path = folder.join(name);
    if path.exists() && matches!(identify(&path), Found::Changed | Found::Other) {
        let message = "a student's page belongs here, but this file is yours, or you have edited it; \
                       move it away, and grade again";
        return Err(Error::usage(message).in_file(path.display()));
    }
    write_whole(&path, |out| write!(out, "{page}{}", seal(name, page)))
}

/// A page of someone who is no longer in the class would be handed out with the rest.
pub fn remove_stale_pages(folder: &Path, current: &HashSet<&str>) -> Result<()> {
    let mut removed = Vec::new();
    let mut kept = Vec::new();
    for child in listing::children(&Location::new(folder))? {
        if current.contains(&*child.name) || !child.name.ends_with(".html") {
            continue;
        }
        match identify(child.location.path()) {
            Found::Sealed => {
                let removal = fs::remove_file(child.location.path());
                removal.map_err(|cause| Error::unwritable(&child.location, &cause))?;
                removed.push(child.name);
            }
            Found::Changed | Found::Unsealed => kept.push(child.name),
            Found::Other => {}
        }
    }
    let report = |names: Vec<String>, fate: &str| {
        let folder = folder.display();
        let list = listed(&names, 10);
        if !list.is_empty() {
            let message = format!("{folder}: pages of no student in this class {fate}: {list}");
            warn(About::Class, message);
        }
    };
    report(removed, "were removed");
    report(kept, "may be yours, and were kept");
    Ok(())
}

fn identify(path: &Path) -> Found {
    let bytes = Location::new(path).read(64 * MB).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    match text.rfind(SEAL_START).map(|at| text.split_at(at)) {
        Some((page, end)) if end == seal(&listing::file_name(path), page) => Found::Sealed,
        _ if !text.contains(PAGE_MARK) => Found::Other,
        Some(_) => Found::Changed,
        None => Found::Unsealed,
    }
}

fn seal(name: &str, page: &str) -> String {
    let digest = Sha256::new().chain_update(name).chain_update(page);
    let digest = BASE64_STANDARD.encode(digest.finalize());
    format!("{SEAL_START}{digest} -->\n")
}
