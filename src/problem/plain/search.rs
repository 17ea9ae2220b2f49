//! Where in a folder the tests are, and what else there looks like one.

use std::path::Path;

use crate::error::Result;
use crate::files::Location;
use crate::files::listing::{self, files_under};
use crate::problem::test_files::{self, Paired, is_named_as_test};

/// The files that surely mark a folder as a problem.
pub const SETTINGS_FILES: [&str; 2] = ["problem.toml", "problem.yaml"];
/// Where a problem keeps its tests, if not at its top. The current folder has only the first two.
const TEST_FOLDERS: [&str; 4] = ["tests", "test", "testdata", "data"];
/// A folder with one of these in its name may hold more of the same problem's tests.
const TEST_WORDS: [&str; 5] = ["test", "sample", "example", "case", "data"];
/// Folders that each hold one half of every test.
const HALVES: [&str; 7] = ["in", "input", "inputs", "out", "output", "outputs", "ans"];
const NEVER_TESTS: [&str; 3] = ["solutions", "target", "node_modules"];
/// What a contestant's program reads and writes, through `freopen` or the shell.
const SCRATCH_INPUTS: [&str; 4] = ["input.txt", "in.txt", "input", "in"];
const SCRATCH_OUTPUTS: [&str; 4] = ["output.txt", "out.txt", "output", "out"];

/// How sure it is that what looks like a test is one.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Given as `--tests`.
    Tests,
    /// Named as a problem, or marked by its settings.
    Problem,
    /// Wherever the user happens to be.
    Current,
}

pub struct TestSearch<'a> {
    pub folder: &'a Location,
    pub scope: Scope,
    pub has_settings: bool,
}

pub struct Found {
    /// The folder that holds the tests.
    pub home: Location,
    pub paired: Paired,
    /// The inputs of whole tests that lie somewhere else.
    pub misplaced: Vec<Location>,
}

impl TestSearch<'_> {
    pub fn run(&self) -> Result<Found> {
        let folder = self.folder;
        let found = |home: &Location, paired, misplaced| Found {
            home: home.clone(),
            paired,
            misplaced,
        };
        if self.scope == Scope::Tests && !self.has_settings {
            return Ok(found(folder, all_under(folder)?, Vec::new()));
        }
        let is_current = self.scope == Scope::Current;
        let names = &TEST_FOLDERS[..if is_current { 2 } else { 4 }];
        let (home, mut paired) = self.in_test_folders(names)?;
        if let Some(home) = home {
            let deep = self.scope == Scope::Problem && !self.has_settings;
            let mut top = self.at_top(deep, names).unwrap_or_default();
            paired.strays.append(&mut top.strays);
            let mut misplaced = whole_tests(top);
            if !deep {
                misplaced.extend(self.in_other_folders(names).unwrap_or_default());
            }
            return Ok(found(&home, paired, misplaced));
        }
        let mut top = self.at_top(!is_current, &[])?;
        let mut misplaced = Vec::new();
        if is_current {
            // Most likely a program's output, saved to look at.
            top.strays.append(&mut top.lone_answers);
            top.strays.append(&mut paired.strays);
        }
        if top.tests.is_empty() {
            return Ok(found(&folder.join(TEST_FOLDERS[0]), top, misplaced));
        } else if is_current {
            misplaced = self.in_other_folders(names).unwrap_or_default();
        }
        Ok(found(folder, top, misplaced))
    }

    /// The first of these folders that has tests, and the tests of them all. Those from a later
    /// folder have it in their names.
    fn in_test_folders(&self, names: &[&str]) -> Result<(Option<Location>, Paired)> {
        let (mut home, mut all) = (None, Paired::default());
        let mut children = listing::visible(self.folder)?;
        children.retain(|child| child.is_folder());
        for name in names {
            for child in (children.iter()).filter(|it| it.name.eq_ignore_ascii_case(name)) {
                let mut paired = all_under(&child.location)?;
                if home.is_some() {
                    for test in &mut paired.tests {
                        test.name = format!("{}:{}", child.name, test.name);
                    }
                } else if !paired.tests.is_empty() || !paired.lone_answers.is_empty() {
                    home = Some(child.location.clone());
                }
                all.tests.append(&mut paired.tests);
                all.lone_answers.append(&mut paired.lone_answers);
                all.strays.append(&mut paired.strays);
                all.fault = all.fault.or(paired.fault);
            }
        }
        Ok((home, all))
    }

    fn at_top(&self, deep: bool, searched: &[&str]) -> Result<Paired> {
        let skipped = [&NEVER_TESTS, searched].concat();
        let skip = |path: &Path| {
            let is_file = || self.folder.path().join(path).is_file();
            is_hidden(path)
                || is_among(path, &skipped)
                || is_among(path, &SCRATCH_OUTPUTS) && is_file()
        };
        let files = files_under(self.folder, if deep { usize::MAX } else { 1 }, skip)?;
        let scratch = files.iter().find(|it| is_among(it, &SCRATCH_INPUTS[..1]));
        let scratch = scratch.map(|it| self.folder.join(it));
        let mut paired = test_files::pair(self.folder, files);
        paired.strays.retain(|it| is_named_as_test(it.path()));
        (paired.tests).retain(|it| it.answer.is_some() || Some(&it.input) != scratch.as_ref());
        Ok(paired)
    }

    /// An `input.txt` and an `output.txt` at the top. Were they a test, a program that had
    /// written the second would be judged against itself.
    pub fn scratch_pair(&self) -> Option<[Location; 2]> {
        let existing = |names: [&str; 4]| {
            (names.map(|it| self.folder.join(it)).into_iter()).find(|it| it.path().is_file())
        };
        Some([existing(SCRATCH_INPUTS)?, existing(SCRATCH_OUTPUTS)?])
    }

    /// A folder with settings is another problem. Where the user merely happens to be, so may
    /// any folder be, unless its name says otherwise.
    fn in_other_folders(&self, searched: &[&str]) -> Result<Vec<Location>> {
        let mut files = Vec::new();
        for child in listing::visible(self.folder)? {
            let name = child.name.to_lowercase();

            let is_named_for_tests =
                TEST_WORDS.iter().any(|it| name.contains(it)) || HALVES.contains(&&*name);
            if child.is_folder()
                && !searched.iter().chain(&NEVER_TESTS).any(|it| *it == name)
                && !SETTINGS_FILES.iter().any(|it| child.location.has(it))
                && (self.has_settings || is_named_for_tests)
            {
                let folder = Path::new(child.location.path().file_name().unwrap_or_default());
                let inside = files_under(&child.location, 2, is_hidden).unwrap_or_default();
                files.extend(inside.iter().map(|it| folder.join(it)));
            }
        }
        Ok(whole_tests(test_files::pair(self.folder, files)))
    }
}

fn all_under(folder: &Location) -> Result<Paired> {
    let files = files_under(folder, usize::MAX, is_hidden)?;
    Ok(test_files::pair(folder, files))
}

fn whole_tests(paired: Paired) -> Vec<Location> {
    let tests = paired.tests.into_iter();
    (tests
        .filter(|test| test.answer.is_some())
        .map(|test| test.input))
    .collect()
}

fn is_among(path: &Path, names: &[&str]) -> bool {
    (names.iter()).any(|name| path.as_os_str().eq_ignore_ascii_case(name))
}

fn is_hidden(path: &Path) -> bool {
    listing::file_name(path).starts_with('.')
}
