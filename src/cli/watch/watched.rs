//! Which files a run reads, and whether an event is about one of them.
//!
//! Folders are watched rather than files, because many editors save by renaming a new file over
//! the old. A watch ends with its folder, so one that is deleted and made again is watched anew.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::compile::Source;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::judge::Judge;
use crate::problem::{ReferenceSource, SETTINGS_FILES, cph_files, is_named_as_test};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tests {
    Watched,
    /// `stress --save` writes tests, and must not set itself off.
    Ignored,
}

pub struct Watched {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Each is held open while it is watched, so that no new folder can get its inode number.
    folders: HashMap<PathBuf, Option<File>>,
    files: HashSet<PathBuf>,
    /// Any test file that appears in one of these counts.
    test_folders: HashSet<PathBuf>,
}

impl Watched {
    pub fn new(file: Option<&Path>) -> Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender).map_err(cannot_watch)?,
            events,
            folders: HashMap::new(),
            files: HashSet::from_iter(file.and_then(in_real_folder)),
            test_folders: HashSet::new(),
        })
    }

    /// Adds the files that a run would now read.
    pub fn update(&mut self, judge: &Judge, sources: &[Source], tests: Tests) -> Result<()> {
        for file in sources_and_settings(judge, sources) {
            // A link and its target can each be replaced.
            self.files.extend(in_real_folder(file.path()));
            self.files.extend(file.path().canonicalize());
        }
        let stored = (judge.problem.tests.iter()).filter(|_| tests == Tests::Watched);
        let stored = stored.flat_map(|test| [&test.input].into_iter().chain(&test.answer));
        for file in stored.filter_map(|it| in_real_folder(it.path())) {
            self.test_folders.extend(file.parent().map(Path::to_owned));
            self.files.insert(file);
        }
        self.watch_folders()
    }

    fn watch_folders(&mut self) -> Result<()> {
        for folder in self.files.iter().filter_map(|file| file.parent()) {
            self.folders.entry(folder.to_owned()).or_default();
        }
        for (folder, held) in &mut self.folders {
            if is_new(folder, held) {
                let _ = self.watcher.unwatch(folder);
                *held = File::open(folder).ok();
                let watching = self.watcher.watch(folder, RecursiveMode::NonRecursive);
                match watching {
                    // It is gone again already.
                    Err(cause) if matches!(cause.kind, ErrorKind::PathNotFound) => *held = None,
                    other => other.map_err(cannot_watch)?,
                }
            }
        }
        Ok(())
    }

    /// A file that changed, or a folder that was made again, if there is one within `wait`.
    pub fn change(&mut self, wait: Duration) -> Result<Option<PathBuf>> {
        if let Ok(Ok(event)) = self.events.recv_timeout(wait)
            && !matches!(event.kind, EventKind::Access(_))
            && let Some(path) = event.paths.into_iter().find(|path| self.concerns(path))
        {
            return Ok(Some(path));
        }
        let remade = self.folders.iter().find(|(it, held)| is_new(it, held));
        let Some(folder) = remade.map(|(folder, _)| folder.clone()) else {
            return Ok(None);
        };
        self.watch_folders().map(|()| Some(folder))
    }

    fn concerns(&self, path: &Path) -> bool {
        let is_among_tests = (path.parent()).is_some_and(|it| self.test_folders.contains(it));
        self.files.contains(path) || is_among_tests && is_named_as_test(path)
    }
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

/// Whether there is a folder at this path, and it is not the one that is held.
fn is_new(folder: &Path, held: &Option<File>) -> bool {
    let identity = |it: fs::Metadata| (it.dev(), it.ino());
    let held = held.as_ref().and_then(|it| it.metadata().ok());
    fs::metadata(folder).is_ok_and(|now| now.is_dir() && Some(identity(now)) != held.map(identity))
}

fn cannot_watch(cause: notify::Error) -> Error {
    Error::judge(format!(
        "cannot watch for changes: {cause}; raise the inotify limits, or leave out --watch"
    ))
}

/// The path as events give it.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize();
    Some(folder.ok()?.join(path.file_name()?))
}
