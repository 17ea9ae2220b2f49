//! Notices tests that belong to problems further down, as in a contest or another judge's export.
//!
//! Judged as those of one problem, they would fail every solution, and under default limits.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::error::Error;
use crate::files::Location;
use crate::problem::foreign;
use crate::problem::model::Problem;
use crate::text::{self, shell_word};

/// As in `problems/sum`.
const DEEPEST_PROBLEM: usize = 2;

/// The problem's tests were found under `folder`, which has no settings. If they are those of
/// several problems, that is their fault; if of one, a warning says so.
pub fn notice(problem: &mut Problem, folder: &Location) {
    let inner = problems_under(problem, folder);
    let Some(first) = inner.first() else {
        return;
    };
    let unpack = match Path::new(first).is_dir() {
        true => "",
        false => "unpack the zip, and ",
    };
    let option = format!("-p {}", shell_word(first));
    if inner.len() == 1 {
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

fn problems_under(problem: &Problem, folder: &Location) -> Vec<String> {
    let inner_folders: HashSet<&Path> = (problem.tests.iter())
        .filter_map(|test| test.input.path().strip_prefix(folder.path()).ok()?.parent())
        .flat_map(Path::ancestors)
        .filter(|it| (1..=DEEPEST_PROBLEM).contains(&it.iter().count()))
        .collect();
    let is_problem =
        |path: &Path| path != Path::new("") && foreign::is_any_judges(&folder.join(path));
    // Hydro's settings mark both a problem's folder and its `testdata/`.
    let is_outermost = |path: &&Path| is_problem(path) && !path.parent().is_some_and(is_problem);
    let problems = inner_folders.into_iter().filter(is_outermost);
    Vec::from_iter(BTreeSet::from_iter(
        problems.map(|it| folder.join(it).to_string()),
    ))
}
