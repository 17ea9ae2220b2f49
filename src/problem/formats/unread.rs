//! Settings that are recognised but not read: another judge's, or those of problems further down.
//! A default must not stand in for their limits, nor unnoticed for their checker.

use std::collections::BTreeSet;
use std::path::Path;

use super::table::{OURS, has_settings, settings_files};
use super::{kattis, native};
use crate::files::{Location, listing};
use crate::problem::plain::Scope;
use crate::problem::{Problem, plain};
use crate::settings::LARGEST_SETTINGS;
use crate::text::{self, shell_word};

/// As in `problems/sum`.
const DEEPEST_PROBLEM: usize = 2;

/// For a folder whose settings, if it has any, are not read.
pub fn add_plain_tests(problem: &mut Problem, folder: &Location, scope: Scope) {
    let is_marked = !files_in(folder).is_empty();
    plain::add_tests(problem, folder, scope, is_marked);
    note_unread(problem, folder);
    // Tests that are named by their own folder, as in `--tests PACKAGE/tests`, are still the package's.
    let parent = Location::new(folder.path().join(".."));
    if scope != Scope::Current && has_settings(&parent) {
        (files_in(&parent).iter()).for_each(|(file, whose)| note_secrets(problem, file, whose));
    }
    if !is_marked {
        notice_inner_problems(problem, folder);
    }
}

/// The tests of several problems would fail every solution, so they are a fault. Those of just one
/// get a warning.
fn notice_inner_problems(problem: &mut Problem, folder: &Location) {
    let inner = problems_under(problem, folder);
    let Some(first) = inner.first() else {
        return;
    };
    let unpack = match Path::new(&first.to_string()).is_dir() {
        true => "",
        false => "unpack the zip, and ",
    };
    let option = format!("-p {}", shell_word(&first.to_string()));
    if inner.len() == 1 {
        (files_in(first).iter()).for_each(|(file, whose)| note_file(problem, file, whose));
        let cause = "is a problem of its own, and its settings were not read";
        return problem.warn(format!("{first} {cause}; {unpack}give {option}"));
    }
    let count = inner.len();
    let names = text::listed(&inner, 4);
    let cause = format!("this holds {count} problems ({names}), which cannot be judged as one");
    let message = format!("{cause}; {unpack}name one, as in {option}");
    problem.storage.fault = Some(folder.error(message));
}

fn problems_under(problem: &Problem, folder: &Location) -> Vec<Location> {
    let inner_folders: BTreeSet<&Path> = (problem.tests.iter())
        .filter_map(|test| test.input.path().strip_prefix(folder.path()).ok()?.parent())
        .flat_map(Path::ancestors)
        .filter(|it| (1..=DEEPEST_PROBLEM).contains(&it.iter().count()))
        .collect();
    let is_problem = |path: &Path| {
        let inner = folder.join(path);
        let is_marked = || !files_in(&inner).is_empty();
        path != Path::new("") && (is_marked() || enclosing_contest_file(&inner).is_some())
    };
    // Hydro's settings mark both a problem's folder and its `testdata/`.
    let is_outermost = |path: &&Path| is_problem(path) && !path.parent().is_some_and(is_problem);
    let problems = inner_folders.into_iter().filter(is_outermost);
    Vec::from_iter(problems.map(|it| folder.join(it)))
}

/// In the name or the text of a file that may state limits. Vijos has only bars between its
/// figures, and Themis's file is compressed.
const SIGNS_OF_LIMITS: [&str; 4] = ["time", "mem", "|", "settings.cfg"];

/// The folder's settings files, ours or any judge's that is known by name, and whose each is.
fn files_in(folder: &Location) -> Vec<(Location, &'static str)> {
    let files = settings_files().map(|(name, whose)| (folder.join(name), whose));
    files.filter(|(file, _)| file.path().is_file()).collect()
}

/// As `files_in`, with the file of a LemonLime contest that the folder belongs to.
fn files_about(folder: &Location) -> impl Iterator<Item = (Location, &'static str)> {
    let contest = contest_file(folder).or_else(|| enclosing_contest_file(folder));
    (files_in(folder).into_iter()).chain(contest.map(|file| (file, "LemonLime's")))
}

/// For a folder whose `problem.toml` is meant to stand in for its other settings.
pub fn note_overridden(problem: &mut Problem, folder: &Location) {
    for (file, whose) in files_about(folder).filter(|(_, whose)| *whose != OURS) {
        note_file(problem, &file, whose);
    }
}

fn note_unread(problem: &mut Problem, folder: &Location) {
    for (file, whose) in files_about(folder) {
        note_file(problem, &file, whose);
        if whose != OURS {
            problem.warn(format!(
                "{file} looks like {whose} settings, and its limits, checker and scores were not \
                 read; give --time-limit, --memory-limit and --checker, or write a problem.toml"
            ));
        }
    }
    if folder.has("data/secret") && !folder.has(kattis::FILE) && !folder.has(native::FILE) {
        problem.warn(format!(
            "{} looks like a Kattis package's tests, but with no problem.yaml its limits, validators \
             and submissions were not read; add one, even an empty one",
            folder.join("data/secret")
        ));
    }
}

fn note_file(problem: &mut Problem, file: &Location, whose: &str) {
    let name = listing::file_name(file.path());
    let has_sign =
        |content: String| text::mentions(&(name + &content).to_lowercase(), &SIGNS_OF_LIMITS);
    if file.read_text(LARGEST_SETTINGS).ok().is_none_or(has_sign) {
        let message = "this file's limits are not read, and the defaults could give wrong verdicts; \
                       give --time-limit and --memory-limit, or both under [limits] in problem.toml";
        (problem.limits.unread).get_or_insert(file.error(message));
    }
    note_secrets(problem, file, whose);
}

/// The problem's own `secret` key, if it has one, says which tests are secret.
fn note_secrets(problem: &mut Problem, file: &Location, whose: &str) {
    let has_key = || (file.read_text(LARGEST_SETTINGS)).is_ok_and(|it| it.contains("secret"));
    let storage = &mut problem.storage;
    storage.shows_only_samples |= storage.secret.is_empty() && (whose != OURS || has_key());
}

fn contest_file(folder: &Location) -> Option<Location> {
    let mut files = listing::visible(folder).ok()?.into_iter();
    (files.find(|it| it.name.to_lowercase().ends_with(".cdf"))).map(|it| it.location)
}

/// LemonLime keeps a problem's tests in `data/NAME`, two levels below the contest's file.
fn enclosing_contest_file(folder: &Location) -> Option<Location> {
    let real = folder.path().canonicalize().ok()?;
    let data = real.parent().filter(|it| it.ends_with("data"))?;
    contest_file(&Location::new(data.parent()?))
}
