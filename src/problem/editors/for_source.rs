//! The tests that belong to one source, where nobody has named a problem: those that an editor
//! saved for it, and those that are named after it.

use std::path::Path;

use super::cph::{self, CphProblem};
use super::round::Round;

use crate::error::{Error, Result};
use crate::files::{Location, listing};
use crate::problem::formats::{add_plain_tests, has_settings};
use crate::problem::model::{Problem, Test};
use crate::problem::open::named;
use crate::problem::plain::Scope;
use crate::problem::programs::folder_of;
use crate::text;
use crate::units::counted;

/// The problem that a source is judged on.
pub struct ForSource {
    pub problem: Option<Problem>,
    /// What was found for this source, if that made it differ from the folder's problem.
    pub note: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Wanted {
    /// If not, only limits are looked for.
    pub tests: bool,
    /// There is an interactor to judge with.
    pub interaction: bool,
}

/// `here` is the current folder's problem, if it has one.
pub fn for_source(source: &Path, mut here: Option<Problem>, wanted: Wanted) -> Result<ForSource> {
    if let Some(problem) = here.as_mut().filter(|_| has_settings(&Location::new("."))) {
        if let Some(file) = cph::files(source).first() {
            problem.warn(format!(
                "{file} is not read, because this folder has its own settings and tests"
            ));
        }
        return Ok(ForSource {
            problem: here,
            note: None,
        });
    }
    let cph = CphProblem::of(source)?;
    let mut taken = Vec::new();
    if wanted.tests {
        let is_named_after = match &mut here {
            Some(problem) => narrow(problem, source, cph.is_some()),
            None => {
                here = beside(source);
                true
            }
        };
        let tests = here.iter().flat_map(|problem| &problem.tests);
        let names: Vec<&str> = tests.map(|test| &*test.name).collect();
        if is_named_after && !names.is_empty() {
            let (count, names) = (counted(names.len(), "test"), text::listed(&names, 4));
            taken.push(format!("the {count} named after it ({names})"));
        }
    }
    if let Some(cph) = cph {
        let problem = here.get_or_insert_with(|| named(stem(source), None));
        cph.add_limits(problem)?;
        if cph.is_interactive() && !wanted.interaction {
            let message = "this problem is interactive; give --interactor FILE";
            problem.storage.fault = Some(Error::usage(message).in_file(&cph.file));
        }
        let mut what = "limits";
        if wanted.tests {
            cph.add_tests(problem)?;
            what = "tests and limits";
        }
        taken.insert(0, format!("the {what} that CPH saved"));
    }
    let note = format!("For {}, using {}", source.display(), taken.join(", and "));
    Ok(ForSource {
        problem: here,
        note: (!taken.is_empty()).then_some(note),
    })
}

/// The current folder as a problem whose tests need no answers.
pub fn inputs_here() -> Option<Problem> {
    Some(in_folder(Path::new("."))).filter(|problem| !problem.tests.is_empty())
}

/// In a whole round, keeps only the source's tests. Returns whether that left any out.
fn narrow(problem: &mut Problem, source: &Path, has_other_tests: bool) -> bool {
    let round = Round::beside(source);
    let is_own = |test: &Test| round.is_for(test, source);
    let tests = &mut problem.tests;
    if tests.iter().all(is_own) || !tests.iter().all(|test| round.has_a_source_for(test)) {
        return false;
    }
    if tests.iter().any(is_own) || has_other_tests {
        tests.retain(is_own);
        return true;
    }
    // It may be a second solution, such as `brute.cpp`, to any one of these.
    if !round.is_one_problem(tests) {
        problem.warn(format!(
            "these tests are named after several sources, and none after {}, so all are used; \
             choose some with --test PATTERN",
            source.display()
        ));
    }
    false
}

/// For a source in another folder, the tests there that are named after it.
fn beside(source: &Path) -> Option<Problem> {
    let folder = folder_of(source);
    if has_settings(&Location::new(folder)) {
        return None;
    }
    let (mut problem, round) = (in_folder(folder), Round::beside(source));
    problem.name = stem(source);
    problem.tests.retain(|test| round.is_for(test, source));
    Some(problem).filter(|it| it.tests.iter().any(|test| test.answer.is_some()))
}

fn in_folder(folder: &Path) -> Problem {
    let folder = Location::new(folder);
    let mut problem = named(String::new(), Some(&folder));
    add_plain_tests(&mut problem, &folder, Scope::Current);
    problem
}

fn stem(source: &Path) -> String {
    listing::decode(source.file_stem().unwrap_or_default())
}
