//! `verify`: checks problems.

use super::context::{Context, Exit, Sandbox};
use super::problem_options::SomeProblems;
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Judge, Status};
use crate::problem;
use crate::report::{json, terminal};
use crate::verify::{Verification, verify};

pub fn execute(context: &Context, options: &SomeProblems) -> Result<Exit> {
    let problems = options.open_or(problem::all_bundled)?;
    let machine = options.machine(context, Sandbox::Auto, &problems)?;
    let mut verified = Vec::new();
    let mut errors = Vec::new();
    for problem in &problems {
        let verification = verify(&Judge::new(&machine, problem)?)?;
        errors.extend(verification.errors.clone());
        verified.push(verification);
    }
    let solutions = verified.iter().flat_map(|it| &it.solutions);
    let judged = Vec::from_iter(solutions.map(|it| &it.submission));
    let is_usage = |it: &Error| it.kind == ErrorKind::Usage;
    let failures = judged.iter().filter_map(|it| it.error.clone());
    errors.extend(failures.filter(is_usage));
    let none_ran = !judged.is_empty() && judged.iter().all(|it| it.status == Status::Skipped);
    if none_ran && !errors.iter().any(is_usage) {
        errors.push(Error::judge(
            "no solution could be run; install a compiler, and check it with `minijudge doctor`",
        ));
    }
    let failed_itself = !errors.is_empty();
    let json = || Ok(json::check::verify(&verified));
    let text = || terminal::verify::verified(&verified, failed_itself, context.options.verbose);
    context.finish(verified.iter().all(Verification::holds), errors, json, text)
}
