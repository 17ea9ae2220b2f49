//! Undoes a course system's renaming, since a student's files include each other by their own names.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::names::{KnownNames, is_file_of, pattern};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::Child;
use crate::language::HEADER_EXTENSIONS;

/// Copies a source or a header into `folder`, under the name that the student gave it. It is still
/// shown as the file that the teacher has. `uploads` are all of the student's files.
pub fn restore_name(
    upload: &Child,
    uploads: &[Child],
    folder: &Path,
    names: &KnownNames,
) -> Result<Child> {
    let mut file = upload.clone();
    file.name = own_name(upload, uploads, names);
    if names.is_source(&file) || is_file_of(&file, &HEADER_EXTENSIONS) {
        // Two uploads of one name are rivals, and neither may overwrite the other.
        let mut copy = folder.join(&file.name);
        let mut rivals = 0;
        while copy.exists() {
            rivals += 1;
            copy = folder.join(format!("{rivals}{}", file.name));
        }
        fs::copy(upload.location.path(), &copy)
            .map_err(|cause| Error::unreadable(&upload.location, &cause))?;
        // `part-1.h` may be what the student called it, after all.
        let _ = fs::hard_link(&copy, folder.join(&upload.name));
        file.location = Location::shown_as(copy, upload.location.to_string());
    }
    Ok(file)
}

/// The count stays if it is part of a problem's name, or tells two files apart.
fn own_name(upload: &Child, uploads: &[Child], names: &KnownNames) -> String {
    let name = without_upload_count(&upload.name);
    let is_rival = |it: &&Child| it.name == name || without_upload_count(&it.name) == name;
    let is_alone = uploads.iter().filter(is_rival).count() == 1;
    match is_alone && names.problem_called(upload.stem()).is_none() {
        true => name,
        false => upload.name.clone(),
    }
}

/// Canvas turns a second upload of `util.h` into `util-1.h`, and from the eighth on adds a UUID.
fn without_upload_count(file: &str) -> String {
    static COUNTED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+?)-(?:[0-9]+|[0-9a-f]{8}-[-0-9a-f]{27})(\.[^.]+)$"));
    COUNTED.replace(file, "$1$2").into_owned()
}
