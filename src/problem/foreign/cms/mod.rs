//! A CMS task in the Italian layout: `task.yaml`, `input/`, `output/`, and subtasks in `gen/GEN`.
//! Much is implied by which files exist, and a task reads `input.txt` unless it says otherwise.

mod subtasks;

use std::time::Duration;

use super::{add_resource, read_if_known};
use crate::compare::{Comparison, TokenRules};
use crate::error::Result;
use crate::files::Location;
use crate::files::listing::{self, Child};
use crate::language::HEADER_EXTENSIONS;
use crate::problem::model::{Helper, KnownSolution, Problem, Protocol, ReferenceSource};
use crate::problem::{programs, refusal};
use crate::settings::{self, Setting};
use crate::units::MB;
use crate::verdict::Verdict;

pub const FILE: &str = "task.yaml";

pub fn settings(folder: &Location) -> Result<Option<Setting>> {
    let keys = [
        "time_limit",
        "memory_limit",
        "memlimit",
        "n_input",
        "infile",
        "output_only",
    ];
    read_if_known(&folder.join(FILE), settings::read_yaml, &keys)
}

pub fn load(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    for key in [
        "output_only",
        "output_only_testcases",
        "output_optional_testcases",
    ] {
        if let Some(setting) = root
            .get(key)
            .filter(|it| !it.is_empty() && it.boolean().unwrap_or(true))
        {
            return Err(refusal::of_setting(setting, "output-only tasks"));
        }
    }
    let either = |english, italian| root.get(italian).map_or_else(|| root.require(english), Ok);
    problem.title = either("title", "nome").and_then(Setting::string).ok();
    let seconds =
        either("time_limit", "timeout")?.number(0.001..=86_400.0, "a number of seconds")?;
    let mebibytes = either("memory_limit", "memlimit")?.number(1.0..=1e6, "a number of MiB")?;
    problem.limits.time = Some(Duration::from_secs_f64(seconds));
    problem.limits.memory = Some((mebibytes * MB as f64) as u64);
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
        let files = listing::visible(&folder.join(home))?;
        if let Some(manager) = files.iter().find(|it| it.stem() == "manager") {
            return Err(refusal::of_file(&manager.location, "communication tasks"));
        }
        let is_named = |it: &Child| it.stem() == name;
        match programs::list(&folder.join(home))?
            .into_iter()
            .find(is_named)
        {
            Some(found) => {
                problem.checking.checker = Some(Helper {
                    source: found.location,
                    protocol: Protocol::Cms,
                });
            }
            None if files.iter().any(is_named) => {
                let built = folder.join(home).join(name);
                return Err(refusal::of_file(&built, "a checker without its source"));
            }
            None => {}
        }
    }
    Ok(())
}

/// Only the official solution has a stated verdict.
fn add_solutions(problem: &mut Problem, folder: &Location) -> Result<()> {
    let files = listing::visible(folder)?;
    let is_grader = |it: &Child| it.stem() == "grader" && it.name != "grader";
    if files.iter().any(is_grader) {
        let is_header =
            |it: &Child| HEADER_EXTENSIONS.contains(&listing::split_extension(&it.name).1);
        for file in files.iter().filter(|it| is_grader(it) || is_header(it)) {
            add_resource(problem, &file.location);
        }
    }
    for program in programs::list(folder)? {
        if matches!(program.stem(), "solution" | "soluzione") {
            (problem.solutions).push(KnownSolution::new(program.location, &[Verdict::Accepted]));
        }
    }
    problem.reference = programs::fastest_accepted(problem).map(ReferenceSource::Program);
    Ok(())
}
