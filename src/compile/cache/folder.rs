//! Copies, measures and fingerprints a folder of built files.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

/// By hard links where it can. Only folders and regular files are copied.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.relative_path());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() && fs::hard_link(entry.path(), &target).is_err() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

pub fn size_of(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let found = entries.filter_map(|entry| entry.metadata().ok());
    found.filter(|it| it.is_file()).map(|it| it.len()).sum()
}

/// Finds damage, not forgery.
pub fn fingerprint(folder: &Path) -> io::Result<u64> {
    let mut hash = DefaultHasher::new();
    let mut block = vec![0; 1 << 16];
    for entry in WalkDir::new(folder).sort_by_file_name().min_depth(1) {
        let entry = entry?;
        let metadata = fs::symlink_metadata(entry.path())?;
        (entry.file_name(), metadata.mode() & 0o700).hash(&mut hash);
        if metadata.is_file() {
            let mut file = File::open(entry.path())?;
            while let count @ 1.. = file.read(&mut block)? {
                hash.write(&block[..count]);
            }
        }
    }
    Ok(hash.finish())
}

/// A cheap stand-in for the fingerprint, which saves reading a precompiled header for each build.
/// It changes when a file is written, and when the system restarts, which may have lost a write.
pub fn stamp(folder: &Path) -> io::Result<u64> {
    let mut hash = DefaultHasher::new();
    let boot = fs::read("/proc/sys/kernel/random/boot_id");
    boot.ok().hash(&mut hash);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let file = fs::symlink_metadata(&path)?;
        let changed = (file.ctime(), file.ctime_nsec());
        (path, file.ino(), file.len(), changed).hash(&mut hash);
    }
    Ok(hash.finish())
}
