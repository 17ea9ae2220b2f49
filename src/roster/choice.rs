//! Picks one student's program for one problem.
//!
//! A file named for the problem comes first. Any other name will do where the file can be for no
//! other problem. Sources that start no program of their own are built with the one that does.

use std::collections::HashMap;
use std::path::Path;

use super::belongings::{Belongings, StudentSource};
use super::names::{KnownNames, is_among, is_under_git};
use super::{HandedIn, StudentProgram};
use crate::compile::entry_points;
use crate::files::Location;
use crate::files::listing::split_extension;
use crate::language::{Family, Language};
use crate::units::MB;

pub fn choose(belongings: &Belongings, problem: usize, names: &KnownNames) -> HandedIn {
    let folder_of = |file: &StudentSource| {
        let mut folders = file.place.folders.iter().rev();
        folders.find_map(|folder| names.problem_called(folder))
    };
    let is_eligible = |file: &&StudentSource| {
        let claims = [file.problem, folder_of(file)];
        claims.into_iter().flatten().all(|it| it == problem)
    };
    let mut files = without_copies(belongings.sources.iter().filter(is_eligible));
    // A repository comes with the teacher's tests. Elsewhere, a lone `test.c` is the attempt.
    files.retain(|it| !(it.is_test(names) && it.place.root.as_ref().is_some_and(is_under_git)));
    prefer(&mut files, |it| !it.is_test(names));
    prefer(&mut files, |it| !is_empty(it));

    // Of files named for the problem, one at the top comes before those in other folders.
    let mut named = files.clone();
    named.retain(|it| it.problem.is_some());
    prefer(&mut named, |it| {
        it.place.folders.len() == usize::from(folder_of(it).is_some())
    });

    // What else could be part of the program. With several problems, only a folder can tell.
    let has_folder = prefer(&mut files, |it| folder_of(it).is_some());
    prefer(&mut files, |it| {
        it.place.folders.iter().any(|it| is_among(it, &["src"]))
    });
    // Generated documentation comes with `.js` files.
    prefer(&mut files, |it| {
        language(it, names).is_some_and(|it| !it.is_optional)
    });
    if named.is_empty() && !has_folder && names.problem_count > 1 {
        files.clear();
    }
    if let [file] = named[..]
        && !is_in(file, &files)
    {
        files.push(file);
    }

    let starters = starters(&files, names);
    let candidates = match named[..] {
        [] => starters.clone(),
        [file] if !is_in(file, &starters) => drivers(file, &starters, names),
        _ => named,
    };
    match candidates[..] {
        [] => (belongings.obstacles.first().cloned()).map_or(HandedIn::Nothing, HandedIn::Hidden),
        [main] => {
            files.retain(|it| !is_in(it, &starters) && !is_in(it, &[main]));
            files.retain(|it| family(it, names) == family(main, names));
            HandedIn::Program(program(main, &files))
        }
        _ => HandedIn::Several(locations(&candidates)),
    }
}

/// Of two companions of one name, the one that is not beside `main` is an older version.
fn program(main: &StudentSource, companions: &[&StudentSource]) -> StudentProgram {
    let is_beside = |it: &StudentSource| it.place.folders == main.place.folders;
    let is_current = |file: &&&StudentSource| {
        is_beside(file) || !(companions.iter()).any(|it| it.name == file.name && is_beside(it))
    };
    let companions = companions.iter().filter(is_current);
    StudentProgram {
        main: main.location.clone(),
        companions: companions.map(|it| it.location.clone()).collect(),
        own_folder: main.place.root.clone(),
        is_typed: main.is_typed,
    }
}

/// The files that could start a program. If none of a language's can, all of them are suspects.
fn starters<'a>(files: &[&'a StudentSource], names: &KnownNames) -> Vec<&'a StudentSource> {
    let mut found = Vec::new();
    for language in names.languages.all() {
        let mut own = files.to_vec();
        own.retain(|it| language.owns(Path::new(&it.name)));
        let entries = match own.len() {
            0 | 1 => Vec::new(),
            _ => entry_points(&locations(&own), language),
        };
        match entries.is_empty() {
            true => found.extend(own),
            false => found.extend(entries.into_iter().map(|at| own[at])),
        }
    }
    let mut in_order = files.to_vec();
    in_order.retain(|it| is_in(it, &found));
    in_order
}

/// What could start a file that is named for the problem but is only a part. A script runs by
/// itself even if another imports it, so it yields only to one called `main`.
fn drivers<'a>(
    part: &'a StudentSource,
    starters: &[&'a StudentSource],
    names: &KnownNames,
) -> Vec<&'a StudentSource> {
    let is_script = matches!(
        family(part, names),
        Some(Family::Python | Family::JavaScript)
    );
    let mut drivers = starters.to_vec();
    drivers.retain(|it| family(it, names) == family(part, names));
    drivers.retain(|it| !is_script || is_among(split_extension(&it.name).0, &["main"]));
    if drivers.is_empty() {
        vec![part]
    } else {
        drivers
    }
}

/// Students often hand in their files both loose and zipped.
fn without_copies<'a>(files: impl Iterator<Item = &'a StudentSource>) -> Vec<&'a StudentSource> {
    let mut kept: Vec<&StudentSource> = Vec::new();
    let mut by_name = HashMap::<&str, &StudentSource>::new();
    let bytes = |file: &StudentSource| file.location.read(MB).ok();
    for file in files {
        let first = *by_name.entry(&file.name).or_insert(file);
        let is_copy =
            !is_in(file, &[first]) && bytes(file).is_some_and(|it| Some(it) == bytes(first));
        if !is_copy {
            kept.push(file);
        }
    }
    kept
}

/// Keeps only the files that are `wanted`, if there are any, and tells whether there were.
fn prefer(files: &mut Vec<&StudentSource>, wanted: impl Fn(&StudentSource) -> bool) -> bool {
    let has_any = files.iter().any(|it| wanted(it));
    files.retain(|it| !has_any || wanted(it));
    has_any
}

fn is_empty(file: &StudentSource) -> bool {
    (file.location.path().metadata()).is_ok_and(|it| it.len() == 0) && file.name != "__init__.py"
}

fn language<'a>(file: &StudentSource, names: &KnownNames<'a>) -> Option<&'a Language> {
    names.languages.of_file(Path::new(&file.name))
}

fn family(file: &StudentSource, names: &KnownNames) -> Option<Family> {
    language(file, names).map(|it| it.family)
}

fn is_in(file: &StudentSource, files: &[&StudentSource]) -> bool {
    files.iter().any(|it| std::ptr::eq(*it, file))
}

fn locations(files: &[&StudentSource]) -> Vec<Location> {
    files.iter().map(|it| it.location.clone()).collect()
}
