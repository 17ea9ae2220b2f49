//! Settings files that are recognised but not read. Each gets a warning, because a default would
//! otherwise stand in for its limits and checker unnoticed.

use super::table::{OURS, settings_files};
use super::{kattis, native};
use crate::files::{Location, listing};
use crate::problem::model::Problem;

const WAY_OUT: &str = "give --time-limit, --memory-limit and --checker, or write a problem.toml";

/// The folder's settings files, ours or any judge's that is known by name, and whose each is.
pub fn files_in(folder: &Location) -> Vec<(Location, &'static str)> {
    let files = settings_files().map(|(name, whose)| (folder.join(name), whose));
    files.filter(|(file, _)| file.path().is_file()).collect()
}

pub fn warn_of_unread(problem: &mut Problem, folder: &Location) {
    if folder.has(native::FILE) {
        return;
    }
    let contest = contest_file(folder).or_else(|| enclosing_contest_file(folder));
    let files = files_in(folder).into_iter().filter(|it| it.1 != OURS);
    for (file, whose) in files.chain(contest.map(|file| (file, "LemonLime's"))) {
        problem.warn(format!(
            "{file} looks like {whose} settings, and its limits, checker and scores were not read; \
             {WAY_OUT}"
        ));
    }
    if folder.has("data/secret") && !folder.has(kattis::FILE) {
        problem.warn(format!(
            "{} looks like a Kattis package's tests, but with no problem.yaml its limits, validators \
             and submissions were not read; add one, even an empty one",
            folder.join("data/secret")
        ));
    }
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
