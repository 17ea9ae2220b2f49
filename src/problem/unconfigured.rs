//! Notices a checker or an interactor that lies beside the tests, and that nothing names.
//!
//! It is not simply used, because its name does not tell how it takes its arguments, and a checker
//! that is called in the wrong way accepts anything.

use super::model::Problem;
use super::programs::is_source;
use crate::files::{Child, listing};
use crate::text::shell_word;

/// Names in lower case, with no `_` or `-`.
const CHECKERS: [&str; 4] = ["checker", "chk", "spj", "specialjudge"];
const KATTIS_CHECKERS: [&str; 2] = ["outputchecker", "outputvalidator"];
const INTERACTORS: [&str; 4] = ["interactor", "interacter", "interact", "manager"];

/// One warning for each role that has no program, and a file that is named for it.
pub fn unconfigured_programs(problem: &Problem) -> Vec<String> {
    let home = problem.storage.new_tests.as_ref().map(|(home, _)| home);
    let folders = problem.folder.iter().chain(home);
    let mut files = Vec::from_iter(folders.flat_map(listing::visible).flatten());
    // `check.py` is as often a contestant's own script, and Polygon's `check.cpp` may be a stock
    // checker that a comparison stands in for.
    let is_polygon = files.iter().any(|file| file.name == "problem.xml");
    let checkers = [&CHECKERS[..], &KATTIS_CHECKERS].concat();
    let is_checker = |it: &&Child| is_among(it, &checkers) || it.name == "check.cpp" && !is_polygon;
    // A source is better advice than what it was compiled to.
    files.sort_by_key(|file| !is_source(&file.name));
    files.retain(|file| is_source(&file.name) || !file.name.contains('.'));

    let mut warnings = Vec::new();
    if problem.checking.compares()
        && let Some(file) = files.iter().find(is_checker)
    {
        warnings.push(format!(
            "{} looks like a checker, and is not used; if it takes its files in testlib's order \
             (input, output, answer), give --checker {}, and if not, name it and its protocol in \
             problem.toml",
            file.location,
            as_argument(file)
        ));
    }
    if problem.checking.interactor.is_none()
        && let Some(file) = files.iter().find(|it| is_among(it, &INTERACTORS))
    {
        warnings.push(format!(
            "{} looks like an interactor, and is not used; give --interactor {}",
            file.location,
            as_argument(file)
        ));
    }
    warnings
}

fn is_among(file: &Child, names: &[&str]) -> bool {
    names.contains(&&*file.stem().to_lowercase().replace(['_', '-'], ""))
}

fn as_argument(file: &Child) -> String {
    match file.is_folder() || is_source(&file.name) {
        true => shell_word(&file.location.to_string()),
        false => "with its source".to_owned(),
    }
}
