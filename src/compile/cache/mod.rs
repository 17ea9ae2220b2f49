//! Finished builds, keyed by content and shared between judges.
//!
//! An entry is a folder that appears by one rename. Its manifest vouches for its files, carries
//! the time of last use, and is locked by whoever is using the entry.

mod folder;

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use rustix::fs::Access;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir};

use self::folder::{copy_tree, fingerprint, size_of, stamp};
use crate::files::scratch;
use crate::units::GB;
use crate::warning::{About, warn};

pub const CACHE_LIMIT: u64 = 2 * GB;
const KEY_BYTES: usize = 20;
const MANIFEST: &str = "manifest.json";
const FILES: &str = "files";
const DRAFT: &str = "minijudge-draft-";
/// Holds the stamp that the files had when their fingerprint was last checked.
const CHECKED: &str = "checked";
/// A precompiled header is some 100 MB, and a class may ask for one a student.
const MOST_NEW_SHARED: u64 = 12;
/// A folder with no manifest is one that another judge is using, until it is this old.
const DRAFT_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);
/// An empty file, written at each trim.
const TRIMMED: &str = "minijudge-trimmed";
/// A trim measures every entry, which can take longer than a small build does.
const BETWEEN_TRIMS: Duration = Duration::from_secs(60);
const MOST_UNTRIMMED: u64 = CACHE_LIMIT / 8;

static SCRATCH_CAN_EXECUTE: LazyLock<bool> =
    LazyLock::new(|| scratch::root().is_ok_and(|root| can_execute(&root)));

/// What a compiler did. The folder is a private one, so that deleting the cache cannot fail a run.
pub struct Compiled {
    pub succeeded: bool,
    pub log: BuildLog,
    pub folder: TempDir,
}

/// What a build remembers besides its files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BuildLog {
    pub command: String,
    pub output: String,
    pub notes: Vec<String>,
    pub is_static: bool,
    /// It has no flavor, even if one was asked for.
    pub is_plain: bool,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    fingerprint: u64,
    log: BuildLog,
}

impl Manifest {
    fn vouches_for(&self, files: &Path) -> bool {
        fingerprint(files).ok() == Some(self.fingerprint)
    }
}

/// While this lives, the entry is not evicted.
pub struct CacheEntry {
    pub files: PathBuf,
    stamp: u64,
    _lock: File,
}

impl CacheEntry {
    /// Whether nothing has touched its files since it was loaded.
    pub fn is_intact(&self) -> bool {
        stamp(&self.files).ok() == Some(self.stamp)
    }
}

type SharedEntry = OnceLock<Option<Arc<CacheEntry>>>;

#[derive(Default)]
pub struct Cache {
    pub root: PathBuf,
    builds: PathBuf,
    added_since_trim: AtomicU64,
    shared: Mutex<HashMap<String, Arc<SharedEntry>>>,
    new_shared: AtomicU64,
}

pub fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    let hex = hash.finalize().into_iter().map(|it| format!("{it:02x}"));
    hex.take(KEY_BYTES).collect()
}

impl Cache {
    pub fn locate() -> Self {
        let chosen = std::env::var_os("MINIJUDGE_CACHE_DIR").filter(|it| !it.is_empty());
        let root = match (chosen, etcetera::choose_base_strategy()) {
            (Some(chosen), _) => chosen.into(),
            (None, Ok(folders)) => folders.cache_dir().join("minijudge"),
            (None, Err(_)) => "/var/cache/minijudge".into(),
        };
        let mut cache = Self::default();
        cache.root = std::path::absolute(&root).unwrap_or(root);
        cache.builds = cache.root.join("builds");
        cache
    }

    /// A new folder that programs can be started from: a temporary one, unless those are `noexec`.
    pub fn work_folder(&self) -> io::Result<TempDir> {
        match *SCRATCH_CAN_EXECUTE {
            true => scratch::folder(),
            false => self.draft().or_else(|_| scratch::folder()),
        }
    }

    fn draft(&self) -> io::Result<TempDir> {
        self.check_usable()?;
        TempDir::with_prefix_in(DRAFT, &self.builds)
    }

    /// A damaged entry reads as none, here and in `fetch`.
    fn load(&self, key: &str) -> Option<CacheEntry> {
        let (_lock, manifest) = self.open(key)?;
        let files = self.builds.join(key).join(FILES);
        let checked = self.builds.join(key).join(CHECKED);
        let stamp = stamp(&files).ok()?;
        if !fs::read(&checked).is_ok_and(|it| it == stamp.to_le_bytes()) {
            if !manifest.vouches_for(&files) {
                return None;
            }
            let _ = fs::write(checked, stamp.to_le_bytes());
        }
        Some(CacheEntry {
            files,
            stamp,
            _lock,
        })
    }

    /// A copy of a finished build, if it is there.
    pub fn fetch(&self, key: &str) -> Option<Compiled> {
        let (_lock, manifest) = self.open(key)?;
        let folder = self.work_folder().ok()?;
        copy_tree(&self.builds.join(key).join(FILES), folder.path()).ok()?;
        manifest.vouches_for(folder.path()).then_some(Compiled {
            succeeded: true,
            log: manifest.log,
            folder,
        })
    }

    pub fn keep(&self, key: &str, built: &Compiled) {
        if let Err(cause) = self.store(key, built.folder.path(), built.log.clone()) {
            let message = format!(
                "the cache {} cannot be used ({cause}), so builds are not kept; set \
                 MINIJUDGE_CACHE_DIR to a writable folder with room",
                self.root.display()
            );
            warn(About::Machine, message);
        }
    }

    /// An entry that many builds read. The first to need it makes it, and the others wait.
    pub fn shared(&self, key: &str, make: impl Fn() -> Option<TempDir>) -> Option<Arc<CacheEntry>> {
        let mut all = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = all.entry(key.to_owned()).or_default().clone();
        drop(all);
        let add = || {
            self.check_usable().ok()?;
            if self.new_shared.fetch_add(1, Ordering::Relaxed) >= MOST_NEW_SHARED {
                return None;
            }
            self.store(key, make()?.path(), BuildLog::default()).ok()?;
            self.load(key)
        };
        let find = || self.load(key).or_else(add).map(Arc::new);
        slot.get_or_init(find).clone()
    }

    pub fn has(&self, key: &str) -> bool {
        self.builds.join(key).join(MANIFEST).exists()
    }

    fn open(&self, key: &str) -> Option<(File, Manifest)> {
        let lock = File::open(self.builds.join(key).join(MANIFEST)).ok()?;
        let _ = lock.lock_shared();
        let manifest = serde_json::from_reader(io::BufReader::new(&lock)).ok()?;
        let _ = lock.set_modified(SystemTime::now());
        Some((lock, manifest))
    }

    pub fn check_usable(&self) -> io::Result<()> {
        let mut private = DirBuilder::new();
        private.recursive(true).mode(0o700).create(&self.builds)?;
        rustix::fs::access(&self.builds, Access::WRITE_OK)?;
        match can_execute(&self.builds) {
            true => Ok(()),
            false => Err(io::Error::other("it is mounted noexec")),
        }
    }

    /// Copies the files of `built`, which stays as it is.
    pub fn store(&self, key: &str, built: &Path, log: BuildLog) -> io::Result<()> {
        let draft = self.draft()?;
        let place = self.builds.join(key);
        let files = draft.path().join(FILES);
        copy_tree(built, &files)?;
        let fingerprint = fingerprint(&files)?;
        let manifest = serde_json::to_vec(&Manifest { fingerprint, log })?;
        fs::write(draft.path().join(MANIFEST), manifest)?;
        let size = size_of(draft.path());
        // If the place is taken, another judge was quicker, or else the entry there is damaged.
        if fs::rename(&draft, &place).is_err() && self.load(key).is_none() {
            let _ = fs::remove_dir_all(&place).or_else(|_| fs::remove_file(&place));
            fs::rename(&draft, &place)?;
        }
        if self.added_since_trim.fetch_add(size, Ordering::Relaxed) > MOST_UNTRIMMED {
            self.trim();
        }
        Ok(())
    }

    pub fn size(&self) -> u64 {
        size_of(&self.builds)
    }

    /// Drops what was used least recently, until the rest fits.
    fn trim(&self) {
        self.added_since_trim.store(0, Ordering::Relaxed);
        let _ = fs::write(self.builds.join(TRIMMED), "");
        let listed = fs::read_dir(&self.builds).into_iter().flatten().flatten();
        let folders = listed.filter(|it| is_ours(&it.file_name().to_string_lossy()));
        let measured = |it: PathBuf| (modified(&it.join(MANIFEST)), size_of(&it), it);
        let entries = BTreeSet::from_iter(folders.map(|it| measured(it.path())));
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, folder) in entries {
            let lock = File::open(folder.join(MANIFEST));
            let evict = match &lock {
                Ok(lock) => total > CACHE_LIMIT && lock.try_lock().is_ok(),
                Err(_) => modified(&folder).is_some_and(|it| it + DRAFT_LIFE < SystemTime::now()),
            };
            if evict && fs::remove_dir_all(folder).is_ok() {
                total -= size;
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let since_trim = modified(&self.builds.join(TRIMMED)).and_then(|it| it.elapsed().ok());
        if *self.added_since_trim.get_mut() > 0 && since_trim.is_none_or(|it| it > BETWEEN_TRIMS) {
            self.trim();
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|it| it.modified()).ok()
}

/// The cache may have been pointed at a folder that holds the user's own files too.
fn is_ours(name: &str) -> bool {
    name.starts_with(DRAFT)
        || (name.len() == 2 * KEY_BYTES && name.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Not on a file system that is mounted `noexec`.
fn can_execute(folder: &Path) -> bool {
    let mut builder = tempfile::Builder::new();
    let executable = builder.permissions(Permissions::from_mode(0o700));
    let is_refused = |it: NamedTempFile| rustix::fs::access(it.path(), Access::EXEC_OK).is_err();
    !executable.tempfile_in(folder).is_ok_and(is_refused)
}
