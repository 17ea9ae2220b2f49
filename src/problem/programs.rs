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

/// Its name, and what its solutions may get.
type Folder<'a> = (&'a str, &'a [Verdict]);

pub fn add_solutions(problem: &mut Problem, root: &Location, folders: &[Folder]) -> Result<()> {
    let names: Vec<&str> = folders.iter().map(|&(name, _)| name).collect();
    for (name, expected) in folders {
        let programs = list(&root.join(name))?.into_iter();
        let solutions = programs.map(|program| KnownSolution::new(program.location, expected));
        problem.solutions.extend(solutions);
    }
    for stray in list(root)?.iter().filter(|it| !names.contains(&&*it.name)) {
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

/// The rank of a source's language, fastest first.
fn slowness(name: &str) -> Option<usize> {
    match listing::split_extension(&name.to_lowercase()).1 {
        "c" | "cc" | "cpp" | "cxx" | "c++" | "rs" => Some(0),
        "java" => Some(1),
        "py" | "py3" => Some(2),
        "kt" | "go" | "js" | "cs" | "pas" | "rb" => Some(3),
        _ => None,
    }
}
