//! What the readers of other judges' settings share. Their tests are those that the settings list.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::model::{Problem, Test};
use crate::problem::plain;
use crate::settings::Setting;
use crate::units::counted;

/// The first says whether a folder is of the format, for which a name such as `config.yaml` is not
/// proof enough. The second loads it.
pub type Reader = (
    fn(&Location) -> Result<bool>,
    fn(&mut Problem, &Location) -> Result<()>,
);

/// A path that a setting gives, which must not lead out of the package.
pub fn inside(folder: &Location, path: &str, setting: &Setting) -> Result<Location> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if path.is_empty() || !Path::new(path).components().all(stays_inside) {
        let message = format!("{path:?} is not a path within the package; correct it");
        return Err(setting.error(message));
    }
    Ok(folder.join(path))
}

pub fn existing(folder: &Location, setting: &Setting) -> Result<Location> {
    let file = inside(folder, setting.text()?, setting)?;
    match file.path().is_file() {
        true => Ok(file),
        false => Err(setting.error(format!("there is no {file}; add it, or correct the name"))),
    }
}

/// The files that look like tests, whatever the settings list.
pub struct FoundTests(HashMap<PathBuf, Test>);

impl FoundTests {
    /// Also gives the problem its place for new tests.
    pub fn search(problem: &mut Problem, folder: &Location) -> Self {
        let mut plain = Problem::default();
        plain::add_own_tests(&mut plain, folder);
        problem.storage.new_tests = plain.storage.new_tests;
        let by_input = |test: Test| (test.input.path().to_owned(), test);
        Self(plain.tests.into_iter().map(by_input).collect())
    }

    pub fn of(&self, input: &Location) -> Option<&Test> {
        self.0.get(input.path())
    }

    /// The name that the test has in any other folder.
    pub fn name(&self, input: &Location) -> String {
        let stem = || listing::decode(input.path().file_stem().unwrap_or_default());
        self.of(input).map_or_else(stem, |it| it.name.clone())
    }

    pub fn warn_of_unlisted(&self, problem: &mut Problem, list: &Setting) {
        let listed: HashSet<_> = problem.tests.iter().map(|it| it.input.path()).collect();
        let mut unlisted = Vec::from_iter(self.0.values());
        unlisted.retain(|it| it.answer.is_some() && !listed.contains(it.input.path()));
        if let Some(first) = unlisted.iter().map(|it| it.input.to_string()).min() {
            let count = counted(unlisted.len(), "test");
            problem.warn(list.error(format!(
                "this leaves out {count}, starting with {first}; only what it lists is judged"
            )));
        }
    }
}

/// Adds a file that solutions are built with, for the languages that can use it. False if none can.
pub fn add_resource(problem: &mut Problem, file: &Location) -> bool {
    let families: &[&str] = match file.extension() {
        "h" => &["c", "cpp"],
        "c" => &["c"],
        "cpp" | "cc" | "cxx" | "hpp" => &["cpp"],
        "py" => &["python"],
        "java" => &["java"],
        _ => &[],
    };
    for family in families {
        let own = problem.building.resources.entry((*family).to_owned());
        own.or_default().push(file.clone());
    }
    !families.is_empty()
}
