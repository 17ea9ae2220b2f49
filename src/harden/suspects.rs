//! Gathers the solutions to try: the problem's own, and those that the user names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::compile::{Flavor, HeaderScope, Program, Source};
use crate::error::{Error, Result};
use crate::files::{Location, archive::Unpacker};
use crate::judge::Judge;
use crate::problem::ReferenceSource;
use crate::units::counted;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub struct Suspect {
    pub source: Source,
    /// What the problem says that it may get. Empty for one that the user named.
    pub expected: Vec<Verdict>,
    pub finding: Finding,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// The stored tests already fail it.
    Caught,
    /// No input was found that it fails.
    Passes,
    /// It passes the stored tests, and a proposed test fails it.
    Exposed,
    /// It is wrong, yet no input was found that always fails it.
    Escapes,
    Skipped,
}

impl Suspect {
    pub fn path(&self) -> String {
        self.source.location.to_string()
    }

    pub fn is_known_wrong(&self) -> bool {
        !self.expected.is_empty() && !self.expected.contains(&Verdict::Accepted)
    }

    /// With no fork server, in which a stranger's code could run before it is confined.
    pub fn build(&self, judge: &Judge) -> Result<Program> {
        let changed = Error::judge("this file changed while it was judged; run again");
        let program = judge.machine.build(&self.source, Flavor::Plain)?.program;
        program.ok_or_else(|| changed.in_file(&self.source.location))
    }
}

/// Each of `paths` is a folder, a zip, or a file that `source_of` opens.
pub fn suspects(
    judge: &Judge,
    paths: &[PathBuf],
    source_of: impl Fn(&Path) -> Result<Source>,
) -> Result<Vec<Suspect>> {
    let own = judge.problem.solutions.iter();
    let mut all = Vec::from_iter(own.map(|it| (judge.source(&it.source), it.expected.clone())));
    for path in paths {
        let place = Location::new(path);
        let sources = if place.extension().eq_ignore_ascii_case("zip") {
            sources_under(judge, &Unpacker::with_dead_links().unpack(&place)?)?
        } else if path.is_dir() {
            sources_under(judge, &place)?
        } else {
            vec![source_of(path)?]
        };
        all.extend(sources.into_iter().map(|it| (it, Vec::new())));
    }
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert(it.0.location.path().canonicalize().ok()));
    let suspect = |(source, expected)| Suspect {
        source,
        expected,
        finding: Finding::Skipped,
    };
    Ok(all.into_iter().map(suspect).collect())
}

/// The problem's accepted solutions; else those named that proved right; else the reference.
pub fn right_ones(judge: &Judge, suspects: &[Suspect]) -> Vec<Source> {
    let passing = suspects.iter().filter(|it| it.finding == Finding::Passes);
    let mut right = Vec::from_iter(passing.map(|it| it.source.clone()));
    let accepted = Vec::from_iter(judge.problem.accepted_solutions());
    if right.iter().any(|it| accepted.contains(&&it.location)) {
        right.retain(|it| accepted.contains(&&it.location));
    }
    if let (Some(ReferenceSource::Program(location)), []) = (&judge.problem.reference, &right[..]) {
        right.push(judge.source(location));
    }
    right
}

/// They may be strangers' files, so each gets only the headers of its own folder.
fn sources_under(judge: &Judge, folder: &Location) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let languages = &judge.machine.compiler.languages;
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let walk = WalkDir::new(folder.path()).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(it)) {
        let entry = entry.map_err(|cause| Error::unreadable(folder, &cause.into()))?;
        let path = entry.path();
        if !entry.file_type().is_file() || languages.of_file(path).is_none() {
            continue;
        }
        let file = folder.join(path.strip_prefix(folder.path()).unwrap_or(path));
        let mut source = judge.source(&file);
        source.header_scope = match path.parent().map(Path::to_owned) {
            // Files that lie side by side in the folder itself are different people's.
            Some(parent) if entry.depth() == 1 => HeaderScope::Shared(parent),
            Some(parent) => HeaderScope::Within(parent),
            None => HeaderScope::Nowhere,
        };
        sources.push(source);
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
        let stem = stem.to_string_lossy().to_lowercase();
        judge.problem.names().any(|name| name == stem)
    };
    let count = sources.len();
    if sources.iter().any(|it| is_nested(it) && is_named(it)) {
        sources.retain(|it| is_named(it) || !is_nested(it));
    }
    if let dropped @ 1.. = count - sources.len() {
        let fact = format!("{folder}: left out {}", counted(dropped, "source"));
        let message = fact + " not named for this problem; to try one, give its path";
        warn(About::Solution, message);
    }
}
