//! `solve`: prints or stores the reference's answers.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::{Context, Exit};
use super::problem_options::OneProblem;
use super::stream::read_stream;
use crate::error::{Error, Result};
use crate::files::{Location, write_whole};
use crate::judge::Judge;
use crate::problem::{self, Problem};
use crate::report::{console, json};
use crate::solve::{Question, check_answer_paths, solve};
use crate::units::counted;

#[derive(Args)]
pub struct Options {
    /// Input files, or folders of them [default: stdin; with --write, the problem's tests]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Draw the cells to press as well (built-in solvers only)
    #[arg(long, conflicts_with = "write")]
    explain: bool,
    /// Put NAME.out beside each NAME.in, replacing an older answer
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    problem: OneProblem,
}

pub fn execute(context: &Context, options: &Options) -> Result<Exit> {
    let problem = options.problem.open()?;
    let machine = options.problem.machine(context, &problem)?;
    let judge = Judge::unmeasured(&machine, &problem);
    judge.make_missing_tests()?;
    let questions = questions(options, &problem)?;
    let extension = problem.answer_extension();
    if options.write {
        check_answer_paths(&questions, extension)?;
    }

    let (mut answers, mut written) = (Vec::new(), Vec::new());
    solve(&judge, &questions, options.explain, |question, answer| {
        if options.write {
            let path = question.answer_path(extension)?;
            write_whole(&path, |file| answer.copy_to(file))?;
            written.push(path);
        } else if !context.options.json {
            console::print_content(&answer)?;
        }
        if context.options.json {
            answers.push(json::solve::answer(
                question.input.to_string(),
                &answer,
                options.write,
            )?);
        }
        Ok(())
    })?;
    let summary = || {
        if options.write {
            format!("Wrote {}\n", counted(questions.len(), "answer"))
        } else {
            String::new()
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
    if problem.checked_tests()?.is_empty() {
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
