//! Gets the right answer to an input, from a program or from a built-in solver.

use std::time::Duration;

use super::case::cleaned_answer;
use super::prepared::Judge;
use super::runner::Start;
use super::solution::{SolutionRunner, Trial};
use crate::compile::{Program, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Content, Location};
use crate::problem;
use crate::process::Ending;
use crate::solvers::Builtin;
use crate::text;
use crate::units::MB;
use crate::verdict::Verdict;

/// How a reference says that an input breaks a promise of the problem.
const DOES_NOT_COUNT: Ending = Ending::Exited(77);
const NO_OUTPUT_FILE: &str = "the reference made no output file; like any solution, it must use \
    those under [files] in problem.toml";
const USE_STREAMS: &str = "make both programs use stdin and stdout, or name the problem's files \
    under [files] in problem.toml";

pub enum Reference<'a> {
    Builtin(Builtin),
    Program(&'a Judge<'a>, &'a Location, Box<SolutionRunner<'a>>),
    /// The interactor knows what is right, and every answer is empty.
    Interactive,
}

pub enum Answer {
    Given {
        text: Content,
        cpu: Duration,
        was_warm: bool,
    },
    /// The reference says that the input does not count.
    Declined,
    /// The reference needed more time or memory than even its generous limits allow.
    TooHard(Error),
}

impl Answer {
    /// The error for an input that ought to count, and is declined.
    pub(super) fn declined() -> Error {
        Error::usage(
            "the reference exits with 77, to say that this input does not count; correct one of them",
        )
    }
}

impl<'a> Reference<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Result<Self> {
        match &judge.problem.reference {
            _ if !judge.problem.has_answers() => Ok(Self::Interactive),
            Some(problem::ReferenceSource::Builtin(solver)) => Ok(Self::Builtin(*solver)),
            Some(problem::ReferenceSource::Program(location)) => {
                // Flags such as -Werror are for those who are judged.
                let source = || Source {
                    problem_flags: Default::default(),
                    ..judge.source(location)
                };
                let program = judge
                    .reference
                    .get(|| judge.build_helper("reference", &source()))?;
                let solution =
                    SolutionRunner::with_limits(judge, program, judge.generous_limits(), start)?;
                Ok(Self::Program(judge, location, solution.into()))
            }
            None => Err(Error::usage(
                "there is no reference solution to give the right answers; \
                 add --reference FILE, or set `reference` in problem.toml",
            )),
        }
    }

    pub fn program(&self) -> Option<&'a Program> {
        match self {
            Self::Program(_, _, solution) => Some(solution.runner.program),
            _ => None,
        }
    }

    /// For an input that ought to count.
    pub fn answer(&mut self, input: &Content) -> Result<Content> {
        match self.try_answer(input)? {
            Answer::Given { text, .. } => Ok(text),
            Answer::Declined => Err(Answer::declined()),
            Answer::TooHard(error) => Err(error),
        }
    }

    pub fn try_answer(&mut self, input: &Content) -> Result<Answer> {
        let at_once = |text| Answer::Given {
            text,
            cpu: Duration::ZERO,
            was_warm: false,
        };
        let (judge, location, trial) = match self {
            Self::Builtin(solver) => {
                return Ok(at_once(solver.answer(&input.head(16 * MB)?)?.into()));
            }
            Self::Interactive => return Ok(at_once(Content::empty())),
            Self::Program(judge, location, solution) => {
                let trial = solution.execute(input)?;
                if let Some(misuse) = stream_misuse(judge, solution, input, &trial) {
                    return Err(
                        Error::judge(format!("the reference {misuse}; {USE_STREAMS}"))
                            .in_file(location),
                    );
                }
                (judge, location, trial)
            }
        };
        let outcome = trial.outcome;
        let failure = |advice: &str| {
            let (cause, stderr) = (&outcome.message, &outcome.stderr);
            let message = format!("the reference failed ({cause}); {advice}\n{stderr}");
            Error::judge(message.trim_end()).in_file(&location)
        };
        match outcome.verdict {
            _ if trial.usage.ending == DOES_NOT_COUNT => Ok(Answer::Declined),
            Verdict::Accepted if trial.lacks_output_file => {
                Err(Error::judge(NO_OUTPUT_FILE).in_file(location))
            }
            Verdict::Accepted => {
                judge.evidence.note_answer(trial.output.is_blank());
                Ok(Answer::Given {
                    text: cleaned_answer(judge.problem, trial.output)?,
                    cpu: outcome.cpu,
                    was_warm: trial.was_warm,
                })
            }
            Verdict::TimeLimit | Verdict::MemoryLimit => Ok(Answer::TooHard(failure(
                "use a faster one, or keep inputs small with --range",
            ))),
            _ => Err(failure(
                "correct it, or keep inputs to what it can take with --range",
            )),
        }
    }
}

/// A reference that works on files of its own gives one answer to every input, and a solution
/// that does the same would agree with it.
fn stream_misuse(
    judge: &Judge,
    reference: &SolutionRunner,
    input: &Content,
    trial: &Trial,
) -> Option<String> {
    let (files, runner) = (&judge.problem.files, &reference.runner);
    if judge.problem.checking.interactor.is_some() {
        return None;
    }
    if files.output.is_none()
        && trial.output.is_blank()
        && let Some(name) = runner.file_made(files.input.as_deref())
    {
        return Some(format!("writes to {name}, and prints nothing"));
    }
    let mentions = |words: &[&str]| {
        (runner.program.texts()).any(|text| words.iter().any(|it| text.contains(it)))
    };
    let reads_a_file = files.input.is_none()
        && trial.usage.left_stdin_unread
        && !input.is_blank()
        && mentions(&[".txt", ".in\"", ".in'", ".inp", ".INP"])
        && !mentions(&["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "mmap"]);
    reads_a_file.then(|| "never reads stdin, and seems to open a file instead".to_owned())
}

/// Shows, in the error of a reference or a checker, the input that it failed on.
pub fn with_input(mut error: Error, origin: &str, input: &Content) -> Error {
    if let (Ok((start, _)), true) = (input.preview(4096), error.kind != ErrorKind::Interrupted) {
        let input = text::excerpt(&start, 20, 100);
        error.message += &format!("\nThe input, from {origin}:\n{input}");
    }
    error
}
