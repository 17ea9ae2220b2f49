//! Packages of Polygon, Hydro and CMS, and a warning for the settings of any other judge.
//!
//! Names such as `config.yaml` are common, so a file counts as a judge's only if it holds one of
//! that judge's keys. The tests are then those that the settings list.

mod cms;
mod hydro;
mod polygon;
mod stock_checkers;
mod unread;

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use super::model::{Problem, Test};
use super::plain::{self, Scope};
use crate::error::Result;
use crate::files::{Location, listing};
use crate::settings::Setting;
use crate::units::counted;
pub use unread::{has_settings_file, is_any_judges, warn_of_unread};

pub const FILES: [&str; 4] = [polygon::FILE, cms::FILE, hydro::FILES[0], hydro::FILES[1]];

/// A file that does not parse may be anything, so it does not make the current folder a problem.
pub fn is_package(folder: &Location) -> bool {
    matches!(polygon::settings(folder), Ok(Some(_)))
        || matches!(cms::settings(folder), Ok(Some(_)))
        || matches!(hydro::settings(folder), Ok(Some(_)))
}

/// False, with the problem untouched, if the folder is none of these judges'.
pub fn load(problem: &mut Problem, folder: &Location) -> Result<bool> {
    if let Some(root) = polygon::settings(folder)? {
        polygon::load(problem, folder, &root)?;
    } else if let Some(root) = cms::settings(folder)? {
        cms::load(problem, folder, &root)?;
    } else if let Some((data, root)) = hydro::settings(folder)? {
        hydro::load(problem, folder, &data, &root)?;
    } else {
        return Ok(false);
    }
    problem.limits.no_allowances = true;
    Ok(true)
}

/// The file's settings, if it exists and has any of these keys.
fn read_if_known(
    file: &Location,
    read: fn(&Location) -> Result<Setting>,
    keys: &[&str],
) -> Result<Option<Setting>> {
    let root = file.path().is_file().then(|| read(file)).transpose()?;
    Ok(root.filter(|root| keys.iter().any(|key| root.get(key).is_some())))
}

/// A path that a setting gives, which must not lead out of the package.
fn inside(folder: &Location, path: &str, setting: &Setting) -> Result<Location> {
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    match !path.is_empty() && Path::new(path).components().all(stays_inside) {
        true => Ok(folder.join(path)),
        false => Err(setting.error(format!(
            "{path:?} is not a path within the package; correct it"
        ))),
    }
}

fn existing(folder: &Location, setting: &Setting) -> Result<Location> {
    let file = inside(folder, setting.text()?, setting)?;
    match file.path().is_file() {
        true => Ok(file),
        false => Err(setting.error(format!("there is no {file}; add it, or correct the name"))),
    }
}

/// The files that look like tests, whatever the settings list.
struct FoundTests(HashMap<PathBuf, Test>);

impl FoundTests {
    /// Also gives the problem its place for new tests.
    fn search(problem: &mut Problem, folder: &Location) -> Self {
        let mut plain = Problem::default();
        plain::add_tests(&mut plain, folder, Scope::Problem);
        problem.storage.new_tests = plain.storage.new_tests;
        let by_input = |test: Test| (test.input.path().to_owned(), test);
        Self(plain.tests.into_iter().map(by_input).collect())
    }

    fn of(&self, input: &Location) -> Option<&Test> {
        self.0.get(input.path())
    }

    /// The name that the test has in any other folder.
    fn name(&self, input: &Location) -> String {
        let stem = || listing::decode(input.path().file_stem().unwrap_or_default());
        self.of(input).map_or_else(stem, |it| it.name.clone())
    }

    fn warn_of_unlisted(&self, problem: &mut Problem, list: &Setting) {
        let listed: HashSet<_> = problem.tests.iter().map(|it| it.input.path()).collect();
        let mut unlisted = Vec::from_iter(self.0.values());
        unlisted.retain(|it| it.answer.is_some() && !listed.contains(it.input.path()));
        if let Some(first) = unlisted.iter().map(|it| it.input.to_string()).min() {
            let count = counted(unlisted.len(), "test");
            problem.warn(list.warning(format!(
                "this leaves out {count}, starting with {first}; only what it lists is judged"
            )));
        }
    }
}

/// Adds a file that solutions are built with, for the languages that can use it. False if none can.
fn add_resource(problem: &mut Problem, file: &Location) -> bool {
    let name = listing::file_name(file.path());
    let families: &[&str] = match listing::split_extension(&name).1 {
        "h" => &["c", "cpp"],
        "c" => &["c"],
        "cpp" | "cc" | "cxx" | "hpp" => &["cpp"],
        "py" => &["python"],
        "java" => &["java"],
        _ => &[],
    };
    for family in families {
        let own = problem
            .building
            .resources
            .entry((*family).to_owned())
            .or_default();
        own.push(file.clone());
    }
    !families.is_empty()
}
