//! Folders, zips and an assertion for the unit tests of every module.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A new temporary folder. Each item is `PATH`, which then holds its own path, or `PATH=TEXT`.
pub fn folder(items: &[&str]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in items.iter().map(|item| split(item)) {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

/// Writes `data.zip` in `parent`, with items as for `folder`.
pub fn zip(parent: &Path, items: &[&str]) -> PathBuf {
    let path = parent.join("data.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for (name, text) in items.iter().map(|item| split(item)) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    path
}

fn split(item: &str) -> (&str, &str) {
    item.split_once('=').unwrap_or((item, item))
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}
