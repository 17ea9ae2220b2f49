//! `export`: packs a problem for another judge.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::context::{Context, Exit};
use super::problem_options::OneProblem;
use crate::error::{Error, Result};
use crate::files::{Location, check_target, write_whole};
use crate::judge::{Judge, Start, Suite, Validator};
use crate::problem::{self, Attempt, PackageFormat, Problem};
use crate::report::json;
use crate::spec::ValidatorExits;
use crate::text::printable_line;
use crate::units::{MB, counted};
use crate::warning::{About, warn};

#[derive(Args)]
pub struct Options {
    /// The file to write; a package may be a zip or a new folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t = ExportFormat::Flat)]
    format: ExportFormat,
    /// Leave out the subtasks, as BAPCtools and ICPC contests need
    #[arg(long)]
    pass_fail: bool,
    #[command(flatten)]
    problem: OneProblem,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExportFormat {
    /// A zip of the tests alone, as 1.in, 1.out and so on
    Flat,
    /// A Kattis package of version 2025-09, for BAPCtools
    Kattis,
    /// A Kattis package of version 2023-07-draft, for verifyproblem
    Problemtools,
    /// A package for DOMjudge's importer
    Domjudge,
    /// The spec as a C++ program, which exits with 0 on a valid input
    Validator,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let out = options.out.as_path();
    let package = match options.format {
        ExportFormat::Kattis => Some(PackageFormat::Kattis),
        ExportFormat::Problemtools => Some(PackageFormat::Problemtools),
        ExportFormat::Domjudge => Some(PackageFormat::Domjudge),
        ExportFormat::Flat | ExportFormat::Validator => None,
    };
    if package.is_none() || !out.is_dir() {
        check_target(out, &options.problem.paths())?;
    }
    let mut problem = options.problem.open()?;
    if options.pass_fail {
        problem.drop_scoring();
    }
    let mut written = counted(problem.tests.len(), "test");
    if options.format == ExportFormat::Validator {
        export_validator(&problem, out)?;
        written = "the validator".to_owned();
    } else if package.is_none() && problem.storage.unmade.is_empty() {
        export_flat(&problem, out)?;
    } else {
        let machine = options.problem.machine(context, &problem)?;
        let judge = Judge::new(&machine, &problem)?;
        let suite = Suite::of_all_tests(&judge)?;
        if let Some(format) = package {
            // A validator that does not compile here would not on the other judge.
            Validator::new(&judge, Start::Cold)?;
            let timed = (&problem, judge.time_limit());
            let attempt = |solution: &Location| attempt(&suite, solution);
            problem::export_package(timed, &machine.compiler, (format, out), attempt)?;
        } else {
            export_flat(&problem, out)?;
        }
    }
    let summary = printable_line(&format!("Wrote {written} to {}", out.display())) + "\n";
    context.succeed(json::brief::written(&[out]), summary)
}

/// It replaces only an earlier export, which it knows by its first line.
fn export_validator(problem: &Problem, out: &Path) -> Result<()> {
    let no_spec =
        || Error::usage("there is no spec to export; give --spec, or set `spec` in problem.toml");
    let spec = problem.inputs.spec.as_ref().ok_or_else(no_spec)?;
    let source = spec.cpp_validator(ValidatorExits::Plain);
    if out.exists() && Location::new(out).read_text(MB)?.lines().next() != source.lines().next() {
        let message = "this exists, and is not an exported validator; choose a new name";
        return Err(Error::usage(message).in_file(out.display()));
    }
    write_whole(out, |file| file.write_all(source.as_bytes()))
}

fn export_flat(problem: &Problem, out: &Path) -> Result<()> {
    problem::export(problem, out)?;
    if !problem.checking.compares() || !problem.subtasks().is_empty() {
        let message = "the zip holds only the tests; set the checker, interactor or subtasks up on \
                       the other judge, or use --format kattis";
        warn(About::Problem, message);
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
