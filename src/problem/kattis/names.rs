//! The format has a judge act as if a file with an odd name were not there.

use crate::files::{Location, listing};
use crate::problem::model::Problem;

/// Letters, digits, `_`, `.` and `-`, and neither of the last two at the start.
pub fn is_valid(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    // The format's own table of languages has this extension.
    !name.starts_with(['.', '-']) && name.trim_end_matches(".c++").chars().all(is_allowed)
}

/// For a file that would otherwise count, so that leaving it out gets a warning.
pub fn counts(problem: &mut Problem, file: &Location) -> bool {
    let counts = is_valid(&listing::file_name(file.path()));
    if !counts {
        problem.warn(format!(
            "{file} is left out, because the Kattis format ignores such a name; \
             use only letters, digits, `_`, `.` and `-`"
        ));
    }
    counts
}
