//! The tests that belong to one source, where nobody has named a problem: those that an editor
//! saved for it, and those that are named after it.

mod cph;

use std::path::Path;

use crate::error::Result;
use crate::files::listing::folder_of;
use crate::files::{Child, Location, listing};
use crate::problem::formats::{add_plain_tests, has_settings};
use crate::problem::plain::Scope;
use crate::problem::programs::is_source;
use crate::problem::{Problem, Test};
use crate::text;
use crate::units::counted;
use cph::CphProblem;

pub use cph::files as cph_files;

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
        if let Some(file) = cph_files(source).first() {
            let cause = "this folder has its own settings and tests";
            problem.warn(format!("{file} is not read, because {cause}"));
        }
        return Ok(ForSource {
            problem: here,
            note: None,
        });
    }
    let cph = CphProblem::of(source)?;
    let mut taken = Vec::new();
    if wanted.tests {
        let is_named_after = (here.as_mut()).is_none_or(|it| narrow(it, source, cph.is_some()));
        here = here.or_else(|| beside(source));
        let tests = here.iter().flat_map(|problem| &problem.tests);
        let names: Vec<&str> = tests.map(|test| &*test.name).collect();
        if is_named_after && !names.is_empty() {
            let count = counted(names.len(), "test");
            let names = text::listed(&names, 4);
            taken.push(format!("the {count} named after it ({names})"));
        }
    }
    if let Some(cph) = cph {
        let problem = here.get_or_insert_with(|| Problem::named(stem(source), None));
        cph.add_limits(problem, wanted.interaction)?;
        if wanted.tests {
            cph.add_tests(problem)?;
        }
        let tests = if wanted.tests { "tests and " } else { "" };
        taken.insert(0, format!("the {tests}limits that CPH saved"));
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
    let sources = Sources::beside(source);
    let is_own = |test: &Test| sources.is_for(test, source);
    let has_a_source = |test: &Test| sources.0.iter().any(|stem| sources.gives(test, stem));
    let tests = &mut problem.tests;
    if tests.iter().all(is_own) || !tests.iter().all(has_a_source) {
        return false;
    }
    if tests.iter().any(is_own) || has_other_tests {
        tests.retain(is_own);
        return true;
    }
    // It may be a second solution, such as `brute.cpp`, to any one of these.
    if !(sources.0.iter()).any(|stem| tests.iter().all(|test| sources.gives(test, stem))) {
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
    let mut problem = in_folder(folder);
    let sources = Sources::beside(source);
    problem.name = stem(source);
    problem.tests.retain(|test| sources.is_for(test, source));
    Some(problem).filter(|it| it.tests.iter().any(|test| test.answer.is_some()))
}

fn in_folder(folder: &Path) -> Problem {
    let folder = Location::new(folder);
    let mut problem = Problem::named(String::new(), Some(&folder));
    add_plain_tests(&mut problem, &folder, Scope::Current);
    problem
}

fn stem(source: &Path) -> String {
    listing::decode(source.file_stem().unwrap_or_default())
}

/// The names of a folder's sources, in lower case and without their extensions. The folder may hold
/// a whole round of a contest: `A.cpp` with `A1.in`, and `B.cpp` with `B_1.in`.
struct Sources(Vec<String>);

impl Sources {
    fn beside(source: &Path) -> Self {
        let children = listing::visible(&Location::new(folder_of(source)));
        let files = children.into_iter().flatten();
        let is_alike = |it: &Child| source.extension() == Some(it.location.extension().as_ref());
        let sources = files.filter(|it| is_source(&it.name) || is_alike(it));
        Self(sources.map(|it| it.stem().to_lowercase()).collect())
    }

    fn is_for(&self, test: &Test, source: &Path) -> bool {
        self.gives(test, &stem(source).to_lowercase())
    }

    /// Whether the test is named after the source `stem`.
    fn gives(&self, test: &Test, stem: &str) -> bool {
        let name = test.name.to_lowercase();
        let Some(rest) = name.strip_prefix(stem) else {
            return false;
        };
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        // `P10.in` is not a test of `P1.cpp` if there is a `P10.cpp`.
        let is_claimed = || {
            stem.ends_with(|c: char| c.is_ascii_digit())
                && (self.0.iter()).any(|other| other.len() > stem.len() && name.starts_with(other))
        };
        // `1.cpp` and `2.cpp` may be two tries at a problem whose tests are `1.in` and `2.in`.
        rest.starts_with(['_', '-', '.', ' ', '/'])
            || !is_number(stem) && is_number(rest) && (rest.is_empty() || !is_claimed())
    }
}
