//! Puts the parts of a package together.

use super::{data, limits, metadata, programs, submissions};
use crate::error::Result;
use crate::files::Location;
use crate::files::listing;
use crate::problem::model::Problem;
use crate::problem::refusal;
use crate::settings;

pub const FILE: &str = "problem.yaml";

const UNSUPPORTED_FOLDERS: [(&str, &str); 3] = [
    ("include", "files that are included in submissions"),
    ("graders", "custom graders"),
    ("static_validator", "static validators"),
];

/// Hydro exports a `problem.yaml` of its own, beside `testdata/`.
pub fn is_package(folder: &Location) -> bool {
    let has = |name| folder.path().join(name).exists();
    has(FILE) && (has("data") || !has("testdata"))
}

pub fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = settings::read_yaml(&folder.join(FILE))?;
    let metadata = metadata::read(&root)?;
    for (name, feature) in UNSUPPORTED_FOLDERS {
        if !listing::visible(&folder.join(name))?.is_empty() {
            return Err(refusal::of_file(&folder.join(name), feature));
        }
    }
    let partial = folder.join("submissions/partially_accepted");
    if !metadata.scoring && !listing::visible(&partial)?.is_empty() {
        return Err(refusal::of_file(
            &partial,
            "partial solutions without `type: scoring`",
        ));
    }
    problem.title.clone_from(&metadata.title);
    problem.statement = statement(folder)?;
    problem.checking.verbatim_answers = true;
    problem.building.newest_standard = true;
    limits::add(problem, folder, &root, metadata.legacy)?;
    programs::add_output_validator(problem, folder, &metadata)?;
    programs::add_input_validators(problem, folder)?;
    let has_validator = problem.checking.checker.is_some() || problem.checking.interactor.is_some();
    problem.grading.checker_states_scores =
        metadata.custom_score || metadata.scoring && !metadata.legacy && has_validator;
    let flags = root.get("validator_flags");
    data::add_tests(problem, &folder.join("data"), flags, &metadata)?;
    submissions::add(problem, &folder.join("submissions"), &metadata)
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
