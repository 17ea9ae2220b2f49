//! Settings files that are recognised but not read. Each gets a warning, because a default would
//! otherwise stand in for its limits and checker unnoticed.

use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::problem::native;

const KNOWN: [(&str, &str); 20] = [
    ("problem.xml", "Polygon's"),
    ("config.yaml", "Hydro's"),
    ("testdata/config.yaml", "Hydro's"),
    ("task.yaml", "CMS's"),
    ("problem.yaml", "Kattis's or Hydro's"),
    ("config.yml", "Luogu's or SIO2's"),
    ("domjudge-problem.ini", "DOMjudge's"),
    (".timelimit", "DOMjudge's"),
    ("init.yml", "DMOJ's"),
    ("info.toml", "Library Checker's"),
    ("problem.conf", "UOJ's"),
    ("data.yml", "SYZOJ's"),
    ("config.ini", "Vijos's"),
    ("Config.ini", "Vijos's"),
    ("input.name", "HUSTOJ's"),
    ("output.name", "HUSTOJ's"),
    ("Settings.cfg", "Themis's"),
    ("task.toml", "task-maker's"),
    ("problem.json", "another judge's"),
    ("problem.yml", "another judge's"),
];

const WAY_OUT: &str = "give --time-limit, --memory-limit and --checker, or write a problem.toml";

/// Whether the folder has a settings file of ours, or of any judge that is known by name.
pub fn has_settings_file(folder: &Location) -> bool {
    let mut names = KNOWN.iter().map(|(name, _)| *name).chain([native::FILE]);
    names.any(|name| folder.path().join(name).is_file())
}

/// Whether the folder is one problem of some judge, be its settings in it or in a contest's file.
pub fn is_any_judges(folder: &Location) -> bool {
    has_settings_file(folder) || enclosing_contest_file(folder).is_some()
}

pub fn warn_of_unread(problem: &mut Problem, folder: &Location) {
    let has = |name: &str| folder.path().join(name).exists();
    if has(native::FILE) {
        return;
    }
    for (name, whose) in KNOWN.into_iter().filter(|(name, _)| has(name)) {
        problem.warn(format!(
            "{} looks like {whose} settings, and its limits, checker and scores were not read; \
             {WAY_OUT}",
            folder.join(name)
        ));
    }
    if has("data/secret") && !has("problem.yaml") {
        problem.warn(format!(
            "{} looks like a Kattis package's tests, but with no problem.yaml its limits, validators \
             and submissions were not read; add one, even an empty one",
            folder.join("data/secret")
        ));
    }
    if let Some(file) = contest_file(folder).or_else(|| enclosing_contest_file(folder)) {
        problem.warn(format!(
            "{file} looks like LemonLime's settings, and its limits, checker and scores were not \
             read; {WAY_OUT}"
        ));
    }
}

fn contest_file(folder: &Location) -> Option<Location> {
    let mut children = listing::visible(folder).ok()?.into_iter();
    let file = children.find(|it| it.name.to_lowercase().ends_with(".cdf"))?;
    Some(file.location)
}

/// LemonLime keeps a problem's tests in `data/NAME`, two levels below the contest's file.
fn enclosing_contest_file(folder: &Location) -> Option<Location> {
    let real = folder.path().canonicalize().ok()?;
    let data = real.parent().filter(|it| it.ends_with("data"))?;
    contest_file(&Location::new(data.parent()?))
}
