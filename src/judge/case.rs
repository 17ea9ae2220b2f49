//! One input with its answer, ready to be judged on.

use std::io::{self, BufRead};

use crate::compare::Comparison;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Spool};
use crate::problem::{OwnLimits, Problem};
use crate::spec::{Form, Spec};
use crate::text::{self, Encoding};

#[derive(Clone, Default)]
pub struct Case {
    pub input: Content,
    /// Empty in an interactive problem that stores none.
    pub answer: Content,
    pub comparison: Comparison,
    pub checker_args: Vec<String>,
    /// Those of the test itself, which stand in for the problem's.
    pub limits: OwnLimits,
    /// What a checker's points are out of, where the package says.
    pub full_points: Option<f64>,
}

impl Case {
    pub fn new(problem: &Problem, input: Content, answer: Content) -> Self {
        Self {
            input,
            answer,
            comparison: problem.checking.comparison,
            checker_args: problem.checking.checker_args.clone(),
            limits: OwnLimits::default(),
            full_points: None,
        }
    }
}

/// Where bytes are compared exactly, none may be changed.
pub fn cleaned(content: Content, comparison: Comparison) -> Result<Content> {
    match comparison {
        Comparison::Exact => Ok(content),
        _ => content.cleaned(),
    }
}

/// Only an encoding that is stated is converted.
fn in_utf8(problem: &Problem, content: Content) -> Result<Content> {
    let stated = (problem.building.encoding).filter(|&it| it != Encoding::UTF_8);
    let is_utf8 = |line: io::Result<Vec<u8>>| line.is_ok_and(|it| text::is_utf8(&it));
    if stated.is_none() || content.reader().split(b'\n').all(is_utf8) {
        return Ok(content);
    }
    let text = text::decode_as(&content.head(content.len())?, stated);
    Ok(text.into_bytes().into())
}

pub fn cleaned_answer(problem: &Problem, answer: Content) -> Result<Content> {
    let answer = in_utf8(problem, answer)?;
    match problem.checking.verbatim_answers {
        true => Ok(answer),
        false => cleaned(answer, problem.checking.comparison),
    }
}

/// An input as a program should get it, and what the spec made of it.
pub struct Input {
    pub content: Content,
    /// The error says why the spec rejects it.
    pub form: Result<Form, Error>,
}

impl Input {
    pub fn prepare(problem: &Problem, stored: Content) -> Result<Self> {
        Self::prepare_with(problem, stored, |spec, input| spec.validate(input))
    }

    /// `validate` stands in for `Spec::validate`, for a caller that watches the values go by.
    pub fn prepare_with(
        problem: &Problem,
        stored: Content,
        validate: impl FnOnce(&Spec, &mut dyn BufRead) -> Result<Form>,
    ) -> Result<Self> {
        let mut content = cleaned(in_utf8(problem, stored)?, problem.checking.comparison)?;
        let spec = problem.inputs.spec.as_ref();
        let form = spec.map_or(Ok(Form::Exact), |it| validate(it, &mut content.reader()));
        match (&form, spec) {
            (Err(error), _) if error.kind != ErrorKind::Usage => return Err(error.clone()),
            (Ok(Form::Spaced), Some(spec)) if problem.checking.comparison != Comparison::Exact => {
                let mut spool = Spool::default();
                spec.respace(&mut content.reader(), &mut spool)?;
                content = spool.finish()?;
            }
            _ => {}
        }
        Ok(Self { content, form })
    }
}
