//! Tries a solution on case after case: runs it, has its output checked, and asks for the verdict.

use super::referee::Referee;
use super::runner::{Call, Run, Runner, Start};
use super::transcript::Transcript;
use super::{Case, Checker, Judge, Outcome, decide};
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::files::{Content, scratch};
use crate::process::{IS_LINUX, Limits, Request, Usage, shell_limit_behind, stack_ceiling};
use crate::units::{MB, show_size};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// From this share of the time limit on, a busier machine could change the verdict.
const NEAR_THE_LIMIT: f64 = 0.8;
const NO_ROOM: &str = "the temporary folder is full, which may be why a run failed; \
    make room there, or set TMPDIR to another";

pub struct SolutionRunner<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub runner: Runner<'a>,
    /// Passed to each run.
    pub request: Request,
    /// In place of the problem's.
    own_limits: Option<Limits>,
    checker: Checker<'a>,
    interactor: Option<Referee<'a>>,
}

pub struct Trial {
    pub outcome: Outcome,
    pub usage: Usage,
    pub limits: Limits,
    /// In an interactive problem, what the interactor wrote down.
    pub output: Content,
    /// The problem names a file for the output, and the program did not make it.
    pub lacks_output_file: bool,
    /// Whether the solution or the checker was started warm.
    pub was_warm: bool,
}

impl<'a> SolutionRunner<'a> {
    pub fn new(judge: &'a Judge, program: &'a Program, start: Start) -> Result<Self> {
        let limits = judge.limits(&program.language);
        // macOS allows a few kilobytes under 64 MB.
        if let Some(ceiling) = stack_ceiling().filter(|&ceiling| ceiling + MB < limits.memory) {
            let fact = format!("this shell limits the stack to {}", show_size(ceiling));
            let advice = "so deep recursion may get RE; use one where `ulimit -Hs` is unlimited";
            warn(About::Machine, format!("{fact}, {advice}"));
        }
        let mut solution = Self::with_limits(judge, program, limits, start)?;
        solution.own_limits = None;
        Ok(solution)
    }

    pub fn with_limits(
        judge: &'a Judge,
        program: &'a Program,
        limits: Limits,
        start: Start,
    ) -> Result<Self> {
        let interactor = Referee::interactor(judge)?;
        // A dialogue needs pipes of its own, and warm runs share their streams.
        let start = interactor.as_ref().map_or(start, |_| Start::Cold);
        Ok(Self {
            judge,
            runner: Runner::new(judge.machine, program, limits, start),
            request: Request::default(),
            own_limits: Some(limits),
            checker: Checker::new(judge, start),
            interactor,
        })
    }

    /// Runs the program with no answer to hold it to: AC means that it ended well, and that any
    /// interactor was content.
    pub fn execute(&mut self, input: &Content) -> Result<Trial> {
        let case = Case::new(self.judge.problem, input.clone(), Content::default());
        self.attempt(&case, false, None)
    }

    pub fn judge(&mut self, case: &Case) -> Result<Trial> {
        self.attempt(case, self.judge.problem.has_answers(), None)
    }

    /// Adds the dialogue to the outcome of a failure with an interactor. Listening in slows both
    /// sides, so that takes a run of its own, which counts only if it ends in the same way.
    pub fn add_transcript(&mut self, case: &Case, outcome: &mut Outcome) -> Result<()> {
        if self.interactor.is_some() && !outcome.verdict.is_accepted() {
            let transcript = Transcript::default();
            let again = self.attempt(case, self.judge.problem.has_answers(), Some(&transcript));
            crate::interrupt::check()?;
            if again.is_ok_and(|it| it.outcome.verdict == outcome.verdict) {
                outcome.transcript = transcript.to_string();
            }
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        case: &Case,
        checks_output: bool,
        transcript: Option<&Transcript>,
    ) -> Result<Trial> {
        let judge = self.judge;
        let language = &self.runner.program.language;
        let usual = || judge.limits_on_test(language, case.limits);
        let limits = self.own_limits.unwrap_or_else(usual);
        let files = &judge.problem.files;
        self.runner.set_limits(limits);
        let input_file = files.input.as_deref().map(|name| (name, &case.input));
        let mut call = Call::default();
        call.request.clone_from(&self.request);
        let (mut run, dialogue) = if let Some(interactor) = &mut self.interactor {
            let (run, dialogue) = interactor.talk(&mut self.runner, &call, case, transcript)?;
            (run, Some(dialogue))
        } else {
            call.files = input_file.as_slice();
            call.stdin = input_file.is_none().then_some(&case.input);
            (self.runner.run(&call)?, None)
        };
        if judge.problem.limits.stderr_is_output {
            run.usage.written += run.usage.stderr_bytes;
        }
        let output = match (&files.output, &dialogue) {
            (Some(name), None) => self.runner.file(name)?,
            _ => Some(run.stdout.clone()),
        };
        let lacks_output_file = output.is_none();
        let output = output.unwrap_or_default();
        let mut outcome = decide::verdict(&run.facts(), dialogue.as_ref(), None)?;
        if checks_output && outcome.verdict.earns_credit() {
            let checked = self.checker.check_warily(case, &output)?;
            outcome = decide::verdict(&run.facts(), dialogue.as_ref(), Some(checked))?;
        }
        if !outcome.verdict.is_accepted() {
            outcome.stderr = run.stderr_excerpt();
            rule_out_machine(judge, &run, outcome.verdict)?;
            self.explain(&mut outcome, case, &output)?;
        }
        let Run { usage, limits, .. } = run;
        outcome.cpu = usage.cpu;
        outcome.wall = usage.wall;
        outcome.memory = usage.memory;
        outcome.near_limit =
            usage.stopped.is_none() && usage.cpu > limits.time.mul_f64(NEAR_THE_LIMIT);
        Ok(Trial {
            was_warm: usage.was_warm || self.checker.was_warm,
            outcome,
            usage,
            limits,
            output,
            lacks_output_file,
        })
    }

    /// Adds what may have caused a failure to its message.
    fn explain(&mut self, failed: &mut Outcome, case: &Case, output: &Content) -> Result<()> {
        let judge = self.judge;
        let language = &self.runner.program.language;
        let verdict = failed.verdict;
        let message = &mut failed.message;
        let name = &language.name;
        let may_lack_memory = matches!(verdict, Verdict::MemoryLimit | Verdict::RuntimeError);
        if may_lack_memory && self.runner.lacks_memory_to_start()? {
            *message +=
                &format!("; no {name} program can start under this memory limit, so raise it");
        }
        let chosen = judge.chosen_limits(language, case.limits);
        let default = match verdict {
            Verdict::TimeLimit if chosen.time.is_none() => Some("--time-limit"),
            Verdict::MemoryLimit if chosen.memory.is_none() => Some("--memory-limit"),
            _ => None,
        };
        if let Some(option) = default.filter(|_| self.own_limits.is_none()) {
            *message += &format!(" (the default limit; set yours with {option})");
        }
        if let Some(name) = self.stray_file(output) {
            *message += &format!("; it wrote to {name}, and not to stdout");
        }
        let is_empty = verdict == Verdict::WrongAnswer && output.len() == 0;
        if let Some(name) = judge.problem.files.output.as_ref().filter(|_| is_empty) {
            *message =
                format!("wrote nothing to {name}, which is where this problem's output goes");
        }
        Ok(())
    }

    /// A file that the last run made, if it printed nothing where it should have printed.
    pub(super) fn stray_file(&self, output: &Content) -> Option<String> {
        let files = &self.judge.problem.files;
        let is_silent = files.output.is_none() && output.is_blank();
        is_silent.then(|| self.runner.file_made(files.input.as_deref()))?
    }
}

/// A failure that this machine may have caused is an error, and no verdict.
fn rule_out_machine(judge: &Judge, run: &Run, verdict: Verdict) -> Result<()> {
    let writes_files = run.usage.left_files || judge.problem.files.output.is_some() || !IS_LINUX;
    let lacks_room = writes_files && verdict != Verdict::OutputLimit && scratch::is_full();
    let cause = shell_limit_behind(&run.usage, run.limits).or(lacks_room.then(|| NO_ROOM.into()));
    cause.map_or(Ok(()), |it| Err(Error::judge(it)))
}
