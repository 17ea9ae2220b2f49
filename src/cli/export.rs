//! `export`: packs a problem for another judge.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::context::{Context, Exit};
use super::problem_options::OneProblem;
use crate::error::Result;
use crate::files::{Location, check_target};
use crate::judge::{Judge, Start, Suite, Validator};
use crate::problem::{self, Attempt, Problem};
use crate::report::json;
use crate::text::printable_line;
use crate::units::counted;
use crate::warning::{About, warn};

#[derive(Args)]
pub struct Options {
    /// The zip to write; a Kattis package may be a new folder instead
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// The tests alone, as 1.in, 1.out and so on; or a whole package for Kattis and DOMjudge
    #[arg(long, value_enum, default_value_t = ExportFormat::Flat)]
    format: ExportFormat,
    #[command(flatten)]
    problem: OneProblem,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExportFormat {
    Flat,
    Kattis,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let out = &options.out;
    if options.format == ExportFormat::Flat || !out.is_dir() {
        check_target(out, &options.problem.paths())?;
    }
    let problem = options.problem.open()?;
    if options.format == ExportFormat::Flat && problem.storage.unmade.is_empty() {
        export_flat(&problem, out)?;
    } else {
        let machine = options.problem.machine(context, &problem)?;
        let judge = Judge::new(&machine, &problem)?;
        let suite = Suite::of_all_tests(&judge)?;
        match options.format {
            ExportFormat::Flat => export_flat(&problem, out)?,
            ExportFormat::Kattis => {
                // A validator that does not compile here would not on the other judge.
                Validator::new(&judge, Start::Cold)?;
                problem::export_kattis(&problem, &machine.compiler, out, |it| attempt(&suite, it))?;
            }
        }
    }
    let tests = counted(problem.tests.len(), "test");
    let summary = || printable_line(&format!("Wrote {tests} to {}", out.display())) + "\n";
    context.succeed(|| Ok(json::written(out)), summary)
}

fn export_flat(problem: &Problem, out: &Path) -> Result<()> {
    problem::export(problem, out)?;
    if problem.checking.checker.is_some()
        || problem.checking.interactor.is_some()
        || !problem.subtasks().is_empty()
    {
        warn(
            About::Problem,
            "the zip holds only the tests; set the checker, interactor or subtasks up on the \
             other judge, or use --format kattis",
        );
    }
    Ok(())
}

fn attempt(suite: &Suite, solution: &Location) -> Result<Option<Attempt>> {
    let judge = suite.judge;
    let submission = suite.judge(&judge.source(solution), false, judge.machine.jobs)?;
    let verdicts = Vec::from_iter(submission.tests.iter().map(|it| it.outcome.verdict));
    let score = submission.score;
    Ok((verdicts.len() == suite.tests.len()).then_some(Attempt { score, verdicts }))
}
