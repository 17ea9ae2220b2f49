//! Where a class's reports are to go. A bad place is refused before the work, not after it.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::error::{Error, Result};
use crate::files::{check_target, write_whole};
use crate::grade::{Filling, Gradebook, Sheet};
use crate::report::html::{class_page, feedback};
use crate::report::{csv, sources};

#[derive(Args)]
pub struct Reports {
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Make --csv a filled-in copy of Moodle's grading worksheet or Canvas's gradebook export
    #[arg(long, value_name = "FILE", requires = "csv")]
    sheet: Option<PathBuf>,
    /// The sheet's column for the marks, where it has several
    #[arg(long, value_name = "NAME", requires = "sheet")]
    column: Option<String>,
    /// Write a report on the class, as one web page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each student, to hand back
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write the graded sources, a folder a student, for JPlag or Dolos
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
}

impl Reports {
    /// Checks each place against the paths that grading reads, and reads the sheet.
    pub fn prepare(&self, class: &Path, problems: &[&Path]) -> Result<Option<Sheet>> {
        let inputs = [problems, &[class], self.sheet.as_deref().as_slice()].concat();
        for path in self.csv.iter().chain(&self.html) {
            check_target(path, &inputs)?;
        }
        if overlap(&self.csv, &self.html) {
            let message = "--csv and --html name the same file; give each its own";
            return Err(Error::usage(message));
        } else if overlap(&self.feedback, &self.sources) {
            return Err(Error::usage("--feedback and --sources need a folder each"));
        }
        for folder in self.feedback.iter().chain(&self.sources) {
            self.check_folder(folder, class)?;
        }
        if let Some(folder) = &self.sources {
            sources::check_folder(folder)?;
        }
        let read = |path| Sheet::read(path, self.column.as_deref());
        self.sheet.as_deref().map(read).transpose()
    }

    /// One that fails does not stop the rest.
    pub fn write(
        &self,
        book: &Gradebook,
        sheet: Option<Sheet>,
        errors: &mut Vec<Error>,
    ) -> Option<Filling> {
        let mut filling = None;
        let write_marks = |path| match sheet {
            Some(sheet) => sheet.fill(book, path).map(|it| filling = Some(it)),
            None => write_whole(path, |out| csv::write(book, out)),
        };
        // The report comes last, since it repeats the warnings.
        let results = [
            self.csv.as_deref().map(write_marks),
            (self.feedback.as_ref()).map(|folder| feedback::write_all(book, folder)),
            (self.sources.as_ref()).map(|folder| sources::write_all(book, folder)),
            (self.html.as_ref()).map(|path| write_whole(path, |out| class_page::write(book, out))),
        ];
        errors.extend(results.into_iter().flatten().filter_map(Result::err));
        filling
    }

    fn check_folder(&self, folder: &Path, class: &Path) -> Result<()> {
        let refuse = |message| Err(Error::usage(message).in_file(folder.display()));
        let real = resolved(folder);
        if real.iter().any(|part| part == "..") {
            return refuse("this path leads through a folder that is not there; leave that out");
        }
        if real.starts_with(resolved(class)) {
            return refuse(
                "this is among the students' files, and would be graded next time; \
                 choose a folder outside them",
            );
        }
        let mut others = self.csv.iter().chain(&self.html);
        if others.any(|it| resolved(it).starts_with(&real)) {
            return refuse(
                "this folder is for handing on, and --csv and --html hold everyone's marks; \
                 write them elsewhere",
            );
        }
        let existing = real.ancestors().find(|it| it.exists()).unwrap_or(&real);
        let writable = match existing.is_dir() {
            true => rustix::fs::access(existing, rustix::fs::Access::WRITE_OK).map_err(Into::into),
            false => Err(io::ErrorKind::NotADirectory.into()),
        };
        writable.map_err(|cause| Error::unwritable(folder.display(), &cause))
    }
}

/// Whether both are given, and one is the other or lies in it.
fn overlap(first: &Option<PathBuf>, second: &Option<PathBuf>) -> bool {
    let [first, second] = [first, second].map(|it| it.as_deref().map(resolved));
    (first.zip(second)).is_some_and(|(a, b)| a.starts_with(&b) || b.starts_with(&a))
}

/// With links followed, as far as the path exists.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolve).unwrap_or(path.clone())
}
