//! Tries a solution on case after case: runs it, has its output checked, and asks for the verdict.

use super::case::Case;
use super::checker::Checker;
use super::decide::{self, Dialogue};
use super::interactor::Interactor;
use super::outcome::Outcome;
use super::prepared::Judge;
use super::runner::{Call, Run, Runner, Start};
use super::start_up::is_too_little_memory;
use super::transcript::Transcript;
use super::wrong_outputs::WRONG_OUTPUTS;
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
    judge: &'a Judge<'a>,
    pub runner: Runner<'a>,
    /// Passed to each run.
    pub request: Request,
    /// In place of the problem's.
    own_limits: Option<Limits>,
    checker: Checker<'a>,
    interactor: Option<Interactor<'a>>,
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
            warn(
                About::Machine,
                format!(
                    "this shell limits the stack to {}, so deep recursion may get RE; \
                 use one where `ulimit -Hs` is unlimited",
                    show_size(ceiling)
                ),
            );
        }
        Ok(Self {
            own_limits: None,
            ..Self::with_limits(judge, program, limits, start)?
        })
    }

    pub fn with_limits(
        judge: &'a Judge,
        program: &'a Program,
        limits: Limits,
        start: Start,
    ) -> Result<Self> {
        let interactor = Interactor::new(judge)?;
        // A dialogue needs pipes of its own, and warm runs share their streams.
        let start = if interactor.is_some() {
            Start::Cold
        } else {
            start
        };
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
        let case = Case::new(self.judge.problem, input.clone(), Content::empty());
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
        let (judge, language) = (self.judge, &self.runner.program.language);
        let limits = self
            .own_limits
            .unwrap_or_else(|| judge.limits_on_test(language, case.limits));
        self.runner.set_limits(limits);
        let (mut run, dialogue, output) = self.run(case, transcript)?;
        if judge.problem.limits.stderr_is_output {
            run.usage.written += run.usage.stderr_bytes;
        }
        let lacks_output_file = output.is_none();
        let output = output.unwrap_or_else(Content::empty);
        let mut outcome = decide::verdict(&run.facts(), dialogue.as_ref(), None)?;
        if checks_output && outcome.verdict.earns_credit() {
            let checked = self.checker.check(case, &output)?;
            self.note_leniency(case, &checked)?;
            outcome = decide::verdict(&run.facts(), dialogue.as_ref(), Some(checked))?;
        }
        if !outcome.verdict.is_accepted() {
            self.explain(&mut outcome, case, &run, &output)?;
        }
        let Run { usage, limits, .. } = run;
        (outcome.cpu, outcome.wall, outcome.memory) = (usage.cpu, usage.wall, usage.memory);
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

    /// Where no tests are stored, a checker can be tried only on the inputs that come up.
    fn note_leniency(&mut self, case: &Case, checked: &Outcome) -> Result<()> {
        let evidence = &self.judge.evidence;
        let mut rejects = !checked.verdict.is_accepted();
        if !rejects && self.judge.problem.checking.checker.is_some() && evidence.note_acceptance() {
            let cases = std::slice::from_ref(case);
            rejects = self.checker.wrong_outputs_accepted(cases)?.len() < WRONG_OUTPUTS.len();
        }
        if rejects {
            evidence.note_rejection();
        }
        Ok(())
    }

    /// The run, the interactor's side of it, and the output unless its file was not made.
    fn run(
        &mut self,
        case: &Case,
        transcript: Option<&Transcript>,
    ) -> Result<(Run<'a>, Option<Dialogue>, Option<Content>)> {
        let problem = self.judge.problem;
        let mut call = Call {
            request: self.request.clone(),
            ..Call::default()
        };
        if let Some(interactor) = &mut self.interactor {
            let (run, dialogue) = interactor.talk(&mut self.runner, &call, case, transcript)?;
            let output = run.stdout.clone();
            return Ok((run, Some(dialogue), Some(output)));
        }
        let input_file = problem
            .files
            .input
            .as_deref()
            .map(|name| (name, &case.input));
        call.files = input_file.as_slice();
        call.stdin = input_file.is_none().then_some(&case.input);
        let run = self.runner.run(&call)?;
        let output = match &problem.files.output {
            Some(name) => self.runner.file(name)?,
            None => Some(run.stdout.clone()),
        };
        Ok((run, None, output))
    }

    fn explain(
        &self,
        failed: &mut Outcome,
        case: &Case,
        run: &Run,
        output: &Content,
    ) -> Result<()> {
        if let Some(cause) = shell_limit_behind(&run.usage, run.limits) {
            return Err(Error::judge(cause));
        }
        let writes_files =
            run.usage.left_files || self.judge.problem.files.output.is_some() || !IS_LINUX;
        if writes_files && failed.verdict != Verdict::OutputLimit && scratch::is_full() {
            return Err(Error::judge(NO_ROOM));
        }
        failed.stderr = run.stderr_excerpt();
        let language = &run.program.language;
        if matches!(failed.verdict, Verdict::MemoryLimit | Verdict::RuntimeError)
            && is_too_little_memory(self.judge.machine, language, run.limits)?
        {
            let name = &language.name;
            failed.message +=
                &format!("; no {name} program can start under this memory limit, so raise it");
        }
        let default = self
            .judge
            .default_behind(failed.verdict, language, case.limits);
        if let Some(option) = default.filter(|_| self.own_limits.is_none()) {
            failed.message += &format!(" (the default limit; set yours with {option})");
        }
        let files = &self.judge.problem.files;
        if files.output.is_none()
            && output.is_blank()
            && let Some(name) = self.runner.file_made(files.input.as_deref())
        {
            failed.message += &format!("; it wrote to {name}, and not to stdout");
        }
        if let Some(name) = &files.output
            && failed.verdict == Verdict::WrongAnswer
            && output.len() == 0
        {
            failed.message =
                format!("wrote nothing to {name}, which is where this problem's output goes");
        }
        Ok(())
    }
}
