//! `--watch`: runs the same command line, without it, each time that a file is saved.
//!
//! Each run is a process of its own, so that cancelling one is the same as Ctrl-C. The files are
//! looked at again and again, because events do not come from every file system: not from
//! Windows's drives under WSL, nor from a network's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::context::{Context, Exit};
use super::problem_options::pasted_statement;
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::files::{Location, listing};
use crate::judge::Judge;
use crate::problem::{ReferenceSource, SETTINGS_FILES, Test, cph_files, is_named_as_test};
use crate::report::console;
use crate::text::printable_line;
use crate::{interrupt, process};

/// One save may be several writes; it is over after this much quiet.
const SETTLING: Duration = Duration::from_millis(100);
/// With very many files, the pause is this many times as long as the look before it.
const PAUSE_FACTOR: u32 = 10;
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// The inode, size and time of writing of each file that is there.
type Stamps = BTreeMap<PathBuf, (u64, u64, i64, i64)>;

/// `spec` may name a file. The `added` arguments take the place of `--watch`.
pub fn repeat(
    context: &Context,
    judge: &Judge,
    sources: &[Source],
    spec: Option<&str>,
    tests: &[Test],
    added: &[String],
) -> Result<Exit> {
    if context.options.json {
        let message = "--json prints one document, and --watch never ends; give only one of them";
        return Err(Error::usage(message));
    }
    let mut arguments = Vec::from_iter(std::env::args_os().skip(1));
    if let Some(at) = arguments.iter().position(|word| word == "--watch") {
        arguments.splice(at..=at, added.iter().map(OsString::from));
    }
    // The current folder may be deleted and made again.
    let home = std::env::current_dir()?;
    let stored = tests.iter().flat_map(Test::files);
    let mut files = BTreeSet::from_iter(stored.map(|it| home.join(it.path())));

    let test_folders = BTreeSet::from_iter(files.iter().filter_map(|it| Some(it.parent()?.into())));
    files.extend(spec.map(|it| home.join(it)));
    loop {
        let _ = std::env::set_current_dir(&home);
        let read = sources_and_settings(judge, sources);
        files.extend(read.iter().map(|it| home.join(it.path())));
        let look = || stamps(&files, &test_folders);
        let mut command = Command::new(process::own_executable()?);
        if let Some(paste) = pasted_statement() {
            command.stdin(fs::File::open(paste.path())?);
        }
        let before = look();
        let mut run = command.args(&arguments).spawn()?;
        let changed = next_change(before, look, &mut run);
        if let Ok(None) = run.try_wait() {
            let _ = kill_process(Pid::from_child(&run), Signal::INT);
        }
        run.wait()?;
        let name = listing::file_name(&changed?);
        console::say(&format!("\n--- {} changed ---", printable_line(&name)));
    }
}

fn next_change(mut before: Stamps, look: impl Fn() -> Stamps, run: &mut Child) -> Result<PathBuf> {
    let mut changed = None;
    let mut is_running = true;
    loop {
        interrupt::check()?;
        let started = Instant::now();
        let now = look();
        let mut files = now.keys().chain(before.keys());
        changed = match (files.find(|it| now.get(*it) != before.get(*it)), changed) {
            (None, Some(settled)) => return Ok(settled),
            (latest, first) => first.or(latest.cloned()),
        };
        before = now;
        std::thread::sleep((started.elapsed() * PAUSE_FACTOR).clamp(SETTLING, LONGEST_PAUSE));
        if is_running && run.try_wait()?.is_some() {
            interrupt::check()?;
            is_running = false;
            console::say("Watching for changes; Ctrl-C to stop");
        }
    }
}

/// Of `files`, and of any test file that has appeared in one of `test_folders`.
fn stamps(files: &BTreeSet<PathBuf>, test_folders: &BTreeSet<PathBuf>) -> Stamps {
    let entries = test_folders.iter().flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let new_tests = paths.filter(|path| is_named_as_test(path) && !files.contains(path));
    let stamp = |file: PathBuf| {
        let it = file.metadata().ok()?;
        Some((file, (it.ino(), it.len(), it.mtime(), it.mtime_nsec())))
    };
    let all = files.iter().cloned().chain(new_tests);
    all.filter_map(stamp).collect()
}

/// All the programs with what they include, the statement, and the settings.
fn sources_and_settings(judge: &Judge, solutions: &[Source]) -> Vec<Location> {
    let problem = judge.problem;
    let checking = &problem.checking;
    let helpers = checking.checker.iter().chain(&checking.interactor);
    let helpers = helpers.chain(&problem.inputs.validators);
    let mut programs = Vec::from_iter(helpers.map(|it| judge.source(&it.source)));
    programs.extend(problem.inputs.generator.iter().map(|it| judge.source(it)));
    if let Some(ReferenceSource::Program(reference)) = &problem.reference {
        programs.push(judge.source(reference));
    }
    let origins = |it: &Source| it.origins(&judge.machine.compiler.languages);
    let mut files = Vec::from_iter(programs.iter().chain(solutions).flat_map(origins).flatten());
    for solution in solutions {
        files.extend(cph_files(solution.location.path()));
    }
    files.extend(problem.statement.clone());
    if let Some(folder) = &problem.folder {
        files.extend(SETTINGS_FILES.map(|name| folder.join(name)));
    }
    files
}
