//! Runs one program under limits, as often as it is asked to, and reports the facts.
//!
//! A warm run is many times cheaper than a cold one, but is not quite what a real judge does, so
//! it may only guide a search. A program that cannot be started warm is started cold unasked.

use super::decide::{self, Facts};
use super::{Machine, Outcome};
use crate::compile::{Flavor, Program, Source};
use crate::error::Result;
use crate::files::{Content, Location, scratch};
use crate::language::Family;
use crate::process::{
    Ending, IS_LINUX, JVM_SERVER, Limits, RERUN_MARGIN, Request, STDERR_GAP, Session, Usage,
    WarmStart, shell_limit_behind,
};
use crate::text;
use crate::units::MB;
use crate::verdict::Verdict::{MemoryLimit, RuntimeError};

/// Any runtime starts in this much, beyond its language's allowance.
const ENOUGH_TO_START: u64 = 16 * MB;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Cold,
    Warm,
}

pub struct Runner<'a> {
    machine: &'a Machine,
    pub program: &'a Program,
    limits: Limits,
    pub start: Start,
    /// The cold one and the warm one, each started when it is first needed.
    sessions: [Option<Session>; 2],
    /// Holds the files that a warm JVM is started from.
    jvm_server: Option<Program>,
    /// What `lacks_memory_to_start` found under these limits.
    lacks_memory: Option<bool>,
}

/// What one run is given.
#[derive(Default)]
pub struct Call<'a> {
    pub request: Request,
    pub stdin: Option<&'a Content>,
    /// Put in its work folder, which is otherwise empty.
    pub files: &'a [(&'a str, &'a Content)],
}

impl<'a> Call<'a> {
    pub fn new(arguments: &[String], stdin: Option<&'a Content>) -> Self {
        let mut call = Self::default();
        call.request.arguments = arguments.to_vec();
        call.stdin = stdin;
        call
    }
}

pub struct Run<'a> {
    pub usage: Usage,
    pub stdout: Content,
    pub program: &'a Program,
    pub limits: Limits,
}

impl<'a> Runner<'a> {
    pub fn new(machine: &'a Machine, program: &'a Program, limits: Limits, start: Start) -> Self {
        Self {
            machine,
            program,
            limits,
            start,
            sessions: [None, None],
            jvm_server: None,
            lacks_memory: None,
        }
    }

    pub fn set_limits(&mut self, limits: Limits) {
        if limits != std::mem::replace(&mut self.limits, limits) {
            self.sessions = [None, None];
            self.lacks_memory = None;
        }
    }

    pub fn run(&mut self, call: &Call) -> Result<Run<'a>> {
        let empty = Content::default();
        let stdin = call.stdin.unwrap_or(&empty);
        let attempt = |session: &mut Session| session.run(&call.request, stdin);
        let (usage, stdout) = self.settle(call, attempt)?;
        // A server's child is killed for raising a signal, as `abort` does, and that looks the
        // same as a refused allocation.
        if usage.was_warm && usage.allocation_refused {
            return self.run_cold(call);
        }
        Ok(self.report(call, usage, stdout))
    }

    pub fn run_cold(&mut self, call: &Call) -> Result<Run<'a>> {
        let usual = std::mem::replace(&mut self.start, Start::Cold);
        let run = self.run(call);
        self.start = usual;
        run
    }

    /// A file that the last call of `run` left in the work folder.
    pub fn file(&self, name: &str) -> Result<Option<Content>> {
        let session = &self.sessions[self.start as usize];
        session.as_ref().map_or(Ok(None), |it| it.get_file(name))
    }

    pub(super) fn file_text(&self, name: &str) -> Result<Option<String>> {
        (self.file(name)?.map(|it| Ok(it.preview(MB)?.0))).transpose()
    }

    /// Whether even the language's self-test, which only doubles a number, fails for want of memory.
    pub(super) fn lacks_memory_to_start(&mut self) -> Result<bool> {
        let language = &self.program.language;
        if self.lacks_memory.is_none()
            && self.limits.memory < ENOUGH_TO_START + language.extra_memory
            && let Some(build) = self.machine.compiler.build_self_test(language)?
            && let Some(program) = build.program
        {
            let mut runner = Runner::new(self.machine, &program, self.limits, Start::Cold);
            let run = runner.run(&Call::new(&[], Some(&b"21\n".to_vec().into())))?;
            let verdict = run.failure().map(|it| it.verdict);
            self.lacks_memory = Some(matches!(verdict, Some(MemoryLimit | RuntimeError)));
        }
        Ok(self.lacks_memory == Some(true))
    }

    /// The name of a file that the last run made, if there is any.
    pub(super) fn file_made(&self, given: Option<&str>) -> Option<String> {
        let names = self.sessions[self.start as usize].as_ref()?.file_names();
        names.into_iter().filter(|it| Some(&**it) != given).min()
    }

    /// Makes an attempt while others run, and another alone if they may have spoilt the first:
    /// it just missed the time limit, or was killed, as for lack of memory.
    pub(super) fn settle<T>(
        &mut self,
        call: &Call,
        mut attempt: impl FnMut(&mut Session) -> Result<(Usage, T)>,
    ) -> Result<(Usage, T)> {
        let machine = self.machine;
        let time = self.limits.time;
        let session = self.prepare(call)?;
        let (usage, first) = machine.alongside_others(|| attempt(session))?;
        let just_missed = usage.cpu > time && usage.cpu <= time.mul_f64(RERUN_MARGIN);
        let is_doubtful = just_missed || usage.ending == Ending::KILLED;
        if usage.was_warm || usage.stopped.is_some() || !is_doubtful {
            return Ok((usage, first));
        }
        let session = self.prepare(call)?;
        machine.alone(|| attempt(session))
    }

    pub(super) fn report(&self, call: &Call, usage: Usage, stdout: Content) -> Run<'a> {
        let mut limits = self.limits;
        limits.time = call.request.time.unwrap_or(limits.time);
        Run {
            usage,
            stdout,
            program: self.program,
            limits,
        }
    }

    /// The session, with the program's data and the call's files, and no others, in its folder.
    pub(super) fn prepare(&mut self, call: &Call) -> Result<&mut Session> {
        let session = match self.sessions[self.start as usize].take() {
            Some(session) => session,
            None => {
                let launch = self.program.launch(self.limits);
                let hidden = self.machine.hidden()?;
                match self.warm_start()? {
                    Some(kind) => Session::start_warm(&launch, &hidden, kind)?,
                    None => Session::start(&launch, &hidden)?,
                }
            }
        };
        let session = self.sessions[self.start as usize].insert(session);
        session.clear_folder()?;
        for (name, content) in self.program.data() {
            session.put_file(name, content)?;
        }
        for (name, content) in call.files {
            session.put_file(name, content)?;
        }
        Ok(session)
    }

    fn warm_start(&mut self) -> Result<Option<WarmStart>> {
        let language = &self.program.language;
        Ok(match language.family {
            _ if self.start == Start::Cold || !IS_LINUX => None,
            Family::Python => Some(WarmStart::Python),
            Family::Java => {
                let folder = scratch::folder()?;
                let location = Location::shown_as(folder.path().join("server"), "the warm JVM");
                std::fs::write(location.path(), JVM_SERVER)?;
                let mut source = Source::new(location);
                source.language = Some(language.name.clone());
                self.jvm_server = self.machine.build(&source, Flavor::Plain)?.program;
                (self.jvm_server.as_ref()).map(|it| WarmStart::Jvm(it.folder().into()))
            }
            _ => (self.program.flavor != Flavor::Plain).then_some(WarmStart::Stub),
        })
    }
}

impl Run<'_> {
    pub(super) fn facts(&self) -> Facts<'_> {
        Facts {
            usage: &self.usage,
            limits: self.limits,
            heap: self.program.heap(self.limits),
            out_of_memory: self.program.language.out_of_memory.as_deref(),
        }
    }

    /// What is wrong with the run itself, whatever it printed.
    pub fn failure(&self) -> Option<Outcome> {
        decide::failure(&self.facts())
    }

    pub(super) fn passed_a_limit(&self) -> bool {
        self.failure().is_some_and(|it| it.verdict != RuntimeError)
    }

    /// How a program that judging relies on failed, if it did, with the way out and its stderr.
    pub fn complaint(&self) -> Option<String> {
        let cause = self.failure()?.message;
        let shell_limit = shell_limit_behind(&self.usage, self.limits);
        let advice = shell_limit.as_deref().unwrap_or("correct it");
        let text = format!("failed ({cause}); {advice}\n{}", self.stderr_excerpt());
        Some(text.trim_end().to_owned())
    }

    /// The last few lines, or the start of the last stack trace, where the cause comes first.
    pub fn stderr_excerpt(&self) -> String {
        const LINES: usize = 6;
        let lines = self.usage.stderr.lines();
        let lines: Vec<&str> = lines.filter(|line| !line.trim().is_empty()).collect();
        let family = self.program.language.family;
        // The gap, and the broken line after it, may fall in the middle of a long trace.
        let is_whole = |at: usize| !lines[at.saturating_sub(1)..=at].contains(&STDERR_GAP);
        let trace = (0..lines.len().saturating_sub(1))
            .rfind(|&at| is_whole(at) && starts_trace(family, lines[at], lines[at + 1]));
        let end = trace.map_or(lines.len(), |start| lines.len().min(start + LINES));
        let start = end.saturating_sub(LINES);
        let shown = self.program.restore_names(&lines[start..end].join("\n"));
        let before = if start > 0 { "…\n" } else { "" };
        let after = if end < lines.len() { "\n…" } else { "" };
        let excerpt = format!("{before}{}{after}", text::excerpt(&shown, LINES, 160));
        match self.program.hint(&self.usage.stderr) {
            Some(hint) => format!("{excerpt}\nnote: {hint}"),
            None => excerpt,
        }
    }

    /// Whether it ended by an exception, which its exit code does not tell from a rejection.
    pub fn threw(&self) -> bool {
        let reports = |marker: &String| self.usage.stderr.lines().any(|it| it.starts_with(marker));
        !self.usage.ending.is_success()
            && self.program.language.uncaught.as_ref().is_some_and(reports)
    }
}

/// Whether a line of stderr, given the next, is the cause at the top of a stack trace.
fn starts_trace(family: Family, line: &str, next: &str) -> bool {
    let comes_before = |frame| next.starts_with(frame) && !line.starts_with(frame);
    match family {
        Family::Go => line.starts_with("panic: ") || line.starts_with("fatal error: "),
        Family::JavaScript => comes_before("    at ") || line.starts_with("FATAL ERROR: "),
        _ => comes_before("\tat "),
    }
}
