//! A Kattis package, as ICPC contests and DOMjudge use: legacy, `2023-07-draft` or `2025-09`.

mod constants;
mod data;
mod grader;
mod group;
mod limits;
mod metadata;
mod programs;
mod scores;
mod submissions;

use super::listed::Reader;
use super::refusal::Refuse;
use crate::error::Result;
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::problem::scoring::Credit;
use crate::settings;

pub const FILE: &str = "problem.yaml";
pub const READER: Reader = (recognises, load);

/// Hydro exports a `problem.yaml` of its own, beside `testdata/`.
fn recognises(folder: &Location) -> Result<bool> {
    Ok(folder.has(FILE) && (folder.has("data") || !folder.has("testdata")))
}

fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = settings::read_yaml(&folder.join(FILE))?;
    let mut metadata = metadata::read(problem, &root)?;
    let statics = folder.join("static_validator");
    if !listing::visible(&statics)?.is_empty() {
        return statics.refuse("static validators");
    }
    let partial = folder.join("submissions/partially_accepted");
    if !metadata.scoring && !listing::visible(&partial)?.is_empty() {
        return partial.refuse("partial solutions without `type: scoring`");
    }
    let statement = statement(folder)?.map(|it| metadata.constants.filled_in(it));
    problem.statement = statement.transpose()?;
    problem.checking.verbatim_answers = true;
    problem.building.newest_standard = true;
    limits::add(problem, folder, &root, metadata.legacy)?;
    programs::add_output_validator(problem, folder, &metadata)?;
    programs::add_input_validators(problem, folder, &metadata)?;
    programs::add_included(
        problem,
        &metadata.constants.filled_in(folder.join("include"))?,
    )?;
    programs::add_grader(problem, &folder.join("graders"))?;
    metadata.has_grader = problem.scoring.grader.is_some();
    metadata.custom_score |= metadata.scoring && !metadata.legacy && !problem.checking.compares();
    if metadata.custom_score {
        problem.scoring.credit = Credit::Kattis;
    }
    let flags = root.get("validator_flags");
    data::add_tests(problem, &folder.join("data"), flags, &metadata)?;
    submissions::add(
        problem,
        &metadata.constants.filled_in(folder.join("submissions"))?,
        &metadata,
    )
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
