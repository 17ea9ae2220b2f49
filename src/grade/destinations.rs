//! Where a class's reports are to go. A bad place is refused before the work, not after it.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::check_target;

pub struct Destinations<'a> {
    pub csv: Option<&'a Path>,
    pub html: Option<&'a Path>,
    /// Folders.
    pub feedback: Option<&'a Path>,
    pub sources: Option<&'a Path>,
}

impl Destinations<'_> {
    /// `others` are the other paths that grading reads.
    pub fn check(&self, class: &Path, others: &[&Path]) -> Result<()> {
        let inputs = [others, &[class]].concat();
        for path in self.csv.iter().chain(&self.html) {
            check_target(path, &inputs)?;
        }
        if self.csv.is_some() && self.csv.map(resolved) == self.html.map(resolved) {
            return Err(Error::usage(
                "--csv and --html name the same file; give each its own",
            ));
        }
        let mut folders = self.feedback.iter().chain(&self.sources);
        folders.try_for_each(|folder| self.check_folder(folder, class))
    }

    fn check_folder(&self, folder: &Path, class: &Path) -> Result<()> {
        let refuse = |message| Err(Error::usage(message).in_file(folder.display()));
        let real = resolved(folder);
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
        if let Some((pages, sources)) = self.feedback.map(resolved).zip(self.sources.map(resolved))
            && (pages.starts_with(&sources) || sources.starts_with(&pages))
        {
            return refuse("--feedback and --sources need a folder each");
        }
        let existing = real.ancestors().find(|it| it.exists()).unwrap_or(&real);
        let writable = match existing.is_dir() {
            true => rustix::fs::access(existing, rustix::fs::Access::WRITE_OK).map_err(Into::into),
            false => Err(io::ErrorKind::NotADirectory.into()),
        };
        writable.map_err(|cause| Error::unwritable(folder.display(), &cause))
    }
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
