//! `verify`: checks problems.

use clap::Args;

use super::context::{Context, Exit, Sandbox};
use super::problem_options::SomeProblems;
use crate::error::{Error, ErrorKind, Result};
use crate::judge::{Judge, Status};
use crate::report::{json, terminal};
use crate::verify::{Verification, verify};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    problems: SomeProblems,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problems = options.problems.open_or_bundled()?;
    let machine = options
        .problems
        .overrides
        .machine(context, Sandbox::Auto, &problems)?;
    let verified = problems
        .iter()
        .map(|problem| verify(&Judge::new(&machine, problem)?));
    let verified = verified.collect::<Result<Vec<Verification>>>()?;

    let mut errors: Vec<Error> = verified.iter().flat_map(|it| it.errors.clone()).collect();
    let submissions = || {
        verified
            .iter()
            .flat_map(|it| &it.solutions)
            .map(|it| &it.submission)
    };
    errors.extend(
        submissions()
            .filter_map(|it| it.error.clone())
            .filter(|it| it.kind == ErrorKind::Usage),
    );
    let is_explained = errors.iter().any(|it| it.kind == ErrorKind::Usage);
    let none_ran = submissions().all(|it| it.status == Status::Skipped);
    if submissions().next().is_some() && none_ran && !is_explained {
        errors.push(Error::judge(
            "no solution could be run; install a compiler, and check it with `minijudge doctor`",
        ));
    }
    let failed_itself = !errors.is_empty();
    context.finish(
        verified.iter().all(Verification::holds),
        errors,
        || Ok(json::verify::verify(&verified)),
        || terminal::verify::verified(&verified, failed_itself, context.options.verbose),
    )
}
