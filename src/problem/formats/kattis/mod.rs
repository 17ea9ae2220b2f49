//! A Kattis package, as ICPC contests and DOMjudge use: legacy, `2023-07-draft` or `2025-09`.

mod data;
mod group;
mod metadata;
mod package;
mod scores;
mod submissions;

use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::Problem;
use crate::settings;
use package::Package;

pub const FILE: &str = "problem.yaml";

/// Hydro exports a `problem.yaml` of its own, beside `testdata/`.
pub fn recognises(folder: &Location) -> Result<bool> {
    Ok(folder.has(FILE) && (folder.has("data") || !folder.has("testdata")))
}

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = settings::read_yaml(&folder.join(FILE))?;
    let kind = metadata::read(problem, &root)?;
    problem.checking.verbatim_answers = true;
    problem.building.newest_standard = true;
    let mut package = Package {
        problem,
        folder,
        kind,
        constants: Vec::new(),
    };
    metadata::add_limits(&mut package, &root)?;
    package.add_constants(root.table("constants")?)?;
    package.problem.statement = statement(&package)?;
    package.add_programs()?;
    package.add_tests(root.get("validator_flags"))?;
    package.add_submissions()
}

/// English if there is a choice, and Markdown before LaTeX.
fn statement(package: &Package) -> Result<Option<Location>> {
    let mut files = listing::visible(&package.part("statement")?)?;
    files.extend(listing::visible(&package.part("problem_statement")?)?);
    let rank = |name: &str| {
        let (stem, extension) = listing::split_extension(name);
        let format = ["md", "tex"].iter().position(|it| *it == extension)?;
        let foreign = !matches!(stem, "problem" | "problem.en");
        stem.starts_with("problem").then_some((foreign, format))
    };
    let ranked = (files.into_iter()).filter_map(|file| Some((rank(&file.name)?, file.location)));
    Ok(ranked.min_by_key(|(rank, _)| *rank).map(|(_, file)| file))
}
