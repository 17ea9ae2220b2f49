//! A Polygon package, as Codeforces uses: `problem.xml` names every file.

mod points;
mod testset;

use std::time::Duration;

use super::{add_resource, existing, read_if_known, stock_checkers};
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::{Helper, KnownSolution, Problem, Protocol, ReferenceSource};
use crate::problem::programs::ANY_FAILURE;
use crate::problem::refusal;
use crate::settings::{self, Setting};
use crate::units::{GB, MB};
use crate::verdict::Verdict::{self, *};

pub const FILE: &str = "problem.xml";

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

pub fn settings(folder: &Location) -> Result<Option<Setting>> {
    read_if_known(&folder.join(FILE), settings::read_xml, &["judging"])
}

pub fn load(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let judging = root.require("judging")?;
    let mut passes = root.all(&["assets", "interactor", "runs"]);
    passes.extend(
        judging
            .get("run-count")
            .filter(|it| it.text().ok() != Some("1")),
    );
    if let Some(passes) = passes.first() {
        return Err(refusal::of_setting(
            passes,
            "running a solution several times on a test",
        ));
    }
    problem.title = english(root.all(&["names", "name"])).map(|it| it.text_of("value").to_owned());
    let mut statements = root.all(&["statements", "statement"]);
    statements.retain(|it| it.text_of("type") == "application/x-tex");
    problem.statement = english(statements).and_then(|it| existing(folder, it.get("path")?).ok());

    let file = |key, stream| {
        judging.read(key, |it| match it.text()? {
            name if name.is_empty() || name == stream => Ok(None),
            _ => it.file_name().map(Some),
        })
    };
    problem.files.input = file("input-file", "stdin")?.flatten();
    problem.files.output = file("output-file", "stdout")?.flatten();
    add_helpers(problem, folder, root)?;
    add_resources(problem, folder, root)?;
    add_solutions(problem, folder, root)?;

    let testset = main_testset(problem, judging)?;
    let milliseconds = testset
        .require("time-limit")?
        .whole_number(1..=86_400_000)?;
    problem.limits.time = Some(Duration::from_millis(milliseconds));
    problem.limits.memory = Some(
        testset
            .require("memory-limit")?
            .whole_number(1..=1024 * GB)?,
    );
    testset::add_tests(problem, folder, root, testset)?;
    points::add_subtasks(problem, judging, testset)
}

fn english(translations: Vec<&Setting>) -> Option<&Setting> {
    (translations.into_iter()).min_by_key(|it| it.text_of("language") != "english")
}

fn main_testset<'a>(problem: &mut Problem, judging: &'a Setting) -> Result<&'a Setting> {
    let mut testsets = judging.all(&["testset"]);
    testsets.sort_by_key(|it| it.text_of("name") != "tests");
    for other in testsets.iter().skip(1) {
        let message = format!("the testset {:?} is not judged", other.text_of("name"));
        problem.warn(other.warning(message));
    }
    testsets
        .first()
        .copied()
        .map_or_else(|| judging.require("testset"), Ok)
}

/// The source of a checker, solution or other program. Notes the C++ standard that it needs.
fn source(problem: &mut Problem, folder: &Location, program: &Setting) -> Result<Location> {
    let source = program.require("source")?;
    let kind = source.text_of("type");
    if is_python_2(program) {
        return Err(refusal::of_setting(source, "Python 2"));
    }
    problem.building.newest_standard |= kind.starts_with("cpp") && kind.contains("++2");
    existing(folder, source.require("path")?)
}

fn checker_mentions(problem: &Problem, words: &[&str]) -> bool {
    let text = (problem.checking.checker.as_ref()).and_then(|it| it.source.read_text(4 * MB).ok());
    text.is_some_and(|text| words.iter().any(|word| text.contains(word)))
}

fn is_python_2(program: &Setting) -> bool {
    let kind = program.get("source").map_or("", |it| it.text_of("type"));
    matches!(kind, "python.2" | "python.pypy2")
}

fn add_helpers(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    let testlib = |source| Helper {
        source,
        protocol: Protocol::Testlib,
    };
    for checker in root.all(&["assets", "checker"]) {
        if !matches!(checker.text_of("type"), "" | "testlib") {
            let feature = format!("checkers of the type {:?}", checker.text_of("type"));
            return Err(refusal::of_setting(checker, &feature));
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
            return Err(refusal::of_setting(
                interactor,
                "an interactor together with input or output files",
            ));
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
fn add_resources(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    for resource in root.all(&["files", "resources", "file"]) {
        let assets = resource.all(&["assets", "asset"]);
        if !assets.iter().any(|it| it.text_of("name") == "solution") {
            continue;
        }
        let file = existing(folder, resource.require("path")?)?;
        if !add_resource(problem, &file) {
            problem.warn(resource.warning(format!(
                "{file} is not given to solutions; only C, C++, Java and Python files are"
            )));
        }
    }
    Ok(())
}

fn add_solutions(problem: &mut Problem, folder: &Location, root: &Setting) -> Result<()> {
    for solution in root.all(&["assets", "solutions", "solution"]) {
        let tag = solution.require("tag")?;
        match (tag.one_of(&TAGS), source(problem, folder, solution)) {
            (Ok([]), _) => {}
            (Ok(expected), Ok(source)) => {
                if tag.text()? == "main" {
                    problem.reference = Some(ReferenceSource::Program(source.clone()));
                }
                problem.solutions.push(KnownSolution::new(source, expected));
            }
            (Err(cause), _) | (_, Err(cause)) => {
                problem.warn(format!("a solution is left out: {cause}"));
            }
        }
    }
    Ok(())
}
