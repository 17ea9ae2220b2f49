//! `solve`: prints or stores the reference's answers.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::OneProblem;
use super::stream::read_stream;
use crate::error::{Error, Result};
use crate::files::{Content, Location};
use crate::generate::hold;
use crate::judge::Judge;
use crate::problem::{self, Problem, Test};
use crate::report::{console, json};
use crate::solve::{solve, test_of, write_answers};
use crate::units::counted;

#[derive(Args)]
pub struct Options {
    /// Input files, or folders of them [default: stdin; with --write, the problem's tests]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Draw the cells to press as well (built-in solvers only)
    #[arg(long, conflicts_with = "write")]
    explain: bool,
    /// Put NAME.out beside each NAME.in that lacks one
    #[arg(long)]
    write: bool,
    /// Replace the stored answers that differ, too
    #[arg(long, requires = "write")]
    force: bool,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problem = options.problem.open()?;
    let machine = options.problem.machine(context, &problem)?;
    let judge = Judge::unmeasured(&machine, &problem);
    judge.make_missing_tests()?;
    let mut tests = chosen_tests(options, &problem)?;
    let mut answers = Vec::new();
    let mut written = Vec::new();
    let report = |test: &Test, answer: &Content| {
        if context.options.json {
            let path = test.input.to_string();
            answers.push(json::brief::answer(path, answer, options.write)?);
        } else if !options.write {
            console::print_content(answer)?;
        }
        Ok(())
    };
    if options.write {
        written = write_answers(&judge, &mut tests, options.force, report)?;
    } else {
        solve(&judge, &tests, options.explain, report)?;
    }
    let wrote = format!("Wrote {}", counted(written.len(), "answer"));
    let summary = match tests.len() - written.len() {
        _ if !options.write => String::new(),
        0 => wrote + "\n",
        kept => format!("{wrote}; kept {kept} as stored, which --force would replace\n"),
    };
    context.succeed(json::brief::solve(answers, &written), summary)
}

fn chosen_tests(options: &Options, problem: &Problem) -> Result<Vec<Test>> {
    let of_file = |path: Option<&Path>| -> Result<Test> {
        let name = path.unwrap_or(Path::new("stdin"));
        let input = match read_stream(path)? {
            Some(stream) => Location::shown_as(hold(&stream)?.path(), name),
            None => Location::new(name),
        };
        Ok(Test::new(input.to_string(), input, None))
    };
    let mut tests = match options.write {
        _ if !options.inputs.is_empty() => Vec::new(),
        true => return stored_tests(problem),
        false => vec![of_file(None)?],
    };
    for path in &options.inputs {
        if path.is_dir() {
            let found = stored_tests(&problem::bare(Some(path))?);
            tests.extend(found.map_err(|it| it.in_file(path.display()))?);
        } else {
            tests.push(of_file(Some(path))?);
        }
    }
    let in_problem = |it: Test| test_of(problem, it.name, it.input, it.answer);
    Ok(tests.into_iter().map(in_problem).collect())
}

fn stored_tests(problem: &Problem) -> Result<Vec<Test>> {
    problem.require_writable()?;
    // Until `gen --all` has run, the patterns that choose planned tests match nothing.
    let is_stored = |name: String| problem.tests.iter().any(|it| it.name == name);
    let awaits_plan = (problem.storage.plan.iter()).any(|it| !it.test_names().any(is_stored));
    if !awaits_plan && problem.checked_tests()?.is_empty() {
        return Err(Error::usage(
            "no tests were found; name the inputs or their folder, as in `minijudge solve --write .`",
        ));
    }
    Ok(problem.tests.clone())
}
