//! `check`: judges solutions on the stored tests.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::options::{LanguageOption, random_seed};
use super::problem_options::OneProblem;
use super::watch;
use crate::check::{CheckPlan, check};
use crate::error::Result;
use crate::judge::Judge;
use crate::report::{console, json, terminal};

#[derive(Args)]
pub struct Options {
    /// Source files
    #[arg(required = true, value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// Run only this test, or those that match a pattern such as 'big-*'; may be repeated
    #[arg(long = "test", value_name = "NAME")]
    only: Vec<String>,
    /// Stop each solution at its first failing test
    #[arg(long)]
    fail_fast: bool,
    /// Explain a C or C++ failure at its source line, by a second run under the sanitizers
    #[arg(long)]
    debug: bool,
    /// Run again whenever a source or a test is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let groups = options.problem.open_for_each(&options.solutions)?;
    let machine = options.problem.machine(context, &groups[0].0)?;
    let mut work = Vec::new();
    for (problem, paths) in &groups {
        let judge = Judge::unmeasured(&machine, problem);
        let sources = paths.iter().map(|it| options.language.source(&judge, it));
        work.push((sources.collect::<Result<Vec<_>>>()?, judge));
    }
    let overrides = &options.problem.overrides;
    if options.watch {
        let sources: Vec<_> = work.iter().flat_map(|(it, _)| it).cloned().collect();
        let tests = Vec::from_iter(groups.iter().flat_map(|it| it.0.tests.clone()));
        let spec = overrides.spec.as_deref();
        // The first problem's programs and settings stand for all.
        return watch::repeat(context, &work[0].1, &sources, spec, &tests, &[]);
    }
    let plan = CheckPlan {
        only: &options.only,
        fail_fast: options.fail_fast,
        debug: options.debug,
        stand_in_seed: overrides.reference.as_ref().map(|_| random_seed()),
    };
    let mut checked = Vec::new();
    for (sources, judge) in &work {
        checked.extend(check(judge, sources, &plan, console::say)?);
    }

    let passed = checked.iter().all(|(it, _)| it.is_accepted());
    let errors = checked.iter().filter_map(|(it, _)| it.error.clone());
    let text = || terminal::check::all_checked(&checked, context.options.verbose);
    context.finish(passed, errors, || Ok(json::check::check(&checked)), text)
}
