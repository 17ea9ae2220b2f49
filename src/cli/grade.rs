//! `grade`: judges a class, and writes its reports.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use glob::Pattern;

use super::context::{Context, Exit, Sandbox};
use super::options::BatchOptions;
use super::problem_options::{SomeProblems, no_problem};
use crate::error::{ErrorKind, Result};
use crate::files::write_whole;
use crate::grade::{Assignment, Destinations, Sheet, grade};
use crate::judge::{Judge, Suite};
use crate::report::html::{class_page, feedback};
use crate::report::{csv, json, sources, terminal};
use crate::stress::StressTest;

#[derive(Args)]
#[command(group = ArgGroup::new("search").args(["rounds", "seed", "ranges", "max_size"]).multiple(true).requires("stress"))]
pub struct Options {
    /// The students' files, or a download from Moodle, Canvas or the like as it is
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Make --csv a filled-in copy of Moodle's grading worksheet or Canvas's gradebook export
    #[arg(long, value_name = "FILE", requires = "csv")]
    sheet: Option<PathBuf>,
    /// The sheet's column for the marks, where it has several
    #[arg(long, value_name = "NAME", requires = "sheet")]
    column: Option<String>,
    /// Write a report on the class, as one web page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each student, to hand back
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write the graded sources, a folder a student, for JPlag or Dolos
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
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
    let to = Destinations {
        csv: options.csv.as_deref(),
        html: options.html.as_deref(),
        feedback: options.feedback.as_deref(),
        sources: options.sources.as_deref(),
    };
    let mut inputs = options.problems.paths();
    inputs.extend(options.sheet.as_deref());
    to.check(&options.class, &inputs)?;
    to.sources.map(sources::check_folder).transpose()?;
    let sheet = options.sheet.as_deref();
    let sheet = (sheet.map(|path| Sheet::read(path, options.column.as_deref()))).transpose()?;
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
    let (ranges, mut errors) = (&options.batch.search.random.ranges, Vec::new());
    let stress_tests = judges.iter().map(|judge| StressTest::new(judge, ranges));
    let stress_tests = options
        .stress
        .then(|| stress_tests.collect::<Result<Vec<_>>>());
    let stress_tests = match stress_tests.transpose() {
        // A broken reference spoils the stress, but not the marks.
        Err(error) if error.kind == ErrorKind::Judge => {
            errors.push(error);
            None
        }
        stress_tests => stress_tests?,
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
    let filled = sheet.map(|it| it.fill(&book));
    let write_marks = |path| match &filled {
        Some(Ok(sheet)) => write_whole(path, |out| sheet.write(out)),
        Some(Err(error)) => Err(error.clone()),
        None => write_whole(path, |out| csv::write(&book, out)),
    };
    // The report comes last, since it repeats the warnings.
    let written = [
        to.csv.map(write_marks),
        (to.feedback).map(|folder| feedback::write_all(&book, folder)),
        (to.sources).map(|folder| sources::write_all(&book, folder)),
        (to.html).map(|path| write_whole(path, |out| class_page::write(&book, out))),
    ];
    let filled = filled.as_ref().and_then(|it| it.as_ref().ok());
    errors.extend(written.into_iter().filter_map(|it| it?.err()));
    let json = || Ok(json::grade::grade(&book, filled, ranges));
    let text = || terminal::grade::graded(&book, filled, context.options.verbose);
    context.finish(true, errors, json, text)
}
