//! Gathers the solutions to try: the problem's own, and those that the user names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::hardening::{Examined, Finding};
use crate::compile::{Flavor, HeaderScope, Program, Source};
use crate::error::{Error, Result};
use crate::files::{Location, archive};
use crate::judge::Judge;
use crate::problem::{KnownSolution, ReferenceSource};
use crate::stress::Resource;
use crate::units::counted;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub struct Suspect {
    pub source: Source,
    /// What the problem says of it. `None` for one that the user named.
    stated: Option<KnownSolution>,
}

impl Suspect {
    pub fn is_known_right(&self) -> bool {
        self.stated.as_ref().is_some_and(KnownSolution::is_accepted)
    }

    pub fn is_known_wrong(&self) -> bool {
        self.stated.is_some() && !self.may_get(Verdict::Accepted)
    }

    fn may_get(&self, verdict: Verdict) -> bool {
        (self.stated.as_ref()).is_some_and(|it| it.expected.contains(&verdict))
    }

    /// What it should use too much of, if that is all that is wrong with it.
    pub fn overspends(&self) -> Option<Resource> {
        match self.is_known_wrong() && !self.may_get(Verdict::WrongAnswer) {
            true if self.may_get(Verdict::TimeLimit) => Some(Resource::Time),
            true if self.may_get(Verdict::MemoryLimit) => Some(Resource::Memory),
            _ => None,
        }
    }

    /// With no fork server, in which a stranger's code could run before it is confined.
    pub fn build(&self, judge: &Judge) -> Result<Program> {
        let changed = Error::judge("this file changed while it was judged; run again");
        let program = judge.machine.build(&self.source, Flavor::Plain)?.program;
        program.ok_or_else(|| changed.in_file(&self.source.location))
    }

    pub fn is_reference(&self, judge: &Judge) -> bool {
        matches!(&judge.problem.reference, Some(ReferenceSource::Program(it)) if it.path() == self.source.location.path())
    }
}

/// Each of `paths` is a folder, a zip, or a file that `source_of` opens.
pub fn suspects(
    judge: &Judge,
    paths: &[PathBuf],
    source_of: impl Fn(&Path) -> Result<Source>,
) -> Result<Vec<Suspect>> {
    let own = judge.problem.solutions.iter();
    let mut suspects: Vec<Suspect> = own
        .map(|it| Suspect {
            source: judge.source(&it.source),
            stated: Some(it.clone()),
        })
        .collect();
    for path in paths {
        let is_zip = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let sources = if is_zip {
            sources_under(
                judge,
                &archive::unpack_with_dead_links(&Location::new(path))?,
            )?
        } else if path.is_dir() {
            sources_under(judge, &Location::new(path))?
        } else {
            vec![source_of(path)?]
        };
        suspects.extend(sources.into_iter().map(|source| Suspect {
            source,
            stated: None,
        }));
    }
    let mut seen = HashSet::new();
    suspects.retain(|it| seen.insert(it.source.location.path().canonicalize().ok()));
    Ok(suspects)
}

/// The problem's accepted solutions; else those named that proved right; else the reference.
pub fn right_ones(judge: &Judge, suspects: &[Suspect], examined: &[Examined]) -> Vec<Source> {
    let passing = suspects
        .iter()
        .zip(examined)
        .filter(|(_, it)| it.finding == Finding::Passes);
    let mut right: Vec<&Suspect> = passing.map(|(it, _)| it).collect();
    if right.iter().any(|it| it.is_known_right()) {
        right.retain(|it| it.is_known_right());
    }
    match &judge.problem.reference {
        Some(ReferenceSource::Program(location)) if right.is_empty() => {
            vec![judge.source(location)]
        }
        _ => right.iter().map(|it| it.source.clone()).collect(),
    }
}

/// They may be strangers' files, so each gets only the headers of its own folder.
fn sources_under(judge: &Judge, folder: &Location) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let (walk, languages) = (
        WalkDir::new(folder.path()),
        &judge.machine.compiler.languages,
    );
    for entry in walk.sort_by_file_name().into_iter().filter_entry(visible) {
        let entry = entry.map_err(|cause| Error::unreadable(folder, &cause.into()))?;
        let path = entry.path();
        if !entry.file_type().is_file() || languages.of_file(path).is_none() {
            continue;
        }
        let header_scope = match path.parent().map(Path::to_owned) {
            // Files that lie side by side in the folder itself are different people's.
            Some(parent) if entry.depth() == 1 => HeaderScope::Shared(parent),
            Some(parent) => HeaderScope::Within(parent),
            None => HeaderScope::Nowhere,
        };
        let file = folder.join(path.strip_prefix(folder.path()).unwrap_or(path));
        sources.push(Source {
            header_scope,
            ..judge.source(&file)
        });
    }
    drop_other_problems(judge, folder, &mut sources);
    match sources.is_empty() {
        true => Err(Error::usage("there is no source file here; check the path").in_file(folder)),
        false => Ok(sources),
    }
}

/// Where files in subfolders are named for this problem, those named otherwise solve others.
fn drop_other_problems(judge: &Judge, folder: &Location, sources: &mut Vec<Source>) {
    let is_nested = |source: &Source| source.location.path().parent() != Some(folder.path());
    let is_named = |source: &Source| {
        let stem = source.location.path().file_stem().unwrap_or_default();
        judge
            .problem
            .names()
            .any(|name| name == stem.to_string_lossy().to_lowercase())
    };
    let count = sources.len();
    if sources.iter().any(|it| is_nested(it) && is_named(it)) {
        sources.retain(|it| is_named(it) || !is_nested(it));
    }
    if let dropped @ 1.. = count - sources.len() {
        warn(
            About::Solution,
            format!(
                "{folder}: left out {} not named for this problem; to try one, give its path",
                counted(dropped, "source")
            ),
        );
    }
}
