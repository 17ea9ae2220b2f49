//! Asks a problem's validator programs whether an input is allowed.

use super::runner::{Call, Runner, Start};
use super::{Input, Judge};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::language::UNKNOWN_LANGUAGE;
use crate::problem::{Helper, Protocol};
use crate::process::Ending;
use crate::warning::{About, warn};

pub struct Validator<'a>(Vec<(&'a Helper, Runner<'a>)>);

impl<'a> Validator<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Result<Self> {
        let inputs = &judge.problem.inputs;
        let languages = &judge.machine.compiler.languages;
        let mut runners = Vec::new();
        for helper in &inputs.validators {
            let path = &helper.source;
            let source = judge.helper_source(&helper.source);
            if inputs.optional_validators && source.is_in_unknown_language(languages) {
                let message =
                    format!("{path} does not check the inputs, because {UNKNOWN_LANGUAGE}");
                warn(About::Problem, message);
            } else {
                runners.push((helper, judge.helper_runner("validator", path, start)?));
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
            let run = runner.run(&Call::new(arguments, Some(input)))?;
            let ending = run.usage.ending;
            let path = &helper.source;
            let is_broken = run.passed_a_limit() || ending.is_fault();
            if is_broken && let Some(complaint) = run.complaint() {
                return Err(Error::judge(format!("the validator {complaint}")).in_file(path));
            }
            // Nobody exits with 42 by chance, so that is Kattis's "valid" whatever was declared.
            let is_valid = ending == Ending::Exited(42)
                || ending == Ending::Exited(0) && helper.protocol != Protocol::Kattis;
            if !is_valid {
                let said = [run.stderr_excerpt(), run.stdout.preview(200)?.0];
                let said = said.iter().find_map(|it| it.trim().lines().last());
                let said = said.map_or(ending.words(), str::to_owned);
                return Ok(Some(format!("the validator {path} rejects it: {said}")));
            }
        }
        Ok(None)
    }
}
