//! `solve`: prints or stores the reference's answers.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::OneProblem;
use super::stream::read_stream;
use crate::error::{Error, Result};
use crate::files::{Content, Location};
use crate::judge::Judge;
use crate::problem::{self, Problem};
use crate::report::{console, json};
use crate::solve::{Question, solve, write_answers};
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
    let questions = questions(options, &problem)?;
    let (mut answers, mut written) = (Vec::new(), Vec::new());
    let mut report = |question: &Question, answer: &Content| {
        if context.options.json {
            let path = question.input.to_string();
            answers.push(json::solve::answer(path, answer, options.write)?);
        } else if !options.write {
            console::print_content(answer)?;
        }
        Ok(())
    };
    if options.write {
        written = write_answers(&judge, &questions, options.force, report)?;
    } else {
        solve(&judge, &questions, options.explain, |it, answer| {
            report(it, &answer)
        })?;
    }
    let summary = || {
        let wrote = format!("Wrote {}", counted(written.len(), "answer"));
        match questions.len() - written.len() {
            _ if !options.write => String::new(),
            0 => wrote + "\n",
            kept => format!("{wrote}; kept {kept} as stored, which --force would replace\n"),
        }
    };
    context.succeed(|| Ok(json::solve::solve(answers, &written)), summary)
}

fn questions(options: &Options, problem: &Problem) -> Result<Vec<Question>> {
    let of_file = |path: Option<&Path>| -> Result<Question> {
        Ok(Question {
            input: Location::new(path.unwrap_or(Path::new("stdin"))),
            content: read_stream(path)?,
            answer: None,
        })
    };
    if options.inputs.is_empty() {
        return match options.write {
            true => of_tests(problem),
            false => Ok(vec![of_file(None)?]),
        };
    }
    let mut questions = Vec::new();
    for path in &options.inputs {
        if path.is_dir() {
            let found = of_tests(&problem::bare(Some(path))?);
            questions.extend(found.map_err(|it| it.in_file(path.display()))?);
        } else {
            questions.push(of_file(Some(path))?);
        }
    }
    Ok(questions)
}

fn of_tests(problem: &Problem) -> Result<Vec<Question>> {
    problem.require_writable()?;
    // Until `gen --all` has run, the patterns that choose planned tests match nothing.
    let mut planned = problem
        .storage
        .plan
        .iter()
        .flat_map(|it| it.test_names().next());
    let awaits_plan = planned.any(|name| problem.tests.iter().all(|it| it.name != name));
    if !awaits_plan && problem.checked_tests()?.is_empty() {
        return Err(Error::usage(
            "no tests were found; name the inputs or their folder, as in `minijudge solve --write .`",
        ));
    }
    let questions = problem.tests.iter().map(|test| Question {
        input: test.input.clone(),
        content: None,
        answer: test.answer.as_ref().map(|answer| answer.path().to_owned()),
    });
    Ok(questions.collect())
}
