//! The programs that `problem.xml` names.

use crate::error::Result;
use crate::files::Location;
use crate::problem::formats::common::{Refuse, add_resource, existing, stock_checker};
use crate::problem::programs::ANY_FAILURE;
use crate::problem::{Helper, KnownSolution, Problem, Protocol, ReferenceSource};
use crate::settings::Setting;
use crate::text;
use crate::units::MB;
use crate::verdict::Verdict::{self, *};

/// What a solution with this tag may get.
fn verdicts(tag: &Setting) -> Result<&'static [Verdict]> {
    Ok(match tag.text()? {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" => &[WrongAnswer, PresentationError, PartialCredit],
        "presentation-error" => &[PresentationError],
        "time-limit-exceeded" => &[TimeLimit],
        "time-limit-exceeded-or-accepted" => &[TimeLimit, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "runtime-error" => &[RuntimeError],
        "failed" | "rejected" => &ANY_FAILURE,
        "do-not-run" => &[],
        other => return Err(tag.error(format!("Polygon has no tag {other:?}; correct it"))),
    })
}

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
    let code = (problem.checking.checker.as_ref()).and_then(|it| it.source.read_text(4 * MB).ok());
    code.is_some_and(|code| text::mentions(&code, words))
}

pub fn add_helpers(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let testlib = |source| Helper::new(source, Protocol::Testlib);
    for checker in root.all(&["assets", "checker"]) {
        let kind = checker.text_of("type");
        if !matches!(kind, "" | "testlib") {
            return checker.refuse(&format!("checkers of the type {kind:?}"));
        }
        let stock = checker.text_of("name").strip_prefix("std::");
        let stock = stock.map(|it| it.trim_end_matches(".cpp"));
        match (source(problem, folder, checker), stock) {
            (Err(_), Some(name)) => problem.checking.comparison = stock_checker(name, checker)?,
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

pub fn add_solutions(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    // Graders and their headers. Other resources, such as testlib.h, lie beside what includes them.
    let is_solution = |asset: &&Setting| asset.text_of("name") == "solution";
    let mut resources = root.all(&["files", "resources", "file"]);
    resources.retain(|it| it.all(&["assets", "asset"]).iter().any(is_solution));
    for resource in resources {
        let file = existing(folder, resource.require("path")?)?;
        if !add_resource(problem, &file) {
            let cause = "only C, C++, Java and Python files are";
            problem.warn(resource.error(format!("{file} is not given to solutions; {cause}")));
        }
    }
    for solution in root.all(&["assets", "solutions", "solution"]) {
        let tag = solution.require("tag")?;
        match (verdicts(tag), source(problem, folder, solution)) {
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
            (Err(why), _) | (_, Err(why)) => problem.warn(format!("a solution is left out: {why}")),
        }
    }
    Ok(())
}
