//! The tests and limits that CPH, the Competitive Programming Helper for VS Code, saves.
//!
//! They are JSON in `.cph/.NAME_HASH.prob` beside the source. The hash is of the source's whole
//! path, which changes when its folder moves, so only the name is matched.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::error::Result;
use crate::files::listing::folder_of;
use crate::files::{Location, listing, scratch};
use crate::problem::{Problem, Test};
use crate::units::{MB, parse_size, parse_time};

const LARGEST_FILE: u64 = 64 * MB;

/// What CPH has for one source.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CphProblem {
    #[serde(skip)]
    file: Location,
    /// Older files for the same name, with other tests.
    #[serde(skip)]
    rivals: Vec<Location>,
    name: Option<String>,
    tests: Vec<SavedTest>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize, PartialEq)]
struct SavedTest {
    input: String,
    output: String,
}

/// The newest first.
pub fn files(source: &Path) -> Vec<Location> {
    let start = format!(".{}_", listing::file_name(source));
    let folder = Location::new(folder_of(source)).join(".cph");
    let mut children = listing::children(&folder).unwrap_or_default();
    children.retain(|child| {
        let hash = (child.name.strip_prefix(&start)).and_then(|it| it.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    });
    let mut files: Vec<Location> = children.into_iter().map(|it| it.location).collect();
    files.sort_by_cached_key(|it| Reverse(it.path().metadata().and_then(|it| it.modified()).ok()));
    files
}

impl CphProblem {
    /// The newest file that has tests: after a move, CPH starts an empty one.
    pub fn of(source: &Path) -> Result<Option<Self>> {
        let mut all = (files(source).into_iter().map(read)).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|it| it.tests.is_empty());
        let mut all = all.into_iter();
        Ok(all.next().map(|mut newest| {
            let differs = |other: &Self| other.tests.iter().any(|it| !newest.tests.contains(it));
            newest.rivals = all.filter(differs).map(|it| it.file).collect();
            newest
        }))
    }

    pub fn add_limits(&self, problem: &mut Problem, has_interactor: bool) -> Result<()> {
        let file = &self.file;
        // A site that states no limit gives 0.
        let stated = |limit: Option<f64>| limit.filter(|&it| it != 0.0);
        let time = stated(self.time_limit).map(|it| parse_time(&format!("{it}ms")));
        let memory = stated(self.memory_limit).map(|it| parse_size(&format!("{it}MB")));
        problem.limits.time = time.transpose().map_err(|cause| file.error(cause))?;
        problem.limits.memory = memory.transpose().map_err(|cause| file.error(cause))?;
        problem.title.clone_from(&self.name);
        let checker = self.custom_checker_path.as_deref().unwrap_or("");
        if !checker.trim().is_empty() {
            let unused = format!("{file} names the checker {checker}, which is not used");
            problem.warn(format!("{unused}; give a testlib-style one with --checker"));
        }
        if self.interactive == Some(true) && !has_interactor {
            let message = "this problem is interactive; give --interactor FILE";
            problem.storage.fault = Some(file.error(message));
        }
        Ok(())
    }

    /// As `cph-1`, `cph-2` and so on, numbered as CPH shows them.
    pub fn add_tests(&self, problem: &mut Problem) -> Result<()> {
        let file = &self.file;
        let has_answers = self.interactive != Some(true);
        let folder = Location::shown_as(scratch::folder()?.keep(), file.to_string());
        let mut tests = Vec::new();
        for (saved, number) in self.tests.iter().zip(1..) {
            if saved.output.trim().is_empty() && has_answers {
                let cause = "because it has no expected output";
                problem.warn(format!("test {number} of {file} is not judged, {cause}"));
                continue;
            }
            let [input, answer] = ["in", "out"].map(|it| folder.join(format!("{number}.{it}")));
            fs::write(input.path(), &saved.input)?;
            fs::write(answer.path(), &saved.output)?;
            let answer = Some(answer).filter(|_| has_answers);
            tests.push(Test::new(format!("cph-{number}"), input, answer));
        }
        problem.tests.splice(..0, tests);
        for rival in &self.rivals {
            let cause = format!("because {file} is newer; remove one");
            problem.warn(format!("the tests in {rival} are not judged, {cause}"));
        }
        Ok(())
    }
}

fn read(file: Location) -> Result<CphProblem> {
    let alien =
        |cause| format!("this is not as CPH saves it ({cause}); save it again, or remove it");
    let saved = serde_json::from_str(&file.read_text(LARGEST_FILE)?);
    let mut saved: CphProblem = saved.map_err(|cause| file.error(alien(cause)))?;
    // CPH starts each test blank.
    let is_blank = |it: &mut SavedTest| it.input.trim().is_empty() && it.output.trim().is_empty();
    while saved.tests.pop_if(is_blank).is_some() {}
    Ok(CphProblem { file, ..saved })
}
