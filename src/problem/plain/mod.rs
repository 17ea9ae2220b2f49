//! A folder of tests, as most judges, editors and people keep them.
//!
//! Nobody said which files are the tests, so whatever looks like one and is not taken gets a
//! warning: a test that is silently left out lets a wrong solution pass.

mod cph;
mod editors;
mod nested;
mod round;
mod search;
mod unconfigured;

use std::path::Path;

use super::model::Problem;
use super::open::SETTINGS_FILES;
use super::{foreign, test_files};
use crate::files::{Location, listing};
use crate::text;
use crate::warning::{About, Warning};
pub use cph::files as cph_files;
pub use editors::{ForSource, Wanted, for_source, inputs_here};
use search::{Found, TestSearch};
pub use test_files::is_named_as_test;
pub use unconfigured::unconfigured_programs;

/// How sure it is that what looks like a test is one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Given as `--tests`.
    Tests,
    /// Named as a problem, or marked by `problem.toml`.
    Problem,
    /// Wherever the user happens to be.
    Current,
}

/// Sets the tests, their fault, and the place for new ones.
pub(super) fn add_tests(problem: &mut Problem, folder: &Location, scope: Scope) {
    let has_settings = foreign::has_settings_file(folder);
    // These tests replace any earlier ones.
    problem.warnings.retain(|it| it.about != About::UnusedFiles);
    let search = TestSearch {
        folder,
        scope,
        has_settings,
    };
    let found = match search.run() {
        Ok(found) => found,
        Err(fault) => return problem.storage.fault = Some(fault),
    };
    problem.warnings.extend(left_out(&search, &found));
    let Found { home, paired, .. } = found;
    let mut answers = paired.tests.iter().filter_map(|test| test.answer.as_ref());
    let is_ans = |it: &Location| it.path().extension().is_some_and(|it| it == "ans");
    let extension = match answers.next().is_some_and(is_ans) {
        true => "ans",
        false => "out",
    };
    problem.storage.new_tests = Some((home, extension));
    problem.storage.fault =
        (paired.fault).or(paired.lone_answers.first().map(test_files::lone_answer));
    problem.tests = paired.tests;
    if !has_settings {
        nested::notice(problem, folder);
    }
}

fn left_out(search: &TestSearch, found: &Found) -> Vec<Warning> {
    let is_used = |file: &Location| found.paired.tests.iter().any(|test| test.input == *file);
    let scratch = search.scratch_pair().filter(|[input, _]| !is_used(input));
    let elsewhere = format!("only those in {} are, so move more there", found.home);
    let groups: [(&[Location], &str); 3] = [
        (&found.misplaced, &elsewhere),
        (
            &found.paired.strays,
            "a test is one input and one answer, named alike, as 1.in and 1.out are",
        ),
        (
            scratch.as_ref().map_or(&[], |it| it),
            "a program may have written the second, so name it ans.txt if it is the right answer",
        ),
    ];
    let warning = |(files, why): (&[Location], &str)| match files {
        [] => None,
        [only] => Some(format!("{only} is not judged as a test: {why}")),
        _ => Some(format!(
            "{} are not judged as tests: {why}",
            text::listed(files, 8)
        )),
    };
    let messages = groups.into_iter().filter_map(warning);
    messages
        .map(|it| Warning::new(About::UnusedFiles, it))
        .collect()
}

/// In a language that contestants write, whether or not it is set up here.
fn is_source(name: &str) -> bool {
    const EXTENSIONS: [&str; 15] = [
        "c", "cpp", "cc", "cxx", "c++", "py", "py3", "java", "kt", "rs", "go", "js", "cs", "pas",
        "rb",
    ];
    let extension = listing::split_extension(name).1;
    EXTENSIONS
        .iter()
        .any(|it| it.eq_ignore_ascii_case(extension))
}

pub(super) fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
