//! The one temporary folder that holds all of a judge's work files.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Seek};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use crate::units::KB;

const PREFIX: &str = "minijudge-";
/// Locked for as long as the folder's judge lives.
const LOCK: &str = "minijudge.lock";

static ROOT: Mutex<Option<(TempDir, File)>> = Mutex::new(None);

/// Made on first use, and private to the user.
pub fn root() -> io::Result<PathBuf> {
    let mut root = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
    let (folder, _) = match &mut *root {
        Some(root) => root,
        None => root.insert(create()?),
    };
    Ok(folder.path().to_owned())
}

/// A new folder that is removed when it is dropped.
pub fn folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("").tempdir_in(root()?)
}

/// An unnamed file, to be read from its start.
pub fn copy_of(mut content: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile_in(root()?)?;
    io::copy(&mut content, &mut file)?;
    file.rewind().map(|()| file)
}

/// Whether a program would fail to write even a small file.
pub fn is_full() -> bool {
    copy_of(io::repeat(0).take(256 * KB)).is_err()
}

pub fn remove_all() {
    ROOT.lock().unwrap_or_else(PoisonError::into_inner).take();
}

fn create() -> io::Result<(TempDir, File)> {
    let named = std::env::var_os("TMPDIR").filter(|it| !it.is_empty());
    let parent = fs::canonicalize(named.unwrap_or("/tmp".into()))?;
    remove_abandoned(&parent);
    let mut builder = tempfile::Builder::new();
    let private = builder.permissions(Permissions::from_mode(0o700));
    let folder = private.prefix(PREFIX).tempdir_in(parent)?;
    // Locked before it gets its name, so that no other judge sees it unlocked.
    let lock = tempfile::NamedTempFile::new_in(&folder)?;
    let lock = match lock.as_file().lock() {
        Ok(()) => lock.persist(folder.path().join(LOCK))?,
        Err(_) => lock.into_file(),
    };
    Ok((folder, lock))
}

/// A judge that was killed outright could not clean up after itself.
fn remove_abandoned(parent: &Path) {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && (entry.metadata()).is_ok_and(|it| it.is_dir() && it.uid() == user);
        if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|it| it.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
