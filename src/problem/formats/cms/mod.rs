//! A CMS task in the Italian layout: `task.yaml`, `input/`, `output/`, and subtasks in `gen/GEN`.
//! Much is implied by which files exist, and a task reads `input.txt` unless it says otherwise.

mod subtasks;

use super::listed::{Reader, add_resource};
use super::refusal::Refuse;
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::language::HEADER_EXTENSIONS;
use crate::problem::model::{Helper, KnownSolution, Problem, Protocol};
use crate::problem::programs;
use crate::settings::{self, Setting};
use crate::verdict::Verdict;

pub const FILE: &str = "task.yaml";

pub const READER: Reader = (recognises, load);

const OUTPUT_ONLY_KEYS: [&str; 3] = [
    "output_only",
    "output_only_testcases",
    "output_optional_testcases",
];

fn recognises(folder: &Location) -> Result<bool> {
    let root = settings::read_yaml_if_any(&folder.join(FILE))?;
    let limit = root.first_of(&["time_limit", "memory_limit", "memlimit"]);
    Ok((limit.or(root.first_of(&["n_input", "infile", "output_only"]))).is_some())
}

fn load(problem: &mut Problem, folder: &Location) -> Result<()> {
    let root = &settings::read_yaml(&folder.join(FILE))?;
    let mut output_only = OUTPUT_ONLY_KEYS.iter().filter_map(|key| root.filled(key));
    if let Some(setting) = output_only.find(|it| it.boolean().unwrap_or(true)) {
        return setting.refuse("output-only tasks");
    }
    let either = |english, italian| root.get(italian).map_or_else(|| root.require(english), Ok);
    problem.title = either("title", "nome").and_then(Setting::string).ok();
    problem.limits.time = Some(either("time_limit", "timeout")?.seconds()?);
    problem.limits.memory = Some(either("memory_limit", "memlimit")?.mebibytes()?);
    let file = |key, usual: &str| match root.entries()?.iter().find(|it| it.name == key) {
        None => Ok(Some(usual.to_owned())),
        Some(it) if it.is_empty() => Ok(None),
        Some(it) => it.file_name().map(Some),
    };
    problem.files.input = file("infile", "input.txt")?;
    problem.files.output = file("outfile", "output.txt")?;
    problem.checking.comparison = Comparison::TokensByLine(TokenRules::default());
    add_checker(problem, folder)?;
    add_solutions(problem, &folder.join("sol"))?;
    subtasks::add_with_tests(problem, folder, root)
}

fn add_checker(problem: &mut Problem, folder: &Location) -> Result<()> {
    for (home, name) in [("check", "checker"), ("cor", "correttore")] {
        let home = folder.join(home);
        let files = listing::visible(&home)?;
        if let Some(manager) = files.iter().find(|it| it.stem() == "manager") {
            return manager.location.refuse("communication tasks");
        }
        let is_named = |it: &Child| it.stem() == name;
        let mut sources = programs::list(&home)?.into_iter();
        if let Some(found) = sources.find(is_named) {
            problem.checking.checker = Some(Helper::new(found.location, Protocol::Cms));
        } else if files.iter().any(is_named) {
            return home.join(name).refuse("a checker without its source");
        }
    }
    Ok(())
}

/// Only the official solution has a stated verdict.
fn add_solutions(problem: &mut Problem, folder: &Location) -> Result<()> {
    let files = listing::visible(folder)?;
    let is_grader = |it: &Child| it.stem() == "grader" && it.name != "grader";
    if files.iter().any(is_grader) {
        let is_header = |it: &Child| HEADER_EXTENSIONS.contains(&it.location.extension());
        for file in files.iter().filter(|it| is_grader(it) || is_header(it)) {
            add_resource(problem, &file.location);
        }
    }
    for program in programs::list(folder)? {
        if matches!(program.stem(), "solution" | "soluzione") {
            (problem.solutions).push(KnownSolution::new(program.location, &[Verdict::Accepted]));
        }
    }
    programs::adopt_fastest_accepted(problem);
    Ok(())
}
