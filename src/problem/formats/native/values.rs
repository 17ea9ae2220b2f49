//! The kinds of value that several keys of `problem.toml` take.

use glob::Pattern;

use crate::error::Result;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::patterns::Patterns;
use crate::settings::Setting;
use crate::spec::Range;

pub const FILE: &str = "problem.toml";

pub fn existing(setting: &Setting, folder: &Location) -> Result<Location> {
    let path = setting.text()?;
    if path.is_empty() || !folder.has(path) {
        return Err(setting.error(format!(
            "there is no {path:?}; give a path that starts from the folder of {FILE}"
        )));
    }
    Ok(folder.join(path))
}

/// Ranges that the problem's spec allows.
pub fn ranges(list: &Setting, problem: &Problem) -> Result<Vec<Range>> {
    let Some(spec) = &problem.inputs.spec else {
        return Err(list.error("a range narrows the spec, and there is none; add a `spec`"));
    };
    let read = |item: &Setting| {
        let range: Range = item.text()?.parse().map_err(|cause| item.error(cause))?;
        match spec.narrowed(std::slice::from_ref(&range)) {
            Ok(_) => Ok(range),
            Err(cause) => Err(item.error(cause.message.trim_start_matches("--range "))),
        }
    };
    list.items().iter().map(read).collect()
}

/// A pattern that matches nothing is a fault of the tests, so that `gen` can still make them.
pub fn patterns(list: &[Setting], problem: &mut Problem) -> Result<Patterns> {
    let read = |item: &Setting| {
        let text = item.text()?;
        let pattern = Pattern::new(text)
            .map_err(|cause| item.error(format!("{text:?} is not a pattern: {}", cause.msg)))?;
        if !problem.tests.iter().any(|test| pattern.matches(&test.name)) {
            problem.blame_tests(item.error(format!(
                "{text:?} matches no test; write a test's name without its extension"
            )));
        }
        Ok(pattern)
    };
    list.iter().map(read).collect::<Result<_>>().map(Patterns)
}
