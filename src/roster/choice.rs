//! Picks one student's program for one problem.
//!
//! The program is the one source that can start a program, built with those that cannot. Where
//! several can, a name may put one first, but the others stay its rivals: a choice by name may
//! give full marks, and never costs any.

use std::collections::HashMap;
use std::path::Path;

use super::belongings::{Belongings, OwnFile, TYPED_ADVICE};
use super::handed_in::{HandedIn, Obstacle, StudentProgram};
use super::names::{KnownNames, is_among, is_under_git};
use crate::compile::entry_points;
use crate::files::Location;
use crate::files::listing::split_extension;
use crate::language::{Family, HEADER_EXTENSIONS};
use crate::units::MB;

pub fn choose(belongings: &Belongings, problem: usize, names: &KnownNames) -> HandedIn {
    let claims = |file: &OwnFile| [file.problem, file.place.problem].into_iter().flatten();
    let may_be_for_it = |file: &&OwnFile| claims(file).all(|it| it == problem);
    let is_for_it = |file: &&OwnFile| names.problem_count == 1 || claims(file).next().is_some();

    let others = Vec::from_iter(belongings.others.iter().filter(may_be_for_it));
    if let Some(obstacle) = others.iter().find_map(|it| it.obstacle.clone()) {
        return HandedIn::Blocked(obstacle);
    }
    let files = distinct(belongings.sources.iter().filter(may_be_for_it));
    let mut programs = starters(&belongings.sources, names);
    programs.retain(|it| is_in(it, &files));
    // A language in which nothing starts has functions for a driver, or a program with a slip.
    let mut own = Vec::from_iter(files.iter().copied().filter(is_for_it));
    own.sort_by_key(|it| (!is_named_as_program(it), it.is_test));
    for file in own {
        if !(programs.iter()).any(|it| family(it, names) == family(file, names) && is_for_it(it)) {
            programs.push(file);
        }
    }

    let is_candidate = |file: &&OwnFile| is_for_it(file) && is_in(file, &programs);
    let candidates = Vec::from_iter(files.iter().copied().filter(is_candidate));
    if candidates.is_empty() {
        return without_program(belongings, &files, &others);
    }
    let Some(main) = first_by_name(&candidates) else {
        return HandedIn::Several(locations(candidates));
    };
    let is_companion = |file: &&OwnFile| {
        !is_in(file, &programs)
            && family(file, names) == family(main, names)
            && (main.is_test || !file.place.is_for_tests)
    };
    HandedIn::Program(StudentProgram {
        main: main.location.clone(),
        companions: locations(files.iter().copied().filter(is_companion)),
        rivals: locations(programs.iter().copied().filter(|it| !is_in(it, &[main]))),
        own_folder: main.place.root.clone(),
        is_typed: main.is_typed,
    })
}

/// The sources that can start a program, in order. A script can if no other imports it, and being
/// imported by a test, or by a script with a lesser name, does not count.
fn starters<'a>(sources: &'a [OwnFile], names: &KnownNames) -> Vec<&'a OwnFile> {
    let subsets: [fn(&OwnFile) -> bool; 3] = [|_| true, |it| !it.is_test, is_named_as_program];
    let mut found = Vec::new();
    for language in names.languages.all() {
        for is_within in subsets {
            let is_wanted = |it: &&OwnFile| is_within(it) && language.owns(Path::new(&it.name));
            let files = Vec::from_iter(sources.iter().filter(is_wanted));
            let entries = entry_points(&locations(files.iter().copied()), language);
            found.extend(entries.into_iter().map(|at| files[at]));
        }
    }
    sources.iter().filter(|it| is_in(it, &found)).collect()
}

/// The only one that is not a test, or else the only one that is named as the program would be.
/// `old/sum.c` has no such claim beside `lab.c`, nor has `sum.c` beside `sum-2.c`.
fn first_by_name<'a>(candidates: &[&'a OwnFile]) -> Option<&'a OwnFile> {
    let plain = Vec::from_iter(candidates.iter().copied().filter(|it| !it.is_test));
    if let ([only], _) | (_, [only]) = (candidates, &plain[..]) {
        return Some(only);
    }
    let named = *plain.iter().find(|it| is_named_as_program(it))?;
    let is_lesser = |it: &&OwnFile| {
        !is_named_as_program(it) && !is_version_of(it, named) && it.place.depth >= named.place.depth
    };
    (plain.iter().copied().filter(is_lesser).count() == plain.len() - 1).then_some(named)
}

/// Work is missing only if no file could be it, as those that a repository starts with cannot.
fn without_program(belongings: &Belongings, sources: &[&OwnFile], others: &[&OwnFile]) -> HandedIn {
    let could_be_work = |file: &&&OwnFile| {
        let (stem, extension) = split_extension(&file.name);
        let is_header = is_among(extension, &HEADER_EXTENSIONS) && !belongings.sources.is_empty();
        let came_with_it = file.place.root.as_ref().is_some_and(is_under_git)
            && is_among(stem, &["README", "LICENSE", "Makefile"]);
        !is_header && !came_with_it && !file.name.starts_with('.')
    };
    let file = sources.first().or(others.iter().find(could_be_work));
    let advice = match file {
        _ if !sources.is_empty() => {
            "this is named for no problem; if it is work, rename it, and grade again"
        }
        Some(page) if page.is_typed => TYPED_ADVICE,
        _ => {
            "no source of the student's own was found, but there is this; if it holds the \
              program, save that as a source file, and grade again"
        }
    };
    let obstacle = file.map(|it| Obstacle::Unsupported(it.location.clone(), advice));
    obstacle.map_or(HandedIn::Nothing, HandedIn::Blocked)
}

/// Without copies, as of files that were handed in both loose and zipped, and without empty files
/// unless there is nothing else.
fn distinct<'a>(files: impl Iterator<Item = &'a OwnFile>) -> Vec<&'a OwnFile> {
    let mut files = Vec::from_iter(files);
    // An original has a shorter name than its copy, or lies higher up.
    let mut originals_first = files.clone();
    originals_first.sort_by_key(|it| (it.name.len(), it.place.depth));
    let mut kept = Vec::new();
    let mut originals = HashMap::<_, Vec<&OwnFile>>::new();
    let extension = |it: &'a OwnFile| split_extension(&it.name).1;
    for file in originals_first {
        match file.location.read(MB) {
            Err(_) => kept.push(file),
            Ok(bytes) if bytes.trim_ascii().is_empty() => {}
            Ok(bytes) => {
                let alike = originals.entry((bytes, extension(file))).or_default();
                if !alike.iter().any(|it| is_version_of(file, it)) {
                    alike.push(file);
                    kept.push(file);
                }
            }
        }
    }
    files.retain(|it| kept.is_empty() || is_in(it, &kept));
    files
}

fn is_named_as_program(file: &OwnFile) -> bool {
    file.problem.is_some() || is_among(split_extension(&file.name).0, &["main", "__main__"])
}

/// As `add - Copy.c` is of `add.c`.
fn is_version_of(file: &OwnFile, original: &OwnFile) -> bool {
    let stem = |it: &OwnFile| split_extension(&it.name).0.to_lowercase();
    stem(file).starts_with(&stem(original))
}

fn family(file: &OwnFile, names: &KnownNames) -> Option<Family> {
    let language = names.languages.of_file(Path::new(&file.name));
    language.map(|it| it.family)
}

fn is_in(file: &OwnFile, files: &[&OwnFile]) -> bool {
    files.iter().any(|it| std::ptr::eq(*it, file))
}

fn locations<'a>(files: impl IntoIterator<Item = &'a OwnFile>) -> Vec<Location> {
    files.into_iter().map(|it| it.location.clone()).collect()
}
