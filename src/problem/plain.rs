//! A folder of tests, as most judges, editors and people keep them.
//!
//! Nobody said which files are the tests, so whatever looks like one and is not taken gets a
//! warning: a test that is silently left out lets a wrong solution pass.

use std::path::Path;

use super::model::{Problem, Test};
use super::test_files::{self, Paired, is_named_as_test};
use crate::error::Result;
use crate::files::listing::{files_under, is_hidden};
use crate::files::{Location, listing};
use crate::text;
use crate::warning::{About, Warning};

/// The files that surely mark a folder as a problem.
pub const SETTINGS_FILES: [&str; 2] = ["problem.toml", "problem.yaml"];
/// Where a problem keeps its tests, if not at its top.
const TEST_FOLDERS: [&str; 4] = ["tests", "test", "testdata", "data"];
/// The others could hold anything in a folder that nobody has called a problem.
const CURRENT_TEST_FOLDERS: [&str; 2] = ["tests", "test"];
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

/// Sets the tests, their fault, and the place for new ones.
pub fn add_tests(problem: &mut Problem, folder: &Location, scope: Scope, has_settings: bool) {
    // These tests replace any earlier ones.
    problem.warnings.retain(|it| it.about != About::UnusedFiles);
    let search = TestSearch {
        folder,
        scope,
        has_settings,
    };
    problem.storage.fault = search.add_to(problem).err();
}

struct TestSearch<'a> {
    folder: &'a Location,
    scope: Scope,
    has_settings: bool,
}

impl TestSearch<'_> {
    fn add_to(&self, problem: &mut Problem) -> Result<()> {
        let (home, found, mut misplaced) = self.run()?;
        misplaced.retain(|test| test.answer.is_some());
        let inputs = Vec::from_iter(misplaced.into_iter().map(|test| test.input));
        let elsewhere = format!("only those in {home} are, so move more there");
        note_unused(problem, &inputs, &elsewhere);
        let unpaired = "a test is one input and one answer, named alike, as 1.in and 1.out are";
        note_unused(problem, &found.strays, unpaired);
        // Were these a test, a program that had written the second would be judged against itself.
        if let [Some(input), Some(output)] =
            [SCRATCH_INPUTS, SCRATCH_OUTPUTS].map(|it| self.first_file(it))
            && found.tests.iter().all(|test| test.input != input)
        {
            let why = "a program may have written the second, so name it ans.txt if it is the right answer";
            note_unused(problem, &[input, output], why);
        }
        let first = found.tests.iter().find_map(|test| test.answer.as_ref());
        let is_ans = first.is_some_and(|it| it.extension() == "ans");
        problem.storage.new_tests = Some((home, if is_ans { "ans" } else { "out" }));
        problem.tests = found.tests;
        let lone = found.lone_answers.first().map(test_files::lone_answer);
        found.fault.or(lone).map_or(Ok(()), Err)
    }

    /// The folder that holds the tests, what is in it, and the tests that lie somewhere else.
    fn run(&self) -> Result<(Location, Paired, Vec<Test>)> {
        let folder = self.folder;
        let is_current = self.scope == Scope::Current;
        if self.scope == Scope::Tests && !self.has_settings {
            return Ok((folder.clone(), all_under(folder)?, Vec::new()));
        }
        let names: &[&str] = match is_current {
            true => &CURRENT_TEST_FOLDERS,
            false => &TEST_FOLDERS,
        };
        let (home, mut paired) = self.in_test_folders(names)?;
        if let Some(home) = home {
            let deep = self.scope == Scope::Problem && !self.has_settings;
            let mut top = self.at_top(deep, names).unwrap_or_default();
            paired.strays.append(&mut top.strays);
            if !deep {
                top.tests.extend(self.in_other_folders(names));
            }
            return Ok((home, paired, top.tests));
        }
        let mut top = self.at_top(!is_current, &[])?;
        if is_current {
            // Most likely a program's output, saved to look at.
            top.strays.append(&mut top.lone_answers);
            top.strays.append(&mut paired.strays);
        }
        Ok(match top.tests.is_empty() {
            true => (folder.join(TEST_FOLDERS[0]), top, Vec::new()),
            false if is_current => (folder.clone(), top, self.in_other_folders(names)),
            false => (folder.clone(), top, Vec::new()),
        })
    }

    fn first_file(&self, names: [&str; 4]) -> Option<Location> {
        (names.map(|it| self.folder.join(it)).into_iter()).find(|it| it.path().is_file())
    }

    /// The first of these folders that has tests, and the tests of them all. Those from a later
    /// folder have it in their names.
    fn in_test_folders(&self, names: &[&str]) -> Result<(Option<Location>, Paired)> {
        let mut home = None;
        let mut all = Paired::default();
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

    /// The folder's own files and, if `deep`, those of every folder in it that is not `searched`.
    fn at_top(&self, deep: bool, searched: &[&str]) -> Result<Paired> {
        let skipped = [&NEVER_TESTS, searched].concat();
        let skip = |path: &Path| {
            let is_file = || self.folder.path().join(path).is_file();
            let is_scratch = is_among(path, &SCRATCH_OUTPUTS) && is_file();
            is_hidden(path) || is_among(path, &skipped) || is_scratch
        };
        let files = files_under(self.folder, if deep { usize::MAX } else { 1 }, skip)?;
        // Elsewhere `input.txt` is a test even with no answer; here a program reads it.
        let scratch = files.iter().find(|it| is_among(it, &["input.txt"]));
        let scratch = scratch.map(|it| self.folder.join(it));
        let mut paired = test_files::pair(self.folder, files);
        paired.strays.retain(|it| is_named_as_test(it.path()));
        (paired.tests).retain(|it| it.answer.is_some() || Some(&it.input) != scratch.as_ref());
        Ok(paired)
    }

    /// The tests of the other folders that seem to be this problem's. A folder with settings of its
    /// own is not. If this problem has no settings, only a folder that is named for tests is.
    fn in_other_folders(&self, searched: &[&str]) -> Vec<Test> {
        let mut files = Vec::new();
        for child in listing::visible(self.folder).unwrap_or_default() {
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
        test_files::pair(self.folder, files).tests
    }
}

fn note_unused(problem: &mut Problem, files: &[Location], why: &str) {
    let message = match (files.len(), text::listed(files, 8)) {
        (0, _) => return,
        (1, file) => format!("{file} is not judged as a test: {why}"),
        (_, files) => format!("{files} are not judged as tests: {why}"),
    };
    (problem.warnings).push(Warning::new(About::UnusedFiles, message));
}

fn all_under(folder: &Location) -> Result<Paired> {
    let files = files_under(folder, usize::MAX, is_hidden)?;
    Ok(test_files::pair(folder, files))
}

fn is_among(path: &Path, names: &[&str]) -> bool {
    (names.iter()).any(|name| path.as_os_str().eq_ignore_ascii_case(name))
}
