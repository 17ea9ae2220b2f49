//! A file that is written under a hidden name, and then renamed into its place.
//!
//! A judge that is killed outright leaves its drafts behind, perhaps with a test's input in place
//! and its answer not. So a writer locks the folder, and an answer's draft is named after both
//! its input's draft and its own place. Whoever next finds drafts in an unlocked folder can then
//! finish the pair, and remove the rest.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, BufWriter, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

const PREFIX: &str = ".minijudge-draft-";
const RANDOM_LETTERS: usize = 8;
const LONGEST_NAME: usize = 255;
/// Tidying is brief. A lock that outlasts these is some other program's, and keeps tidiers out too.
const LOCK_ATTEMPTS: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

pub struct Draft {
    file: NamedTempFile,
    place: PathBuf,
    _lock: Option<File>,
}

impl Draft {
    /// `None` for a device or a pipe, which is written through at once, since it cannot be
    /// replaced. `leader` is the draft of a test's input, and this one, its answer, the follower:
    /// once the leader is published, the follower will be too, even if the judge is killed.
    pub fn write(
        place: &Path,
        leader: Option<&Self>,
        fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<Option<Self>> {
        let write_to = |file: &File| {
            let mut writer = BufWriter::new(file);
            fill(&mut writer)?;
            writer.flush()
        };
        let existing = fs::metadata(place).ok();
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return write_to(&File::options().write(true).open(place)?).map(|()| None);
        }
        // Following a link keeps it a link.
        let place = (place.canonicalize()).or_else(|_| std::path::absolute(place))?;
        let folder = place.parent().unwrap_or(&place);
        let _lock = claim(folder);
        let follower = leader.and_then(|it| it.name_of_follower(&place));
        let mut builder = builder();
        if let Some(name) = &follower {
            builder.prefix(name).rand_bytes(0);
        }
        builder.permissions(existing.map_or(Permissions::from_mode(0o666), |it| it.permissions()));
        let file = builder.tempfile_in(folder).map_err(|cause| cause.kind())?;
        write_to(file.as_file())?;
        Ok(Some(Self { file, place, _lock }))
    }

    pub fn publish(self) -> io::Result<()> {
        self.file.persist(&self.place)?;
        Ok(())
    }

    fn name_of_follower(&self, place: &Path) -> Option<OsString> {
        let mut name = self.file.path().file_name()?.to_owned();
        name.push(place.file_name()?);
        (self.place.parent() == place.parent() && name.len() <= LONGEST_NAME).then_some(name)
    }
}

/// A folder to fill and then rename, and the lock to hold meanwhile.
pub fn folder_in(parent: &Path) -> io::Result<(TempDir, Option<File>)> {
    let lock = claim(parent);
    let anyones = Permissions::from_mode(0o777);
    let folder = builder().permissions(anyones).tempdir_in(parent);
    Ok((folder.map_err(|cause| cause.kind())?, lock))
}

pub fn is_draft(name: &OsStr) -> bool {
    name.as_bytes().starts_with(PREFIX.as_bytes()) && name.len() >= PREFIX.len() + RANDOM_LETTERS
}

/// Finishes or removes the drafts in `folder`, unless their writer is still at work.
pub fn tidy(folder: &Path) {
    let Some(_lock) = File::open(folder).ok().filter(|it| it.try_lock().is_ok()) else {
        return;
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name());
    let drafts: BTreeSet<OsString> = names.filter(|name| is_draft(name)).collect();
    // Backwards, so that a follower never outlasts a leader that was not published.
    for name in drafts.iter().rev() {
        let (leader, place) = name.as_bytes().split_at(PREFIX.len() + RANDOM_LETTERS);
        let path = folder.join(name);
        let _ = match place.is_empty() || drafts.contains(OsStr::from_bytes(leader)) {
            true => fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)),
            false => fs::rename(&path, folder.join(OsStr::from_bytes(place))),
        };
    }
}

fn builder<'a>() -> tempfile::Builder<'a, 'a> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS);
    builder
}

/// Tidies a folder when it is first written to, and then keeps others from tidying it.
fn claim(folder: &Path) -> Option<File> {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if (TIDIED.lock()).is_ok_and(|mut tidied| tidied.insert(folder.to_owned())) {
        tidy(folder);
    }
    let lock = File::open(folder).ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match lock.try_lock_shared() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            _ => break,
        }
    }
    Some(lock)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Location, listing};

    fn draft(place: &Path, leader: Option<&Draft>) -> Draft {
        let draft = Draft::write(place, leader, |file| file.write_all(b"new"));
        draft.unwrap().unwrap()
    }

    /// As when the process dies: the lock goes, and the file stays.
    fn abandon(draft: Draft) {
        draft._lock.unwrap().unlock().unwrap();
        draft.file.keep().unwrap();
    }

    #[test]
    fn a_pair_is_old_or_new_as_a_whole_wherever_its_writer_was_killed() {
        for (published, expected) in [(false, "old"), (true, "new")] {
            let folder = crate::files::fixture::folder(&["1.in=old", "1.out=old"]);
            let [input, answer] = ["1.in", "1.out"].map(|it| folder.path().join(it));
            let leader = draft(&input, None);
            let follower = draft(&answer, Some(&leader));
            let list = || listing::files_under(&Location::new(folder.path()), 1, |_| false);
            list().unwrap();
            assert!(leader.file.path().exists() && follower.file.path().exists());

            if published {
                leader._lock.as_ref().unwrap().unlock().unwrap();
                leader.publish().unwrap();
            } else {
                abandon(leader);
            }
            abandon(follower);
            assert_eq!(list().unwrap().len(), 2);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
            for path in [input, answer] {
                assert_eq!(fs::read_to_string(path).unwrap(), expected);
            }
        }
    }
}
