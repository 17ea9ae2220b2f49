//! `grade`: judges a class, and writes its reports.

mod reports;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use glob::Pattern;

use super::context::{Context, Exit, Sandbox};
use super::options::BatchOptions;
use super::problem_options::{SomeProblems, no_problem};
use crate::error::{ErrorKind, Result};
use crate::grade::{Assignment, grade};
use crate::judge::{Judge, Suite};
use crate::report::{json, terminal};
use crate::stress::StressTest;
use reports::Reports;

#[derive(Args)]
#[command(group = ArgGroup::new("search").args(["rounds", "seed", "ranges", "max_size"]).multiple(true).requires("stress"))]
pub struct Options {
    /// The students' files, or a download from Moodle, Canvas or the like as it is
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    #[command(flatten)]
    reports: Reports,
    /// Show students only the verdict of the tests that match, as in 'big-*'; may be repeated
    #[arg(long, value_name = "PATTERN")]
    secret: Vec<Pattern>,
    /// Also stress each accepted submission, and flag those that fail; no score changes
    #[arg(long)]
    stress: bool,
    #[command(flatten)]
    problems: SomeProblems,
    #[command(flatten, next_help_heading = "With --stress")]
    batch: BatchOptions,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let sheet = (options.reports).prepare(&options.class, &options.problems.paths())?;
    let problems = options.problems.open_or(|| Err(no_problem()))?;
    for problem in problems.iter().filter(|_| options.stress) {
        problem.checking.comparison.require_single_outputs()?;
    }
    let mut machine = (options.problems).machine(context, Sandbox::Require, &problems)?;
    machine.compiler.classes = vec![options.class.clone()];
    let judges = problems.iter().map(|problem| Judge::new(&machine, problem));
    let judges = judges.collect::<Result<Vec<_>>>()?;
    let suites = judges.iter().map(Suite::of_all_tests);
    let suites = suites.collect::<Result<Vec<_>>>()?;
    let ranges = &options.batch.search.random.ranges;
    let mut errors = Vec::new();
    let stress_tests = judges.iter().map(|judge| StressTest::new(judge, ranges));
    let made: Option<Result<Vec<_>>> = options.stress.then(|| stress_tests.collect());
    let stress_tests = match made {
        // A broken reference spoils the stress, but not the marks.
        Some(Err(error)) if error.kind == ErrorKind::Judge => {
            errors.push(error);
            None
        }
        made => made.transpose()?,
    };
    let assignment = Assignment {
        suites: &suites,
        secret: &options.secret,
        stress: stress_tests.as_deref().map(|it| (it, options.batch.plan())),
    };
    let book = grade(&machine, &options.class, &assignment)?;

    for (_, work) in book.all_work() {
        errors.extend(work.submission.error.clone());
    }
    let filled = options.reports.write(&book, sheet, &mut errors);
    let json = || Ok(json::grade::grade(&book, filled.as_ref(), ranges));
    let text = || terminal::grade::graded(&book, filled.as_ref(), context.options.verbose);
    context.finish(true, errors, json, text)
}
