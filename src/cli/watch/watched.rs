//! Which files a run reads, and whether one has changed.
//!
//! They are looked at again and again, because events do not come from every file system: not
//! from Windows's drives under WSL, nor from a network's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::compile::Source;
use crate::files::Location;
use crate::judge::Judge;
use crate::problem::{ReferenceSource, SETTINGS_FILES, cph_files, is_named_as_test};

/// With very many files, looking takes at most one part in this many of the time.
const REST: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tests {
    Watched,
    /// `stress --save` writes tests, and must not set itself off.
    Ignored,
}

/// A file's inode, size and time of writing, if it is there.
type Stamp = Option<(u64, u64, i64, i64)>;

#[derive(Default)]
pub struct Watched {
    files: BTreeMap<PathBuf, Stamp>,
    /// Any test file that appears in one of these counts.
    test_folders: BTreeSet<PathBuf>,
    last_look: Duration,
}

impl Watched {
    pub fn add(&mut self, file: &Path) {
        // The current folder may be deleted and made again.
        if let Ok(file) = std::path::absolute(file) {
            self.files.entry(file).or_insert_with_key(|it| stamp(it));
        }
    }

    /// Adds the files that a run would now read.
    pub fn update(&mut self, judge: &Judge, sources: &[Source], tests: Tests) {
        for file in sources_and_settings(judge, sources) {
            self.add(file.path());
        }
        let stored = (judge.problem.tests.iter()).filter(|_| tests == Tests::Watched);
        for file in stored.flat_map(|test| [&test.input].into_iter().chain(&test.answer)) {
            self.add(file.path());
            let file = std::path::absolute(file.path()).unwrap_or_default();
            self.test_folders.extend(file.parent().map(Path::to_owned));
        }
        self.test_files().iter().for_each(|file| self.add(file));
    }

    /// Waits, and gives a file that has changed since the last call.
    pub fn change(&mut self, wait: Duration) -> Option<PathBuf> {
        std::thread::sleep(wait.max(self.last_look * REST).min(wait * REST));
        let started = Instant::now();
        for file in self.test_files() {
            self.files.entry(file).or_default();
        }
        let mut changed = None;
        for (file, before) in &mut self.files {
            if std::mem::replace(before, stamp(file)) != *before {
                changed.get_or_insert_with(|| file.clone());
            }
        }
        self.last_look = started.elapsed();
        changed
    }

    fn test_files(&self) -> Vec<PathBuf> {
        let entries = self.test_folders.iter().flat_map(fs::read_dir).flatten();
        let paths = entries.flatten().map(|entry| entry.path());
        paths.filter(|path| is_named_as_test(path)).collect()
    }
}

fn stamp(file: &Path) -> Stamp {
    let it = fs::metadata(file).ok()?;
    Some((it.ino(), it.len(), it.mtime(), it.mtime_nsec()))
}

/// The solutions and the problem's own programs, with all that they include, and the settings.
fn sources_and_settings(judge: &Judge, solutions: &[Source]) -> Vec<Location> {
    let problem = judge.problem;
    let helpers = (problem
        .checking
        .checker
        .iter()
        .chain(&problem.checking.interactor))
    .chain(&problem.inputs.validators);
    let mut programs = Vec::from_iter(
        helpers
            .map(|it| &it.source)
            .chain(&problem.inputs.generator),
    );
    if let Some(ReferenceSource::Program(reference)) = &problem.reference {
        programs.push(reference);
    }
    let programs = programs.into_iter().map(|it| judge.source(it));
    let mut files = Vec::new();
    for source in solutions.iter().cloned().chain(programs) {
        files.extend(
            source
                .origins(&judge.machine.compiler.languages)
                .unwrap_or_default(),
        );
    }
    files.extend(
        solutions
            .iter()
            .flat_map(|it| cph_files(it.location.path())),
    );
    if let Some(folder) = &problem.folder {
        files.extend(SETTINGS_FILES.map(|name| folder.join(name)));
    }
    files
}
