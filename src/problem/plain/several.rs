//! Notices a folder that holds several problems: a contest, or another judge's export.
//!
//! Their tests must not be judged as those of one problem, since every solution would fail.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::error::Error;
use crate::files::Location;
use crate::problem::foreign;
use crate::problem::model::Test;
use crate::text::{self, shell_word};

/// As in `problems/sum`.
const DEEPEST_PROBLEM: usize = 2;

/// The error for `tests`, all found under `folder`, if they belong to more than one problem.
pub fn refusal(folder: &Location, tests: &[Test]) -> Option<Error> {
    let inner_folders: HashSet<&Path> = (tests.iter())
        .filter_map(|test| test.input.path().strip_prefix(folder.path()).ok()?.parent())
        .flat_map(Path::ancestors)
        .filter(|it| (1..=DEEPEST_PROBLEM).contains(&it.iter().count()))
        .collect();
    let is_problem = |path: &Path| foreign::is_any_judges(&folder.join(path));
    // Hydro's settings lie both in a problem's folder and in its `testdata/`.
    let is_nested =
        |path: &Path| (path.parent()).is_some_and(|it| it != Path::new("") && is_problem(it));
    let problems = inner_folders
        .into_iter()
        .filter(|it| is_problem(it) && !is_nested(it));
    let problems = BTreeSet::from_iter(problems.map(|it| folder.join(it).to_string()));
    let problems = Vec::from_iter(problems);
    let [first, _, ..] = &problems[..] else {
        return None;
    };
    let message = format!(
        "this holds {} problems ({}), which cannot be judged as one; name one, as in -p {}{}",
        problems.len(),
        text::listed(&problems, 4),
        shell_word(first),
        if Path::new(first).is_dir() {
            ""
        } else {
            ", after unpacking the zip"
        },
    );
    Some(Error::usage(message).in_file(folder))
}
