//! Makes a folder whole or not at all: it is filled under a hidden name, and then renamed.

use std::path::Path;
use std::{fs, io};

use crate::error::{Error, Result};
use crate::files::{draft, unwritable};
use crate::interrupt;

/// Nothing is ever replaced, so `dir` must be absent or an empty folder.
pub fn require_free(dir: &Path) -> Result<()> {
    let is_empty = fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none());
    if dir.symlink_metadata().is_ok() && !is_empty {
        let message = "this exists and is not an empty folder; choose a new name";
        return Err(Error::usage(message).in_file(dir.display()));
    }
    Ok(())
}

/// `fill` gives a fault of what it copies as an `Error` inside the `io::Error`; any other fault
/// is taken to be `dir`'s.
pub fn write(dir: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    require_free(dir)?;
    let unwritable = |cause| unwritable(dir, cause);
    // The draft must be on the same file system, and no parent is made before it is whole.
    let target = std::path::absolute(dir).map_err(unwritable)?;
    let nearest = target.ancestors().find(|it| it.is_dir()).unwrap_or(&target);
    let (draft, _lock) = draft::folder_in(nearest).map_err(unwritable)?;
    fill(draft.path()).map_err(unwritable)?;
    interrupt::check()?;
    match nearest == target {
        // The folder itself stays: it may be where the user's shell is.
        true => move_contents(draft.path(), &target),
        false => fs::create_dir_all(target.parent().unwrap_or(nearest))
            .and_then(|()| fs::rename(draft.path(), &target)),
    }
    .map_err(unwritable)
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
