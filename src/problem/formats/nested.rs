//! Notices tests that belong to problems further down, as in a contest or another judge's export.
//!
//! Judged as those of one problem, they would fail every solution, and under default limits.

use std::collections::BTreeSet;
use std::path::Path;

use super::unread;
use crate::error::Error;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::plain::{self, Scope};
use crate::text::{self, shell_word};

/// As in `problems/sum`.
const DEEPEST_PROBLEM: usize = 2;

/// For a folder whose settings, if it has any, are not read.
pub fn add_plain_tests(problem: &mut Problem, folder: &Location, scope: Scope) {
    let has_settings = !unread::files_in(folder).is_empty();
    plain::add_tests(problem, folder, scope, has_settings);
    unread::note_unread(problem, folder, false);
    if scope != Scope::Current {
        unread::note_enclosing(problem, folder);
    }
    if !has_settings {
        notice_inner_problems(problem, folder);
    }
}

/// If the tests are those of several problems, that is their fault; if of one, a warning says so.
fn notice_inner_problems(problem: &mut Problem, folder: &Location) {
    let inner = problems_under(problem, folder);
    let Some(first) = inner.first() else {
        return;
    };
    let unpack = match Path::new(&first.to_string()).is_dir() {
        true => "",
        false => "unpack the zip, and ",
    };
    let option = format!("-p {}", shell_word(&first.to_string()));
    if let [only] = &inner[..] {
        for (file, whose) in unread::files_in(only) {
            unread::note_file(problem, &file, whose);
        }
        return problem.warn(format!(
            "{first} is a problem of its own, and its settings were not read; {unpack}give {option}"
        ));
    }
    let (count, names) = (inner.len(), text::listed(&inner, 4));
    let message = format!(
        "this holds {count} problems ({names}), which cannot be judged as one; {unpack}name one, as in {option}"
    );
    problem.storage.fault = Some(Error::usage(message).in_file(folder));
}

fn problems_under(problem: &Problem, folder: &Location) -> Vec<Location> {
    let inner_folders: BTreeSet<&Path> = (problem.tests.iter())
        .filter_map(|test| test.input.path().strip_prefix(folder.path()).ok()?.parent())
        .flat_map(Path::ancestors)
        .filter(|it| (1..=DEEPEST_PROBLEM).contains(&it.iter().count()))
        .collect();
    let is_problem = |path: &Path| {
        let inner = folder.join(path);
        let is_marked = || !unread::files_in(&inner).is_empty();
        path != Path::new("") && (is_marked() || unread::enclosing_contest_file(&inner).is_some())
    };
    // Hydro's settings mark both a problem's folder and its `testdata/`.
    let is_outermost = |path: &&Path| is_problem(path) && !path.parent().is_some_and(is_problem);
    let problems = inner_folders.into_iter().filter(is_outermost);
    Vec::from_iter(problems.map(|it| folder.join(it)))
}
