//! The tests and limits that CPH, the Competitive Programming Helper for VS Code, saves.
//!
//! They are JSON in `.cph/.NAME_HASH.prob` beside the source. The hash is of the source's whole
//! path, which changes when its folder moves, so only the name is matched.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::files::{Location, listing, scratch};
use crate::problem::model::{Problem, Test};
use crate::problem::programs::folder_of;
use crate::units::{MB, parse_size, parse_time};

const LARGEST_FILE: u64 = 64 * MB;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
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

/// What CPH has for one source.
pub struct CphProblem {
    pub file: Location,
    saved: Saved,
    /// Older files for the same name, with other tests.
    rivals: Vec<Location>,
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
        let mut all = Vec::new();
        for file in files(source) {
            all.push((read(&file)?, file));
        }
        all.sort_by_key(|(saved, _)| saved.tests.is_empty());
        let mut all = all.into_iter();
        Ok(all.next().map(|(saved, file)| {
            let differs = |other: &Saved| other.tests.iter().any(|it| !saved.tests.contains(it));
            let rivals = all
                .filter(|(other, _)| differs(other))
                .map(|(_, file)| file)
                .collect();
            Self {
                file,
                saved,
                rivals,
            }
        }))
    }

    pub fn is_interactive(&self) -> bool {
        self.saved.interactive == Some(true)
    }

    pub fn add_limits(&self, problem: &mut Problem) -> Result<()> {
        let (saved, file) = (&self.saved, &self.file);
        let out_of_range = |cause: String| Error::usage(cause).in_file(file);
        // A site that states no limit gives 0.
        let stated = |limit: Option<f64>| limit.filter(|&it| it != 0.0);
        let time = stated(saved.time_limit).map(|it| parse_time(&format!("{it}ms")));
        let memory = stated(saved.memory_limit).map(|it| parse_size(&format!("{it}MB")));
        problem.limits.time = time.transpose().map_err(out_of_range)?;
        problem.limits.memory = memory.transpose().map_err(out_of_range)?;
        problem.title.clone_from(&saved.name);
        if let Some(checker) =
            (saved.custom_checker_path.as_ref()).filter(|it| !it.trim().is_empty())
        {
            problem.warn(format!(
                "{file} names the checker {checker}, which is not used; give a testlib-style one \
                 with --checker"
            ));
        }
        Ok(())
    }

    /// As `cph-1`, `cph-2` and so on, numbered as CPH shows them.
    pub fn add_tests(&self, problem: &mut Problem) -> Result<()> {
        let file = &self.file;
        let folder = Location::shown_as(scratch::folder()?.keep(), file.to_string());
        let mut tests = Vec::new();
        for (saved, number) in self.saved.tests.iter().zip(1..) {
            if saved.output.trim().is_empty() && !self.is_interactive() {
                problem.warn(format!(
                    "test {number} of {file} is not judged, because it has no expected output"
                ));
                continue;
            }
            let [input, answer] = ["in", "out"].map(|it| folder.join(format!("{number}.{it}")));
            fs::write(input.path(), &saved.input)?;
            fs::write(answer.path(), &saved.output)?;
            let answer = Some(answer).filter(|_| !self.is_interactive());
            tests.push(Test::new(format!("cph-{number}"), input, answer));
        }
        problem.tests.splice(..0, tests);
        for rival in &self.rivals {
            problem.warn(format!(
                "the tests in {rival} are not judged, because {file} is newer; remove one"
            ));
        }
        Ok(())
    }
}

fn read(file: &Location) -> Result<Saved> {
    let mut saved: Saved =
        serde_json::from_str(&file.read_text(LARGEST_FILE)?).map_err(|cause| {
            let message =
                format!("this is not as CPH saves it ({cause}); save it again, or remove it");
            Error::usage(message).in_file(file)
        })?;
    // CPH starts each test blank.
    let is_blank =
        |test: &mut SavedTest| test.input.trim().is_empty() && test.output.trim().is_empty();
    while saved.tests.pop_if(is_blank).is_some() {}
    Ok(saved)
}
