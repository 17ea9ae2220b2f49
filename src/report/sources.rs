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
use crate::grade::{Gradebook, Graded};

const LIST: &str = "info.csv";
const HEADINGS: [&str; 3] = ["filename", "full_name", "labels"];

/// Any other file would be compared with the students', or be lost.
pub fn check_folder(folder: &Path) -> Result<()> {
    let mut ours = HashSet::<PathBuf>::new();
    if let Ok(mut list) = csv::Reader::from_path(folder.join(LIST))
        && list.headers().is_ok_and(|it| it == HEADINGS[..])
    {
        ours.extend(
            list.records()
                .flatten()
                .map(|it| it[0].trim_start_matches("./").into()),
        );
        ours.insert(LIST.into());
    }
    let files = match folder.exists() {
        true => listing::files_under(&Location::new(folder), usize::MAX, |it| ours.contains(it))?,
        false => Vec::new(),
    };
    files.first().map_or(Ok(()), |file| {
        let message = "--sources did not write this; move it away, or choose another folder";
        Err(Error::usage(message).in_file(folder.join(file).display()))
    })
}

pub fn write_all(book: &Gradebook, folder: &Path) -> Result<()> {
    let mut files = Vec::new();
    for (student, stem) in file_stems(&book.students) {
        let graded = student.work.iter().filter(|it| it.mark().is_some());
        for work in graded {
            let problem = &work.submission.problem;
            let mut place = PathBuf::from(&stem);
            place.extend((book.problems.len() > 1).then(|| harmless(problem)));
            let named = work.files.iter().zip(own_paths(work));
            files.extend(
                named.map(|(file, path)| (file, place.join(path), student.label(), problem)),
            );
        }
    }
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
        for (_, path, student, problem) in &files {
            let path = format!("./{}", path.display());
            list.write_record([path, as_text(student), as_text(problem)])?;
        }
        list.flush()
    })?;
    for (file, path, ..) in files {
        let (path, bytes) = (folder.join(path), file.read(u64::MAX)?);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(unwritable)?;
        write_whole(&path, |out| out.write_all(&bytes))?;
    }
    Ok(())
}

/// Each file's name, under a number if another has it too.
fn own_paths(work: &Graded) -> impl Iterator<Item = PathBuf> {
    let mut taken = HashSet::new();
    work.files.iter().enumerate().map(move |(at, file)| {
        let name = listing::file_name(file.path());
        match taken.insert(name.clone()) {
            true => PathBuf::from(name),
            false => Path::new(&at.to_string()).join(name),
        }
    })
}
