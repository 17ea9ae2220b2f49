//! A Kattis package, as ICPC contests and DOMjudge use: legacy, `2023-07-draft` or `2025-09`.

mod constants;
mod data;
mod grader;
mod group;
mod limits;
mod metadata;
mod package;
mod programs;
mod scores;
mod submissions;

use super::listed::Reader;

use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::settings;
use constants::Constants;
use package::Package;

pub const FILE: &str = "problem.yaml";
pub const READER: Reader = (recognises, load);

/// Hydro exports a `problem.yaml` of its own, beside `testdata/`.
fn recognises(folder: &Location) -> Result<bool> {
    Ok(folder.has(FILE) && (folder.has("data") || !folder.has("testdata")))
}

fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = settings::read_yaml(&folder.join(FILE))?;
    let mut package = Package {
        kind: metadata::read(problem, &root)?,
        constants: Constants::read(root.table("constants")?)?,
        problem,
        folder,
    };
    let statement = statement(folder)?.map(|it| package.constants.filled_in(it));
    package.problem.statement = statement.transpose()?;
    package.problem.checking.verbatim_answers = true;
    package.problem.building.newest_standard = true;
    limits::add(package.problem, folder, &root, package.kind.legacy)?;
    package.add_programs()?;
    package.add_tests(root.get("validator_flags"))?;
    package.add_submissions()
}

/// English if there is a choice, and Markdown before LaTeX.
fn statement(folder: &Location) -> Result<Option<Location>> {
    let mut files = listing::visible(&folder.join("statement"))?;
    files.extend(listing::visible(&folder.join("problem_statement"))?);
    let rank = |name: &str| {
        let (stem, extension) = listing::split_extension(name);
        let format = ["md", "tex"].iter().position(|it| *it == extension)?;
        let foreign = !matches!(stem, "problem" | "problem.en");
        stem.starts_with("problem").then_some((foreign, format))
    };
    let ranked = (files.into_iter()).filter_map(|file| Some((rank(&file.name)?, file.location)));
    Ok(ranked.min_by_key(|(rank, _)| *rank).map(|(_, file)| file))
}
