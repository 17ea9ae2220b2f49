//! Gives the reference's answers to inputs that the user has.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Location};
use crate::judge::{Input, Judge, Reference, Start, Validator, pool};
use crate::problem::{self, answer_beside};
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
    pub fn answer_path(&self, extension: &str) -> Result<PathBuf> {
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

/// Refuses, before any is written, an answer that has no place or that links to another input's.
pub fn check_answer_paths(questions: &[Question], extension: &str) -> Result<()> {
    let mut owners = HashMap::new();
    for question in questions {
        let (path, input) = (
            question.answer_path(extension)?,
            question.input.path().canonicalize().ok(),
        );
        if let Ok(real) = path.canonicalize()
            && *owners.entry(real).or_insert_with(|| input.clone()) != input
        {
            let message = "through a link, this is another input's answer too; remove the link";
            return Err(Error::usage(message).in_file(path.display()));
        }
    }
    Ok(())
}

/// Hands each answer to `deliver`, in order. With `explain`, it comes with the cells to press.
pub fn solve(
    judge: &Judge,
    questions: &[Question],
    explain: bool,
    mut deliver: impl FnMut(&Question, Content) -> Result<()> + Send,
) -> Result<()> {
    let (machine, problem) = (judge.machine, judge.problem);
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
    let prepare = || {
        Ok((
            Reference::new(judge, Start::Cold)?,
            Validator::new(judge, Start::Cold)?,
        ))
    };
    // A stored test may have its group's own arguments for the validators.
    let own_arguments: HashMap<_, _> = (problem.tests.iter())
        .map(|it| (it.input.path(), &it.validator_args))
        .collect();
    let answer = |(reference, validator): &mut (Reference, Validator), question: &Question| {
        let stored =
            (question.content.clone()).map_or_else(|| Content::load(&question.input), Ok)?;
        let input = Input::prepare(problem, stored)?;
        let own = own_arguments.get(question.input.path()).copied();
        if let Some(fault) =
            validator.fault(&input, own.unwrap_or(&problem.inputs.validator_args))?
        {
            return Err(fault);
        }
        match explainer {
            Some(solver) => Ok(solver
                .explain(&input.content.head(16 * MB)?)?
                .into_bytes()
                .into()),
            None => reference.answer(&input.content),
        }
    };
    let work = |roles: &mut _, question| match answer(roles, question) {
        Ok(answer) => Ok((question, answer)),
        Err(mut error) => {
            if error.kind == ErrorKind::Judge {
                error.message += &format!("\nThe input was {}", question.input);
            }
            Err(error.in_file(&question.input))
        }
    };
    pool::run(
        machine.jobs,
        questions.iter(),
        prepare,
        work,
        |(question, answer)| {
            machine.advance(1);
            deliver(question, answer).map(ControlFlow::Continue)
        },
    )
}
