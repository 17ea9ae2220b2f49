//! `harden`: proposes, and adds, the tests that a problem lacks.

use std::path::PathBuf;

use clap::Args;

use super::context::{Context, Exit};
use super::options::{BatchOptions, LanguageOption};
use super::problem_options::OneProblem;
use crate::error::Result;
use crate::harden::{add_tests, harden, home_of_new_tests, suspects};
use crate::judge::{Judge, Suite};
use crate::report::{json, terminal};
use crate::stress::StressTest;

#[derive(Args)]
pub struct Options {
    /// Solutions to try besides the problem's own, or folders or zips of them
    #[arg(value_name = "SOLUTION|DIR")]
    solutions: Vec<PathBuf>,
    /// Add the proposed tests to the problem; no existing test changes
    #[arg(long)]
    write: bool,
    /// Also try mutants: the accepted solutions, each with one small mistake put in
    #[arg(long)]
    mutate: bool,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problem = options.problem.open()?;
    problem.checking.comparison.require_single_outputs()?;
    let mut machine = options.problem.machine(context, &problem)?;
    machine.compiler.classes.clone_from(&options.solutions);
    let home = options.write.then(|| home_of_new_tests(&problem));
    let home = home.transpose()?;
    let judge = Judge::new(&machine, &problem)?;
    let source = |path: &_| options.language.source(&judge, path);
    let suspects = suspects(&judge, &options.solutions, source)?;
    let plan = options.batch.plan();
    let ranges = &options.batch.search.random.ranges;
    let suite = Suite::of_all_tests(&judge)?;
    let stress_test = StressTest::new(&judge, ranges)?;
    let hardening = harden(&suite, &stress_test, suspects, plan, options.mutate)?;

    let written = home.map(|it| add_tests(&hardening, it, problem.answer_extension()));
    let written = written.transpose()?.unwrap_or_default();
    if !written.is_empty() && !problem.subtasks().is_empty() {
        // Opening it again warns if no subtask takes the new tests.
        options.problem.open()?;
    }
    let verbose = context.options.verbose;
    let json = || Ok(json::harden::harden(&hardening, plan.seed, ranges, &written).into());
    let text = || terminal::harden::hardened(&hardening, plan.seed, &written, verbose);
    let errors = hardening.errors.clone();
    context.finish(hardening.holds(options.write), errors, json, text)
}
