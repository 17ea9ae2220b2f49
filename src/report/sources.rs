//! The sources that were graded, a folder a student, for a similarity checker.
//!
//! JPlag reads the folders, and Dolos the list beside them. The list also tells which files are
//! ours to remove at the next grading.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::csv::as_text;
use super::file_names::{file_stems, harmless};
use crate::error::{Error, Result};
use crate::files::{Location, listing, write_whole};
use crate::grade::Gradebook;

const LIST: &str = "info.csv";
const HEADINGS: [&str; 3] = ["filename", "full_name", "labels"];

/// Any other file would be compared with the students', or be lost.
pub fn check_folder(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let mut ours = HashSet::new();
    if let Ok(mut list) = csv::Reader::from_path(folder.join(LIST))
        && list.headers().is_ok_and(|it| it == HEADINGS[..])
    {
        ours.extend(list.records().flatten().map(|it| folder.join(&it[0])));
        ours.insert(folder.join(LIST));
    }
    let is_ours = |file: &Path| ours.contains(&folder.join(file));
    let files = listing::files_under(&Location::new(folder), usize::MAX, is_ours)?;
    files.first().map_or(Ok(()), |file| {
        let message = "--sources did not write this; move it away, or choose another folder";
        Err(Error::usage(message).in_file(folder.join(file).display()))
    })
}

/// Each source, its path in the folder, and its student and problem.
fn entries(book: &Gradebook) -> Vec<(&Location, PathBuf, [String; 2])> {
    let mut entries = Vec::new();
    for (student, stem) in file_stems(&book.students) {
        for work in student.work.iter().filter(|it| it.mark().is_some()) {
            let problem = &work.submission.problem;
            let mut taken = HashSet::new();
            for (at, source) in work.files.iter().enumerate() {
                let name = listing::file_name(source.path());
                let mut path = PathBuf::from(&stem);
                path.extend((book.problems.len() > 1).then(|| harmless(problem)));
                // A second file of one name goes under a number.
                path.extend((!taken.insert(name.clone())).then(|| at.to_string()));
                entries.push((source, path.join(name), [student.label(), problem.clone()]));
            }
        }
    }
    entries
}

pub fn write_all(book: &Gradebook, folder: &Path) -> Result<()> {
    let entries = entries(book);
    check_folder(folder)?;
    let unwritable = |cause| Error::unwritable(folder.display(), &cause);
    fs::create_dir_all(folder).map_err(unwritable)?;
    for child in listing::children(&Location::new(folder))? {
        if child.kind.is_dir() {
            fs::remove_dir_all(child.location.path()).map_err(unwritable)?;
        }
    }
    write_whole(&folder.join(LIST), |out| {
        let mut list = csv::Writer::from_writer(out);
        list.write_record(HEADINGS)?;
        for (_, path, [student, problem]) in &entries {
            let path = format!("./{}", path.display());
            list.write_record([path, as_text(student), as_text(problem)])?;
        }
        list.flush()
    })?;
    for (source, path, _) in entries {
        let path = folder.join(path);
        let bytes = source.read(u64::MAX)?;
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(unwritable)?;
        write_whole(&path, |out| out.write_all(&bytes))?;
    }
    Ok(())
}
