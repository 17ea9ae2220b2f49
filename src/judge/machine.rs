//! What all of one command's judging shares: the compiler, the cores and the listener.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

use crate::compile::{Build, Compiler, Flavor, Source};
use crate::error::Result;
use crate::event::{Event, Listener};
use crate::files::scratch;

pub struct Machine {
    pub compiler: Compiler,
    pub jobs: usize,
    listener: Listener,
    cores: RwLock<()>,
    /// Of every problem that the command judges.
    test_folders: Mutex<BTreeSet<PathBuf>>,
}

impl Machine {
    pub fn new(compiler: Compiler, jobs: usize, listener: Listener) -> Self {
        Self {
            compiler,
            jobs,
            listener,
            cores: RwLock::new(()),
            test_folders: Mutex::default(),
        }
    }

    pub fn begin(&self, activity: &str, steps: Option<u64>) {
        (self.listener)(Event::Begin { activity, steps });
    }

    pub fn advance(&self, steps: u64) {
        (self.listener)(Event::Advance(steps));
    }

    pub fn build(&self, source: &Source, flavor: Flavor) -> Result<Build> {
        let build = self.alongside_others(|| self.compiler.build(source, flavor))?;
        let path = source.location.to_string();
        (self.listener)(Event::Built {
            path: &path,
            command: &build.command,
            from_cache: build.from_cache,
        });
        Ok(build)
    }

    /// No program that starts from now on can see these files, or any beside them.
    pub(super) fn hide(&self, test_files: &[PathBuf]) {
        // Resolving a path takes a system call for each part, and most tests share their folder.
        let folder_of = |file: &PathBuf| match file.is_symlink() {
            true => Some(file.canonicalize().ok()?.parent()?.to_owned()),
            false => Some(Path::new(".").join(file.parent()?)),
        };
        let named = BTreeSet::from_iter(test_files.iter().filter_map(folder_of));
        let mut folders = (self.test_folders.lock()).unwrap_or_else(PoisonError::into_inner);
        folders.extend(named.iter().filter_map(|it| it.canonicalize().ok()));
    }

    /// The scratch folder has unpacked tests, and the answers that checkers are given.
    pub(super) fn hidden(&self) -> Result<Vec<PathBuf>> {
        let folders = (self.test_folders.lock()).unwrap_or_else(PoisonError::into_inner);
        Ok(folders.iter().cloned().chain([scratch::root()?]).collect())
    }

    /// All work that takes a core goes through this or `alone`. The calls must not nest.
    pub(super) fn alongside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.cores.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    pub(super) fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _exclusive = self.cores.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}
