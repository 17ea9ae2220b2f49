//! Writes a file, a test or a folder whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use rustix::fs::Access;

use super::content::Content;
use super::draft::{self, Draft};
use super::listing::folder_of;
use super::location::Location;
use crate::error::{Error, Result};
use crate::interrupt;

/// `fill` writes to a temporary file beside `path`, which then takes its place.
pub fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let draft = Draft::write(path, None, fill).map_err(|cause| unwritable(path, cause))?;
    interrupt::check()?;
    publish(draft, path)
}

/// Writes a test, making its folder if need be. Neither file changes until both are ready.
pub fn write_pair(input_path: &Path, answer_extension: &str, pair: [&Content; 2]) -> Result<()> {
    if let Some(folder) = input_path.parent() {
        fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder.display(), &cause))?;
    }
    let draft = |path: &Path, leader, content: &Content| {
        Draft::write(path, leader, |file| content.copy_to(file))
            .map_err(|cause| unwritable(path, cause))
    };
    let answer_path = input_path.with_extension(answer_extension);
    let input = draft(input_path, None, pair[0])?;
    let answer = draft(&answer_path, input.as_ref(), pair[1])?;
    interrupt::check()?;
    publish(input, input_path)?;
    publish(answer, &answer_path)
}

/// Refuses a file that could not be written, or is among `inputs`, before the work that fills it.
pub fn check_target(path: &Path, inputs: &[&Path]) -> Result<()> {
    // An earlier report or export may well lie in a folder that is read.
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_report = matches!(extension.to_str(), Some("csv" | "html" | "htm" | "zip"));
    let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
    let holds = |input: &Path, real: &Path| real == input || !is_report && real.starts_with(input);
    if (path.canonicalize()).is_ok_and(|real| inputs.any(|input| holds(&input, &real))) {
        let message = "this command reads this file, and it would be lost; choose another name";
        return Err(Location::new(path).error(message));
    }
    let writable = match path.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false if path.exists() && !path.is_file() => Ok(()),
        false => rustix::fs::access(folder_of(path), Access::WRITE_OK).map_err(io::Error::from),
    };
    writable.map_err(|cause| Error::unwritable(path.display(), &cause))
}

fn publish(draft: Option<Draft>, path: &Path) -> Result<()> {
    (draft.map_or(Ok(()), Draft::publish)).map_err(|cause| unwritable(path, cause))
}

/// A fault of what is being written comes as an `Error` inside `cause`. Any other is the path's.
pub fn unwritable(path: &Path, cause: io::Error) -> Error {
    let own = cause.downcast::<Error>();
    own.unwrap_or_else(|cause| Error::unwritable(path.display(), &cause))
}

/// `fill` fills a hidden folder, which is then renamed. Nothing is ever replaced, so `dir` must be
/// absent or an empty folder.
pub fn write_folder(dir: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let is_empty = fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none());
    if dir.symlink_metadata().is_ok() && !is_empty {
        let message = "this exists and is not an empty folder; choose a new name";
        return Err(Location::new(dir).error(message));
    }
    let unwritable = |cause| unwritable(dir, cause);
    // The draft must be on the same file system, and no parent is made before it is whole.
    let target = std::path::absolute(dir).map_err(unwritable)?;
    let nearest = target.ancestors().find(|it| it.is_dir()).unwrap_or(&target);
    let (draft, _lock) = draft::folder_in(nearest).map_err(unwritable)?;
    fill(draft.path()).map_err(unwritable)?;
    interrupt::check()?;
    if nearest == target {
        // The folder itself stays: it may be where the user's shell is.
        return move_contents(draft.path(), &target).map_err(unwritable);
    }
    fs::create_dir_all(folder_of(&target)).map_err(unwritable)?;
    fs::rename(draft.path(), &target).map_err(unwritable)
}

fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    let names = fs::read_dir(from)?.map(|entry| Ok(entry?.file_name()));
    let names = names.collect::<io::Result<Vec<_>>>()?;
    let moved = (names.iter()).try_for_each(|name| fs::rename(from.join(name), to.join(name)));
    if moved.is_err() {
        for name in &names {
            let _ = fs::rename(to.join(name), from.join(name));
        }
    }
    moved
}
