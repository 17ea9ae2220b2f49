//! The files that `stress` leaves behind: the test that `--save` asks for, and inputs that the
//! report does not show in full.

use std::path::{Path, PathBuf};

use super::{Counterexample, StressOptions};
use crate::error::{Error, Result};
use crate::files::{Content, Location, write_pair, write_whole};
use crate::judge::{Case, Judge};
use crate::problem::{Problem, Test};
use crate::warning::{About, warn};

const COUNTEREXAMPLE: &str = "counterexample-";

#[derive(Default)]
pub struct KeptFiles {
    /// The input of the test that was stored.
    pub saved: Option<PathBuf>,
    /// Holds the counterexample or the worst case, if that is too large to print.
    pub input: Option<PathBuf>,
    /// Holds `Counterexample::original`.
    pub original: Option<PathBuf>,
    /// Holds the counterexample, if the seed may not lead to it again.
    pub replay: Option<PathBuf>,
    /// Holds the statement, if that was pasted.
    pub statement: Option<PathBuf>,
}

impl KeptFiles {
    pub(super) fn keep_counterexample(
        &mut self,
        found: &Counterexample,
        judge: &Judge,
        options: &StressOptions,
    ) -> Result<()> {
        let answer = |case: &Case| found.is_answered.then(|| case.answer.clone());
        let shrunk = &found.case;
        let is_validated = !judge.problem.inputs.validators.is_empty();
        match &found.original {
            // A guess must not become a test that later fails right programs.
            Some(original) if !is_validated && options.save.is_some() => {
                self.saved = save(&original.input, answer(original), judge, options)?;
                self.original = self.saved.clone();
                self.input = file_if_large(&shrunk.input, None)?;
            }
            original => {
                let saved = save(&shrunk.input, answer(shrunk), judge, options)?;
                self.keep_input(&shrunk.input, saved)?;
                let unshrunk = original
                    .as_ref()
                    .map(|it| set_aside(COUNTEREXAMPLE, &it.input));
                self.original = unshrunk.transpose()?;
            }
        }
        Ok(())
    }

    pub(super) fn keep_for_replay(&mut self, input: &Content) -> Result<()> {
        self.replay = Some(match &self.input {
            Some(file) => file.clone(),
            None => set_aside(COUNTEREXAMPLE, input)?,
        });
        Ok(())
    }

    pub(super) fn keep_statement(&mut self, statement: &Location) -> Result<()> {
        self.statement = Some(set_aside("statement-", &Content::load(statement)?)?);
        Ok(())
    }

    pub(super) fn keep_input(&mut self, input: &Content, saved: Option<PathBuf>) -> Result<()> {
        self.input = file_if_large(input, saved.clone())?;
        self.saved = saved;
        Ok(())
    }
}

/// Stores a test, if `--save` was given, and gives the path of its input.
pub(super) fn save(
    input: &Content,
    answer: Option<Content>,
    judge: &Judge,
    options: &StressOptions,
) -> Result<Option<PathBuf>> {
    let problem = judge.problem;
    let Some(folder) = options.save else {
        return Ok(None);
    };
    let path = test_path(folder, options.solution, input, answer.as_ref(), problem)?;
    if let Some(answer) = answer {
        judge.check_reference(&problem.tests, options.ranges, None)?;
        write_pair(&path, problem.answer_extension(), [input, &answer])?;
    } else {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::unwritable(folder.display(), &cause))?;
        write_whole(&path, |file| input.copy_to(file))?;
        let message =
            "the saved input has no answer yet; add one, or make it with `minijudge solve --write`";
        warn(About::Tests, message);
    }
    if options.guess.is_some() && problem.inputs.validators.is_empty() {
        let message = "the saved input rests on a guessed spec; check it against the statement, or it may fail right programs";
        warn(About::Tests, message);
    }
    Ok(Some(path))
}

/// The folder whose tests a plain `check` runs. `None` if they are bundled, zipped or described.
pub fn home_of_kept_tests(problem: &Problem) -> Option<&Path> {
    problem.require_writable().ok()?;
    let home = problem.storage.new_tests.as_ref();
    Some(home.map_or(Path::new("tests"), |(folder, _)| folder.path()))
}

/// Named after the input, and numbered if that would change a file which is there.
fn test_path(
    folder: &Path,
    solution: &Path,
    input: &Content,
    answer: Option<&Content>,
    problem: &Problem,
) -> Result<PathBuf> {
    let [a, b, c, d, ..] = input.digest()?;
    let mut name = format!("stress-{:08x}", u32::from_be_bytes([a, b, c, d]));
    // Beside `A1.in` and `B1.in`, only its name makes a test `A.cpp`'s.
    let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
    let is_named_after = |test: &Test| test.name.to_lowercase().starts_with(&stem.to_lowercase());
    if problem.tests.first().is_some_and(is_named_after) {
        name = format!("{stem}-{name}");
    }
    let keeps = |path: PathBuf, new: &Content| {
        let old = Content::load(&Location::new(&path)).ok();
        !path.exists() || old.and_then(|it| it.digest().ok()) == new.digest().ok()
    };
    let is_free = |path: &PathBuf| {
        let answer_path = path.with_extension(problem.answer_extension());
        keeps(path.clone(), input) && answer.is_none_or(|it| keeps(answer_path, it))
    };
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let names = std::iter::once(name.clone()).chain(numbered);
    let mut paths = names.map(|it| folder.join(it + ".in"));
    Ok(paths.find(is_free).unwrap_or_default())
}

/// A file that holds the input, if reports would not show all of it.
fn file_if_large(input: &Content, saved: Option<PathBuf>) -> Result<Option<PathBuf>> {
    let is_large = input.glimpse(24, 100).contains('…');
    let file = || saved.map_or_else(|| set_aside(COUNTEREXAMPLE, input), Ok);
    is_large.then(file).transpose()
}

/// In the temporary folder, where it cannot be taken for one of the user's tests.
fn set_aside(prefix: &str, content: &Content) -> Result<PathBuf> {
    let root = crate::files::scratch::root()?;
    let folder = root.parent().unwrap_or(&root);
    let mut builder = tempfile::Builder::new();
    let mut file = builder.prefix(prefix).suffix(".txt").tempfile_in(folder)?;
    content.copy_to(&mut file)?;
    Ok(file.into_temp_path().keep().map_err(|cause| cause.error)?)
}
