//! Finds the programs in a folder, and the solutions in folders that are named for verdicts.

use super::model::{KnownSolution, Problem, ReferenceSource};
use crate::error::Result;
use crate::files::{Child, Location, listing};
use crate::language::HEADER_EXTENSIONS;
use crate::text;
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

/// `verdicts` has each known folder of `root`, and what its solutions may get.
pub fn add_solutions(
    problem: &mut Problem,
    root: &Location,
    verdicts: &[(&str, &[Verdict])],
) -> Result<()> {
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
    let slowness = |source: &&Location| {
        let parts = list(source).unwrap_or_default();
        let first = parts.first().map_or(*source, |it| &it.location);
        match &*first.extension().to_lowercase() {
            "c" | "cc" | "cpp" | "cxx" | "c++" | "rs" => 0,
            "java" => 1,
            "py" | "py3" => 2,
            _ => 3,
        }
    };
    let fastest = problem.accepted_solutions().min_by_key(slowness);
    problem.reference = fastest.cloned().map(ReferenceSource::Program);
}

pub fn is_header(file: &Location) -> bool {
    HEADER_EXTENSIONS.contains(&file.extension())
}

/// In a language that contestants write, whether or not it is set up here.
pub fn is_source(name: &str) -> bool {
    const EXTENSIONS: [&str; 15] = [
        "c", "cpp", "cc", "cxx", "c++", "py", "py3", "java", "kt", "rs", "go", "js", "cs", "pas",
        "rb",
    ];
    EXTENSIONS.contains(&listing::split_extension(&name.to_lowercase()).1)
}
