//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use rustix::fs::Access;

use super::content::Content;
use super::draft::Draft;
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
pub fn write_pair(
    input_path: &Path,
    answer_extension: &str,
    input: &Content,
    answer: &Content,
) -> Result<()> {
    if let Some(folder) = input_path.parent() {
        fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder.display(), &cause))?;
    }
    let draft = |path: &Path, leader, content: &Content| {
        Draft::write(path, leader, |file| content.copy_to(file))
            .map_err(|cause| unwritable(path, cause))
    };
    let answer_path = input_path.with_extension(answer_extension);
    let input = draft(input_path, None, input)?;
    let answer = draft(&answer_path, input.as_ref(), answer)?;
    interrupt::check()?;
    publish(input, input_path)?;
    publish(answer, &answer_path)
}

/// Refuses a file that could not be written, or is among `inputs`, before the work that fills it.
pub fn check_target(path: &Path, inputs: &[&Path]) -> Result<()> {
    // An earlier report or export may well lie in a folder that is read.
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_product = matches!(extension.to_str(), Some("csv" | "html" | "htm" | "zip"));
    let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
    let holds = |input: &Path, real: &Path| real == input || !is_product && real.starts_with(input);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_not_replaced_unless_its_answer_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("1.in");
        fs::write(&input, "old").unwrap();
        fs::create_dir(folder.path().join("1.out")).unwrap();
        let new = Content::from(b"new".to_vec());
        assert!(write_pair(&input, "out", &new, &new).is_err());
        assert_eq!(fs::read(&input).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
