//! Gets the right answer to an input, from a program or from a built-in solver.

use std::time::Duration;

use super::case::cleaned_answer;
use super::{Judge, SolutionRunner, Start, Trial};
use crate::compile::Program;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::problem::ReferenceSource;
use crate::process::Ending;
use crate::solvers::Builtin;
use crate::text::{self, mentions};
use crate::units::MB;
use crate::verdict::Verdict;

/// How a reference says that an input breaks a promise of the problem.
const DOES_NOT_COUNT: Ending = Ending::Exited(77);
const NO_OUTPUT_FILE: &str = "made no output file; like any solution, it must use \
    those under [files] in problem.toml";
const USE_STREAMS: &str = "make both programs use stdin and stdout, or name the problem's files \
    under [files] in problem.toml";
const IF_SLOW: &str = "use a faster one, or keep inputs small with --range";
const IF_CRASHED: &str = "correct it, or keep inputs to what it can take with --range";
const NO_REFERENCE: &str = "there is no reference solution to give the right answers; \
    add --reference FILE, or set `reference` in problem.toml";
/// The error for an input that ought to count.
pub(super) const DECLINED: &str =
    "the reference exits with 77, to say that this input does not count; correct one of them";

pub enum Reference<'a> {
    Builtin(Builtin),
    Program(Box<SolutionRunner<'a>>),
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

impl<'a> Reference<'a> {
    pub fn new(judge: &'a Judge, start: Start) -> Result<Self> {
        match &judge.problem.reference {
            _ if !judge.problem.has_answers() => Ok(Self::Interactive),
            Some(ReferenceSource::Builtin(solver)) => Ok(Self::Builtin(*solver)),
            Some(ReferenceSource::Program(location)) => {
                let mut source = judge.source(location);
                let limits = judge.generous_limits();
                // Flags such as -Werror are for those who are judged.
                source.problem_flags = Default::default();
                let program = judge.program("reference", &source)?;
                let solution = SolutionRunner::with_limits(judge, program, limits, start)?;
                Ok(Self::Program(solution.into()))
            }
            None => Err(Error::usage(NO_REFERENCE)),
        }
    }

    pub fn program(&self) -> Option<&'a Program> {
        match self {
            Self::Program(solution) => Some(solution.runner.program),
            _ => None,
        }
    }

    /// For an input that ought to count.
    pub fn answer(&mut self, input: &Content) -> Result<Content> {
        (self.answer_if_it_counts(input)?).ok_or_else(|| Error::usage(DECLINED))
    }

    pub(super) fn answer_if_it_counts(&mut self, input: &Content) -> Result<Option<Content>> {
        match self.try_answer(input)? {
            Answer::Given { text, .. } => Ok(Some(text)),
            Answer::Declined => Ok(None),
            Answer::TooHard(error) => Err(error),
        }
    }

    pub fn try_answer(&mut self, input: &Content) -> Result<Answer> {
        let text = match self {
            Self::Builtin(solver) => solver.answer(&input.head(16 * MB)?)?.into(),
            Self::Interactive => Content::default(),
            Self::Program(solution) => return ask(solution, input),
        };
        Ok(Answer::Given {
            text,
            cpu: Duration::ZERO,
            was_warm: false,
        })
    }
}

fn ask(reference: &mut SolutionRunner, input: &Content) -> Result<Answer> {
    let judge = reference.judge;
    let trial = reference.execute(input)?;
    let location = &reference.runner.program.source.location;
    let fault = |what: &str| Error::judge(format!("the reference {what}")).in_file(location);
    if let Some(misuse) = stream_misuse(reference, input, &trial) {
        return Err(fault(&format!("{misuse}; {USE_STREAMS}")));
    }
    let cause = &trial.outcome.message;
    let stderr = &trial.outcome.stderr;
    let failure = |advice| fault(format!("failed ({cause}); {advice}\n{stderr}").trim_end());
    match trial.outcome.verdict {
        _ if trial.usage.ending == DOES_NOT_COUNT => Ok(Answer::Declined),
        Verdict::Accepted if trial.lacks_output_file => Err(fault(NO_OUTPUT_FILE)),
        Verdict::Accepted => {
            judge.evidence.note_answer(trial.output.is_blank());
            Ok(Answer::Given {
                text: cleaned_answer(judge.problem, trial.output)?,
                cpu: trial.outcome.cpu,
                was_warm: trial.was_warm,
            })
        }
        Verdict::TimeLimit | Verdict::MemoryLimit => Ok(Answer::TooHard(failure(IF_SLOW))),
        _ => Err(failure(IF_CRASHED)),
    }
}

/// A reference that works on files of its own gives one answer to every input, and a solution
/// that does the same would agree with it.
fn stream_misuse(reference: &SolutionRunner, input: &Content, trial: &Trial) -> Option<String> {
    let problem = reference.judge.problem;
    if problem.checking.interactor.is_some() {
        return None;
    }
    if let Some(name) = reference.stray_file(&trial.output) {
        return Some(format!("writes to {name}, and prints nothing"));
    }
    let has = |words: &[&str]| (reference.runner.program.texts()).any(|it| mentions(it, words));
    let reads_a_file = problem.files.input.is_none()
        && trial.usage.left_stdin_unread
        && !input.is_blank()
        && has(&[".txt", ".in\"", ".in'", ".inp", ".INP"])
        && !has(&["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "mmap"]);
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
