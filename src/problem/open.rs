//! From what the user typed to a folder, and from the folder to its format.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::mem;
use std::path::Path;

use super::bundled::unknown;
use super::formats::{has_settings, native};
use super::model::{BUILTIN, Problem, TestStorage};
use super::plain::Scope;
use super::{bundled, formats, scoring};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Location, archive, listing};
use crate::interrupt;

/// As in `tests/1.out`.
const DEEPEST_ANSWER_HERE: usize = 2;

/// Opens a folder, a zip, a settings file's folder or a bundled problem. An existing path wins.
/// `tests`, a folder or a zip, replaces the problem's own.
pub fn open(path: &Path, tests: Option<&Path>) -> Result<Problem> {
    let typed = path.to_string_lossy();
    if let Some(name) = typed.strip_prefix(BUILTIN) {
        let name = bundled::find(name).ok_or_else(|| unknown(name, "no bundled problem"))?;
        return open_bundled(name, tests);
    }
    let bundled = bundled::find(&typed);
    let mut problem = match (path.metadata(), bundled) {
        (Ok(found), _) if found.is_dir() => open_folder(path, tests)?,
        // A file called `painter` is the program that `painter.cpp` became.
        (_, Some(name)) => return open_bundled(name, tests),
        (Ok(_), None) if formats::settings_files().any(|(file, _)| path.ends_with(file)) => {
            open_folder(listing::folder_of(path), tests)?
        }
        (Ok(_), None) => load(name_of(path), &unzip(path)?, true, tests)?,
        (Err(cause), None) if matches!(cause.kind(), NotFound | NotADirectory) => {
            return Err(unknown(&typed, "no folder, zip or bundled problem"));
        }
        (Err(cause), None) => return Err(Error::unreadable(typed, &cause)),
    };
    if let Some(name) = bundled.filter(|_| problem.tests.is_empty()) {
        let way_out = format!("for the bundled problem, write {BUILTIN}{name}");
        problem.warn(format!("the folder {typed} has no tests; {way_out}"));
    }
    Ok(problem)
}

/// The current folder, if it has a settings file, or test pairs in `.`, `test/` or `tests/`.
pub fn open_current(tests: Option<&Path>) -> Result<Option<Problem>> {
    open_if_problem(Path::new("."), tests)
}

/// No problem at all: the defaults, and the tests if there are any.
pub fn bare(tests: Option<&Path>) -> Result<Problem> {
    let name = tests.map(name_of).unwrap_or_default();
    with_tests(Problem::named(name, None), tests)
}

pub(super) fn open_if_problem(path: &Path, tests: Option<&Path>) -> Result<Option<Problem>> {
    let folder = Location::new(path);
    if has_settings(&folder) {
        return open_folder(path, tests).map(Some);
    }
    let mut problem = Problem::named(name_of(path), Some(&folder));
    formats::add_plain_tests(&mut problem, &folder, Scope::Current);
    interrupt::check()?;
    if let Some(shortage) = (problem.storage.fault).take_if(|it| it.kind == ErrorKind::Judge) {
        return Err(shortage);
    }
    // Pairs that lie deeper may be anything, such as a software project's fixtures.
    let answers = problem.tests.iter().filter_map(|it| it.answer.as_ref());
    let mut ways = answers.flat_map(|it| it.path().strip_prefix(path));
    if !ways.any(|way| way.iter().count() <= DEEPEST_ANSWER_HERE) {
        return Ok(None);
    }
    native::add_unconfigured(&mut problem, &folder)?;
    with_tests(problem, tests).map(Some)
}

fn open_bundled(name: &str, tests: Option<&Path>) -> Result<Problem> {
    load(name.to_owned(), &bundled::unpack(name)?, true, tests)
}

fn open_folder(path: &Path, tests: Option<&Path>) -> Result<Problem> {
    let folder = Location::new(path);
    // A zip that was unpacked by hand keeps its top folder.
    let inner = Some(innermost(folder.clone())?).filter(has_settings);
    load(name_of(path), &inner.unwrap_or(folder), false, tests)
}

fn load(name: String, folder: &Location, read_only: bool, tests: Option<&Path>) -> Result<Problem> {
    let mut problem = Problem::named(name, Some(folder));
    problem.storage.read_only = read_only;
    if !formats::load(&mut problem, folder)? {
        formats::add_plain_tests(&mut problem, folder, Scope::Problem);
        native::add_unconfigured(&mut problem, folder)?;
    } else if folder.has(native::FILE) {
        formats::note_overridden(&mut problem, folder);
    }
    with_tests(problem, tests)
}

fn with_tests(mut problem: Problem, tests: Option<&Path>) -> Result<Problem> {
    if let Some(path) = tests {
        replace_tests(&mut problem, path)?;
    }
    scoring::choose_tests(&mut problem, tests.is_some());

    // An interrupted search for tests has only left a fault behind.
    interrupt::check()?;
    Ok(problem)
}

fn replace_tests(problem: &mut Problem, path: &Path) -> Result<()> {
    let folder = path.is_dir().then(|| Location::new(path));
    problem.storage = TestStorage {
        read_only: folder.is_none(),
        secret: mem::take(&mut problem.storage.secret),
        plan: mem::take(&mut problem.storage.plan),
        ..TestStorage::default()
    };
    problem.tests.clear();
    problem.limits.by_test.clear();
    let folder = folder.map_or_else(|| unzip(path), Ok)?;
    formats::add_plain_tests(problem, &folder, Scope::Tests);
    for test in &mut problem.tests {
        test.checker_args = problem.checking.checker_args.clone();
        test.validator_args = problem.inputs.validator_args.clone();
    }
    Ok(())
}

fn unzip(path: &Path) -> Result<Location> {
    innermost(archive::unpack(&Location::new(path))?)
}

/// Goes down for as long as a folder holds nothing but the way to a problem.
fn innermost(folder: Location) -> Result<Location> {
    match &listing::visible(&folder)?[..] {
        [only] if only.kind.is_dir() => innermost(only.location.clone()),
        _ => Ok(folder),
    }
}

/// The name of a folder, or of a zip without its extension.
fn name_of(path: &Path) -> String {
    let real = (path.canonicalize().ok()).filter(|_| path.file_name().is_none());
    let name = listing::file_name(real.as_deref().unwrap_or(path));
    match path.is_dir() {
        true => name,
        false => listing::split_extension(&name).0.to_owned(),
    }
}

/// Every bundled problem, whatever the current folder holds.
pub fn all_bundled() -> Result<Vec<Problem>> {
    let open = |name| open_bundled(name, None);
    bundled::names().into_iter().map(open).collect()
}
