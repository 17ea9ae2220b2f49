//! A folder of tests, as most judges, editors and people keep them.
//!
//! Nobody said which files are the tests, so whatever looks like one and is not taken gets a
//! warning: a test that is silently left out lets a wrong solution pass.

mod search;

use super::model::Problem;
use super::test_files;
use crate::files::Location;
use crate::text;
use crate::warning::{About, Warning};
use search::{Found, TestSearch};
pub use search::{SETTINGS_FILES, Scope};

/// For a folder that has settings.
pub fn add_own_tests(problem: &mut Problem, folder: &Location) {
    add_tests(problem, folder, Scope::Problem, true);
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
    let found = match search.run() {
        Ok(found) => found,
        Err(fault) => return problem.storage.fault = Some(fault),
    };
    problem.warnings.extend(left_out(&search, &found));
    let Found { home, paired, .. } = found;
    let first = paired.tests.iter().find_map(|test| test.answer.as_ref());
    let is_ans = first.is_some_and(|it| it.extension() == "ans");
    problem.storage.new_tests = Some((home, if is_ans { "ans" } else { "out" }));
    problem.storage.fault =
        (paired.fault).or(paired.lone_answers.first().map(test_files::lone_answer));
    problem.tests = paired.tests;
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
