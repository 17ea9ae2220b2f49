//! Asks a problem's validator programs whether an input is allowed.

use super::case::Input;
use super::prepared::Judge;
use super::runner::{Call, Runner, Start};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::language::UNKNOWN_LANGUAGE;
use crate::problem::{Helper, Protocol};
use crate::process::Ending;
use crate::verdict::Verdict;
use crate::warning::{About, warn};

pub struct Validator<'a>(Vec<(&'a Helper, Runner<'a>)>);

impl<'a> Validator<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Result<Self> {
        let (machine, problem) = (judge.machine, judge.problem);
        let mut runners = Vec::new();
        for (helper, built) in problem.inputs.validators.iter().zip(&judge.validators) {
            let source = judge.helper_source(&helper.source);
            if problem.inputs.optional_validators
                && source.is_in_unknown_language(&machine.compiler.languages)
            {
                let path = &helper.source;
                warn(
                    About::Problem,
                    format!("{path} does not check the inputs, because {UNKNOWN_LANGUAGE}"),
                );
            } else {
                runners.push((
                    helper,
                    judge.helper_runner("validator", &helper.source, built, start)?,
                ));
            }
        }
        Ok(Self(runners))
    }

    /// Whether there is no program to ask, so that every input is allowed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the spec, or else a program, has against the input.
    pub fn fault(&mut self, input: &Input, arguments: &[String]) -> Result<Option<Error>> {
        match &input.form {
            Err(error) => Ok(Some(error.clone())),
            Ok(_) => Ok(self.objection(&input.content, arguments)?.map(Error::usage)),
        }
    }

    /// Why the input is not allowed, if it is not. A failed assertion is a way to say so.
    pub fn objection(&mut self, input: &Content, arguments: &[String]) -> Result<Option<String>> {
        for (helper, runner) in &mut self.0 {
            let call = Call {
                stdin: Some(input),
                ..Call::with_arguments(arguments)
            };
            let run = runner.run(&call)?;
            let ending = run.usage.ending;
            if run
                .failure()
                .is_some_and(|it| it.verdict != Verdict::RuntimeError || ending.is_fault())
            {
                let complaint = run.complaint("correct it").unwrap_or_default();
                return Err(
                    Error::judge(format!("the validator {complaint}")).in_file(&helper.source)
                );
            }
            // Nobody exits with 42 by chance, so that is Kattis's "valid" whatever was declared.
            let is_valid = ending == Ending::Exited(42)
                || ending == Ending::Exited(0) && helper.protocol != Protocol::Kattis;
            if !is_valid {
                let said = [
                    run.stderr_excerpt(),
                    run.stdout.preview(200)?.0,
                    ending.words(),
                ];
                let said = said
                    .iter()
                    .find_map(|it| it.trim().lines().last())
                    .unwrap_or_default();
                return Ok(Some(format!(
                    "the validator {} rejects it: {said}",
                    helper.source
                )));
            }
        }
        Ok(None)
    }
}
