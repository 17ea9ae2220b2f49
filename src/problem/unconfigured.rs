//! Notices a checker or an interactor that lies beside the tests, and that nothing names.
//!
//! It is not simply used, because its name does not tell how it takes its arguments, and a
//! checker that is called in the wrong way accepts anything.

use super::model::Problem;
use super::programs::is_source;
use crate::files::listing::{self, Child};

use crate::text::shell_word;

const CHECKERS: [&str; 6] = [
    "checker",
    "chk",
    "spj",
    "specialjudge",
    "outputchecker",
    "outputvalidator",
];
const INTERACTORS: [&str; 4] = ["interactor", "interacter", "interact", "manager"];

/// One warning for each role that has such a file, and no program.
pub fn unconfigured_programs(problem: &Problem) -> Vec<String> {
    let mut files: Vec<Child> = files_of(problem).collect();
    let is_polygon = files.iter().any(|file| file.name == "problem.xml");
    // A source is better advice than what it was compiled to.
    files.sort_by_key(|file| !is_source(&file.name));
    files.retain(|file| is_source(&file.name) || !file.name.contains('.'));
    let stem = |file: &Child| file.stem().to_lowercase().replace(['_', '-'], "");
    // `check.py` is as often a contestant's own script, and Polygon's `check.cpp` may be a stock
    // checker that a comparison stands in for.
    let is_checker =
        |file: &&Child| CHECKERS.contains(&&*stem(file)) || file.name == "check.cpp" && !is_polygon;
    let is_interactor = |file: &&Child| INTERACTORS.contains(&&*stem(file));
    let option = |name: &str, file: &Child| match file.is_folder() || is_source(&file.name) {
        true => format!("--{name} {}", shell_word(&file.location.to_string())),
        false => format!("--{name} with its source"),
    };

    let mut warnings = Vec::new();
    if problem.checking.interactor.is_some() {
        return warnings;
    }
    if let (Some(file), None) = (files.iter().find(is_checker), &problem.checking.checker) {
        warnings.push(format!(
            "{} looks like a checker, and is not used; if it takes its files in testlib's order \
             (input, output, answer), give {}, and if not, name it and its protocol in problem.toml",
            file.location,
            option("checker", file)
        ));
    }
    if let Some(file) = files.iter().find(is_interactor) {
        warnings.push(format!(
            "{} looks like an interactor, and is not used; give {}",
            file.location,
            option("interactor", file)
        ));
    }
    warnings
}

/// What is in the problem's folder, and in that of its tests.
fn files_of(problem: &Problem) -> impl Iterator<Item = Child> {
    let home = problem.storage.new_tests.as_ref().map(|(home, _)| home);
    let folders = problem.folder.iter().chain(home);
    folders.flat_map(listing::visible).flatten()
}
