//! The programs that `problem.xml` names.

use crate::error::Result;
use crate::files::Location;
use crate::problem::formats::listed::{add_resource, existing};
use crate::problem::formats::refusal::Refuse;
use crate::problem::formats::stock_checkers;
use crate::problem::model::{Helper, KnownSolution, Problem, Protocol, ReferenceSource};
use crate::problem::programs::ANY_FAILURE;
use crate::settings::Setting;
use crate::units::MB;
use crate::verdict::Verdict::{self, *};

const TAGS: [(&str, &[Verdict]); 12] = [
    ("main", &[Accepted]),
    ("accepted", &[Accepted]),
    (
        "wrong-answer",
        &[WrongAnswer, PresentationError, PartialCredit],
    ),
    ("presentation-error", &[PresentationError]),
    ("time-limit-exceeded", &[TimeLimit]),
    ("time-limit-exceeded-or-accepted", &[TimeLimit, Accepted]),
    (
        "time-limit-exceeded-or-memory-limit-exceeded",
        &[TimeLimit, MemoryLimit],
    ),
    ("memory-limit-exceeded", &[MemoryLimit]),
    ("runtime-error", &[RuntimeError]),
    ("failed", &ANY_FAILURE),
    ("rejected", &ANY_FAILURE),
    ("do-not-run", &[]),
];

/// The source of a checker, solution or other program. Notes the C++ standard that it needs.
pub fn source(problem: &mut Problem, folder: &Location, program: &Setting) -> Result<Location> {
    let source = program.require("source")?;
    let kind = source.text_of("type");
    if kind.starts_with("python.2") || kind.starts_with("python.pypy2") {
        return source.refuse("Python 2");
    }
    problem.building.newest_standard |= kind.starts_with("cpp") && kind.contains("++2");
    existing(folder, source.require("path")?)
}

pub fn checker_mentions(problem: &Problem, words: &[&str]) -> bool {
    let text = (problem.checking.checker.as_ref()).and_then(|it| it.source.read_text(4 * MB).ok());
    text.is_some_and(|text| words.iter().any(|word| text.contains(word)))
}

pub fn add_helpers(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let testlib = |source| Helper::new(source, Protocol::Testlib);
    for checker in root.all(&["assets", "checker"]) {
        if !matches!(checker.text_of("type"), "" | "testlib") {
            let feature = format!("checkers of the type {:?}", checker.text_of("type"));
            return checker.refuse(&feature);
        }
        let stock = checker.text_of("name").strip_prefix("std::");
        match (source(problem, folder, checker), stock) {
            (Err(_), Some(name)) => {
                problem.checking.comparison =
                    stock_checkers::comparison(name.trim_end_matches(".cpp"), checker)?;
            }
            (source, _) => problem.checking.checker = Some(testlib(source?)),
        }
    }
    for interactor in root.all(&["assets", "interactor"]) {
        if problem.files.input.is_some() || problem.files.output.is_some() {
            return interactor.refuse("an interactor together with input or output files");
        }
        problem.checking.interactor = Some(testlib(source(problem, folder, interactor)?));
    }
    // No verdict depends on a validator, so one that cannot be run is only a warning.
    problem.inputs.optional_validators = true;
    let older = root.all(&["assets", "validator"]);
    for validator in [root.all(&["assets", "validators", "validator"]), older].concat() {
        match source(problem, folder, validator) {
            Ok(source) => problem.inputs.validators.push(testlib(source)),
            Err(cause) => problem.warn(format!("a validator is left out: {cause}")),
        }
    }
    Ok(())
}

/// Graders and their headers. Other resources, such as testlib.h, lie beside what includes them.
pub fn add_resources(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    for resource in root.all(&["files", "resources", "file"]) {
        let assets = resource.all(&["assets", "asset"]);
        if !assets.iter().any(|it| it.text_of("name") == "solution") {
            continue;
        }
        let file = existing(folder, resource.require("path")?)?;
        if !add_resource(problem, &file) {
            problem.warn(resource.error(format!(
                "{file} is not given to solutions; only C, C++, Java and Python files are"
            )));
        }
    }
    Ok(())
}

pub fn add_solutions(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    for solution in root.all(&["assets", "solutions", "solution"]) {
        let tag = solution.require("tag")?;
        match (tag.one_of(&TAGS), source(problem, folder, solution)) {
            (Ok([]), _) => {}
            (Ok(expected), Ok(source)) => {
                if tag.text()? == "main" {
                    problem.reference = Some(ReferenceSource::Program(source.clone()));
                }
                let is_pypy = solution.require("source")?.text_of("type").contains("pypy");
                problem.solutions.push(KnownSolution {
                    language: is_pypy.then_some("pypy"),
                    ..KnownSolution::new(source, expected)
                });
            }
            (Err(cause), _) | (_, Err(cause)) => {
                problem.warn(format!("a solution is left out: {cause}"))
            }
        }
    }
    Ok(())
}
