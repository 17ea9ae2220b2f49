//! Gives the reference's answers to inputs that the user has.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::files::{Content, Location, write_whole};
use crate::generate::{TestBatch, clean_digest, tests_besides};
use crate::judge::{Judge, Origin, TestMaker};
use crate::problem::{self, Test, answer_beside};
use crate::units::MB;

pub struct Question {
    pub input: Location,
    /// Set if it has been read already, as stdin must be.
    pub content: Option<Content>,
    /// Where its answer is stored, if it has one.
    pub answer: Option<PathBuf>,
}

impl Question {
    /// Where the answer belongs: in its present file, or in a new one beside the input.
    fn answer_path(&self, extension: &str) -> Result<PathBuf> {
        let input = self.input.path();
        let is_input = input
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("in") || it.eq_ignore_ascii_case("inp"));
        match &self.answer {
            Some(answer) => Ok(answer.clone()),
            None if is_input => Ok(answer_beside(input, extension)),
            None => Err(Error::usage(
                "--write cannot name this input's answer; rename it to NAME.in",
            )
            .in_file(&self.input)),
        }
    }
}

/// Stores the answers, and gives the paths written. `note` hears of every answer. Without `force`,
/// a stored answer that the reference disputes is an error, and one that is as right stays.
pub fn write_answers(
    judge: &Judge,
    questions: &[Question],
    force: bool,
    mut note: impl FnMut(&Question, &Content) -> Result<()> + Send,
) -> Result<Vec<PathBuf>> {
    let problem = judge.problem;
    let paths = answer_paths(questions, problem.answer_extension())?;
    let inputs = questions.iter().map(|it| it.input.path().to_owned());
    let mut held = Vec::from_iter(tests_besides(judge, inputs).into_iter().cloned());
    for (question, path) in questions.iter().zip(&paths) {
        if !force && path.exists() {
            let input = &question.input;
            let stored = problem
                .tests
                .iter()
                .find(|it| it.input.path() == input.path());
            held.push(stored.cloned().unwrap_or_else(|| Test {
                checker_args: problem.checking.checker_args.clone(),
                ..Test::new(input.to_string(), input.clone(), Some(Location::new(path)))
            }));
        }
    }
    judge.check_reference(&held, &[], None)?;

    let (mut batch, mut written) = (TestBatch::new()?, Vec::new());
    solve(judge, questions, false, |question, answer| {
        note(question, &answer)?;
        batch.add(&Content::empty(), &answer)
    })?;
    judge.require_some_answer()?;
    for (index, path) in paths.into_iter().enumerate() {
        let [_, answer] = batch.files(index);
        if force || !path.exists() || clean_digest(&Location::new(&path))? == clean_digest(&answer)?
        {
            let answer = Content::load(&answer)?;
            write_whole(&path, |file| answer.copy_to(file))?;
            written.push(path);
        }
    }
    Ok(written)
}

/// Refuses an answer that has no place, or that links to another input's.
fn answer_paths(questions: &[Question], extension: &str) -> Result<Vec<PathBuf>> {
    let mut owners = HashMap::new();
    let path_of = |question: &Question| {
        let path = question.answer_path(extension)?;
        let input = question.input.path().canonicalize().ok();
        if let Ok(real) = path.canonicalize()
            && *owners.entry(real).or_insert_with(|| input.clone()) != input
        {
            let message = "through a link, this is another input's answer too; remove the link";
            return Err(Error::usage(message).in_file(path.display()));
        }
        Ok(path)
    };
    questions.iter().map(path_of).collect()
}

/// Hands each answer to `deliver`, in order. With `explain`, it comes with the cells to press.
pub fn solve(
    judge: &Judge,
    questions: &[Question],
    explain: bool,
    mut deliver: impl FnMut(&Question, Content) -> Result<()> + Send,
) -> Result<()> {
    let problem = judge.problem;
    if !problem.has_answers() {
        return Err(Error::usage(
            "an interactive problem has no answers to print, unless it has a checker; try `minijudge run`",
        ));
    }
    let explainer = match &problem.reference {
        Some(problem::ReferenceSource::Builtin(solver)) if explain => Some(solver),
        _ if explain => {
            return Err(Error::usage(
                "only a built-in solver can explain its answer; leave out --explain",
            ));
        }
        _ => None,
    };
    (judge.machine).begin("Solving", Some(questions.len() as u64));
    let files = (questions.iter()).map(|it| Origin::File(&it.input, it.content.clone()));
    TestMaker::new(judge, "").make_each(files, |position, input, mut answer| {
        if let Some(solver) = explainer {
            answer = solver.explain(&input.head(16 * MB)?)?.into_bytes().into();
        }
        deliver(&questions[position], answer)
    })
}
