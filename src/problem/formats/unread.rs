//! Settings files that are recognised but not read. A default must not stand in for their limits,
//! nor unnoticed for their checker.

use super::table::{OURS, has_settings, settings_files};
use super::{kattis, native};
use crate::error::Error;
use crate::files::{Location, listing};
use crate::problem::model::Problem;
use crate::settings::LARGEST_SETTINGS;

/// In the name or the text of a file that may state limits. Vijos has only bars between its
/// figures, and Themis's file is compressed.
const SIGNS_OF_LIMITS: [&str; 4] = ["time", "mem", "|", "settings.cfg"];

/// The folder's settings files, ours or any judge's that is known by name, and whose each is.
pub fn files_in(folder: &Location) -> Vec<(Location, &'static str)> {
    let files = settings_files().map(|(name, whose)| (folder.join(name), whose));
    files.filter(|(file, _)| file.path().is_file()).collect()
}

/// For the folder that the tests are in. Its `problem.toml`, if that `is_read`, is meant to stand
/// in for the others.
pub fn note_unread(problem: &mut Problem, folder: &Location, is_read: bool) {
    let contest = contest_file(folder).or_else(|| enclosing_contest_file(folder));
    let contest = contest.map(|file| (file, "LemonLime's"));
    for (file, whose) in files_in(folder).into_iter().chain(contest) {
        if whose != OURS || !is_read {
            note_file(problem, &file, whose);
        }
        if whose != OURS && !is_read {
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

pub fn note_file(problem: &mut Problem, file: &Location, whose: &str) {
    let name = listing::file_name(file.path());
    let has_sign = |text: String| SIGNS_OF_LIMITS.iter().any(|it| text.contains(it));
    let text = file.read_text(LARGEST_SETTINGS).ok();
    if text.is_none_or(|text| has_sign((name + &text).to_lowercase())) {
        let message = "this file's limits are not read, and the defaults could give wrong verdicts; \
                       give --time-limit and --memory-limit, or both under [limits] in problem.toml";
        (problem.limits.unread).get_or_insert(Error::usage(message).in_file(file));
    }
    note_secrets(problem, file, whose);
}

/// Tests that are named by their own folder, as in `--tests PACKAGE/tests`, are still the package's.
pub fn note_enclosing(problem: &mut Problem, folder: &Location) {
    let parent = Location::new(folder.path().join(".."));
    for (file, whose) in files_in(&parent).iter().filter(|_| has_settings(&parent)) {
        note_secrets(problem, file, whose);
    }
}

/// The problem's own `secret` key, if it has one, says which tests are secret.
fn note_secrets(problem: &mut Problem, file: &Location, whose: &str) {
    let has_key = || (file.read_text(LARGEST_SETTINGS)).is_ok_and(|it| it.contains("secret"));
    let storage = &mut problem.storage;
    storage.shows_only_samples |= storage.secret.is_empty() && (whose != OURS || has_key());
}

fn contest_file(folder: &Location) -> Option<Location> {
    let mut children = listing::visible(folder).ok()?.into_iter();
    let file = children.find(|it| it.name.to_lowercase().ends_with(".cdf"))?;
    Some(file.location)
}

/// LemonLime keeps a problem's tests in `data/NAME`, two levels below the contest's file.
pub fn enclosing_contest_file(folder: &Location) -> Option<Location> {
    let real = folder.path().canonicalize().ok()?;
    let data = real.parent().filter(|it| it.ends_with("data"))?;
    contest_file(&Location::new(data.parent()?))
}
