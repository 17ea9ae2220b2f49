//! Finds the programs in a folder: the solutions in folders that are named for verdicts, and a
//! checker or an interactor that nothing names.

use super::model::{KnownSolution, Problem, ReferenceSource};
use crate::error::Result;
use crate::files::{Child, Location, listing};
use crate::language::HEADER_EXTENSIONS;
use crate::text::{self, shell_word};
use crate::verdict::Verdict;

pub const ANY_FAILURE: [Verdict; 7] = [
    Verdict::WrongAnswer,
    Verdict::PresentationError,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::PartialCredit,
];

/// What lies beside sources. The sources' own extensions are open-ended: users add languages.
const NOT_SOURCES: [&str; 18] = [
    "", "md", "txt", "rst", "pdf", "yaml", "toml", "json", "in", "out", "ans", "o", "gch", "exe",
    "class", "pyc", "bak", "orig",
];

/// The source files, and the folders that are not empty.
pub fn list(folder: &Location) -> Result<Vec<Child>> {
    let mut programs = Vec::new();
    for child in listing::visible(folder)? {
        let name = child.name.to_lowercase();
        let is_program = if child.is_folder() {
            name != "__pycache__" && !listing::visible(&child.location)?.is_empty()
        } else {
            let (stem, extension) = listing::split_extension(&name);
            let listed = HEADER_EXTENSIONS.contains(&extension) || NOT_SOURCES.contains(&extension);
            !listed && stem != "readme" && !name.ends_with('~')
        };
        programs.extend(is_program.then_some(child));
    }
    Ok(programs)
}

/// A known folder, and what its solutions may get.
pub type Filed<'a> = (&'a str, &'a [Verdict]);

pub fn add_solutions(problem: &mut Problem, root: &Location, verdicts: &[Filed]) -> Result<()> {
    let names: Vec<&str> = verdicts.iter().map(|&(name, _)| name).collect();
    for (name, expected) in verdicts {
        let programs = list(&root.join(name))?.into_iter();
        let solutions = programs.map(|program| KnownSolution::new(program.location, expected));
        problem.solutions.extend(solutions);
    }
    let mut strays = list(root)?;
    strays.retain(|it| !names.contains(&&*it.name));
    for stray in strays {
        let near = text::nearest(&stray.name, names.iter().copied());
        let advice = match near.filter(|_| stray.is_folder()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("put each solution in one of {}", names.join(", ")),
        };
        let cause = "is not judged, because no folder names its verdict";
        problem.warn(format!("{} {cause}; {advice}", stray.location));
    }
    Ok(())
}

/// The first accepted solution becomes the reference, preferring a compiled language.
pub fn adopt_fastest_accepted(problem: &mut Problem) {
    let rank = |source: &&Location| {
        let first = list(source).ok().and_then(|parts| parts.into_iter().next());
        slowness(&first.map_or(source.to_string(), |it| it.name)).unwrap_or(usize::MAX)
    };
    let fastest = problem.accepted_solutions().min_by_key(rank);
    problem.reference = fastest.cloned().map(ReferenceSource::Program);
}

pub fn is_header(file: &Location) -> bool {
    HEADER_EXTENSIONS.contains(&file.extension())
}

/// In a language that contestants write, whether or not it is set up here.
pub fn is_source(name: &str) -> bool {
    slowness(name).is_some()
}

fn slowness(name: &str) -> Option<usize> {
    match listing::split_extension(&name.to_lowercase()).1 {
        "c" | "cc" | "cpp" | "cxx" | "c++" | "rs" => Some(0),
        "java" => Some(1),
        "py" | "py3" => Some(2),
        "kt" | "go" | "js" | "cs" | "pas" | "rb" => Some(3),
        _ => None,
    }
}

/// Names in lower case, with no `_` or `-`.
const CHECKERS: [&str; 4] = ["checker", "chk", "spj", "specialjudge"];
const KATTIS_CHECKERS: [&str; 2] = ["outputchecker", "outputvalidator"];
const INTERACTORS: [&str; 4] = ["interactor", "interacter", "interact", "manager"];

/// One warning for each role that has no program, and a file beside the tests that is named for it.
/// That is not simply used, because its name does not tell how it takes its arguments, and a
/// checker that is called in the wrong way accepts anything.
pub fn unconfigured_programs(problem: &Problem) -> Vec<String> {
    let home = problem.storage.new_tests.as_ref().map(|(home, _)| home);
    let folders = problem.folder.iter().chain(home);
    let mut files = Vec::from_iter(folders.flat_map(listing::visible).flatten());
    // `check.py` is as often a contestant's own script, and Polygon's `check.cpp` may be a stock
    // checker that a comparison stands in for.
    let is_polygon = files.iter().any(|file| file.name == "problem.xml");
    // A source is better advice than what it was compiled to.
    files.sort_by_key(|file| !is_source(&file.name));
    files.retain(|file| is_source(&file.name) || !file.name.contains('.'));
    let is_among = |file: &Child, names: &[&str]| {
        names.contains(&&*file.stem().to_lowercase().replace(['_', '-'], ""))
    };
    let checkers = [&CHECKERS[..], &KATTIS_CHECKERS].concat();
    let is_checker = |it: &&Child| is_among(it, &checkers) || it.name == "check.cpp" && !is_polygon;
    let source = |file: &Child| match file.is_folder() || is_source(&file.name) {
        true => shell_word(&file.location.to_string()).to_string(),
        false => "with its source".to_owned(),
    };
    let checker = files.iter().find(is_checker).map(|file| {
        let place = &file.location;
        let source = source(file);
        format!(
            "{place} looks like a checker, and is not used; if it takes its files in testlib's \
             order (input, output, answer), give --checker {source}, and if not, name it and its \
             protocol in problem.toml"
        )
    });
    let interactor = files.iter().find(|it| is_among(it, &INTERACTORS));
    let interactor = interactor.map(|file| {
        let place = &file.location;
        let source = source(file);
        format!("{place} looks like an interactor, and is not used; give --interactor {source}")
    });
    let checker = checker.filter(|_| problem.checking.compares());
    let interactor = interactor.filter(|_| problem.checking.interactor.is_none());
    checker.into_iter().chain(interactor).collect()
}
