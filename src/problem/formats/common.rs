//! What the readers of other judges' settings share.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::{Problem, Test, plain};
use crate::settings::Setting;
use crate::units::counted;

/// A path that a setting gives, which must not lead out of the package.
pub fn inside(folder: &Location, path: &str, setting: &Setting) -> Result<Location> {
    if path.is_empty() || !listing::stays_inside(path.as_ref()) {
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
        plain::add_tests(&mut plain, folder, plain::Scope::Problem, true);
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
            let message = format!("this leaves out {count}, starting with {first}");
            problem.warn(list.error(message + "; only what it lists is judged"));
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

/// A setting or a file that asks for a feature. One that could change a verdict is refused by
/// name, never ignored.
pub trait Refuse {
    fn refuse<T>(&self, feature: &str) -> Result<T>;
}

impl Refuse for Setting {
    fn refuse<T>(&self, feature: &str) -> Result<T> {
        Err(self.error(refusal(feature)))
    }
}

impl Refuse for Location {
    fn refuse<T>(&self, feature: &str) -> Result<T> {
        Err(self.error(refusal(feature)))
    }
}

fn refusal(feature: &str) -> String {
    format!(
        "minijudge does not support {feature}, and could give wrong results; remove this from a \
         copy of the package, or add a problem.toml, which is read in place of its settings"
    )
}

/// The comparison that accepts what testlib's checker `name` does. A package may name one of these
/// without holding its source.
pub fn stock_checker(name: &str, setting: &Setting) -> Result<Comparison> {
    let mut rules = TokenRules::default();
    match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => {}
        "yesno" | "nyesno" => rules.ignore_case = true,
        "rcmp" | "acmp" => rules.absolute_tolerance = Some(1.5e-6),
        "lcmp" => return Ok(Comparison::TokensByLine(rules)),
        "rcmp4" => return Ok(Comparison::tokens_within(Some(1e-4))),
        "rcmp6" | "dcmp" => return Ok(Comparison::tokens_within(Some(1e-6))),
        "rcmp9" => return Ok(Comparison::tokens_within(Some(1e-9))),
        _ => return setting.refuse(&format!("the stock checker {name:?} without its source")),
    }
    Ok(Comparison::Tokens(rules))
}
