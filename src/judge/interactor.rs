//! Runs a solution and an interactor, with each one's output as the other's input.
//!
//! When both fail, it matters which did so first. The judge holds the interactor's input open
//! until it has looked, so that this never turns on a race.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::thread::{Builder, Scope};
use std::time::Duration;

use super::case::Case;
use super::decide::Dialogue;
use super::referee::{ANSWER, INPUT, OUTPUT, Referee};
use super::runner::{Call, Run, Runner};
use super::transcript::Transcript;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::interrupt;
use crate::problem::Protocol;
use crate::process::{Activity, Request, Session, Stop, Usage, activity, kill, terminal_pipe};
use crate::warning::{About, warn};

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// An interactor that has rested for this long is waiting for the solution.
const A_REST: Duration = Duration::from_millis(20);
/// One that rests for this long after its input has ended will never give a ruling.
const A_HANG: Duration = Duration::from_secs(2);

const UNFLUSHED: &str = "does not flush its output, so both sides wait; flush after each line";
const HANGS: &str = "hangs, even after its input has ended; correct it";
const ALONE: &str = "alone decides: it gets each stored answer as its third argument, but nothing \
    compares its output with that answer; if something should, add --checker";

/// What the interactor writes to.
#[derive(Clone, Copy)]
enum Line<'a> {
    Pipe,
    /// A pipe that is listened to.
    Recorded(&'a Transcript),
    /// Runtimes flush each line by themselves there.
    Terminal,
}

/// How the interactor's side of a run went.
struct InteractorRun {
    usage: Usage,
    ended_first: bool,
    was_killed: bool,
    /// Both had waited, and it wrote more once its input ended.
    spoke_late: bool,
}

impl Referee<'_> {
    /// The solution's run, whose output is what a testlib interactor left for the checker.
    pub fn talk<'b>(
        &mut self,
        solution: &mut Runner<'b>,
        call: &Call,
        case: &Case,
        transcript: Option<&Transcript>,
    ) -> Result<(Run<'b>, Dialogue)> {
        let source = &self.helper.source;
        let is_alone = !self.judge.problem.has_answers();
        let fault = |what| Error::judge(format!("the interactor {source} {what}"));
        if self.helper.protocol == Protocol::Testlib && is_alone && !case.answer.is_blank() {
            warn(About::Problem, format!("{source} {ALONE}"));
        }
        let files = [(INPUT, &case.input), (ANSWER, &case.answer)];
        let mut own_call = self.call(case);
        own_call.files = &files;
        own_call.request.announce = true;
        let mut converse = |line| {
            solution.settle(call, |session| {
                let own = (self.runner.prepare(&own_call)?, &own_call.request);
                std::thread::scope(|scope| connect(scope, (session, &call.request), own, line))
            })
        };
        let (usage, own) = converse(transcript.map_or(Line::Pipe, Line::Recorded))?;
        if own.spoke_late && converse(Line::Terminal)?.0.stopped != Some(Stop::Idle) {
            return Err(fault(UNFLUSHED));
        }
        let own_run = self.runner.report(&own_call, own.usage, Content::default());
        let dialogue = Dialogue {
            ruling: match own.was_killed {
                true => Err(fault(HANGS)),
                false => self.ruling(case, &own_run),
            },
            ended_first: own.ended_first,
            hung: own.was_killed || own_run.usage.stopped.is_some(),
        };
        let output = self.runner.file(OUTPUT)?.unwrap_or_default();
        Ok((solution.report(call, usage, output), dialogue))
    }
}

/// Runs both to their ends, and gives the solution's usage first.
fn connect<'scope>(
    scope: &'scope Scope<'scope, '_>,
    (solution, request): (&mut Session, &Request),
    (interactor, its_request): (&'scope mut Session, &Request),
    line: Line<'scope>,
) -> Result<(Usage, InteractorRun)> {
    let pipe = |speaker| -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let Line::Recorded(transcript) = line else {
            return Ok((reader, writer));
        };
        let (relayed, onward) = io::pipe()?;
        Builder::new().spawn_scoped(scope, move || transcript.relay(speaker, reader, onward))?;
        Ok((relayed, writer))
    };
    // The judge keeps both reading ends, so that neither side dies of writing to the other.
    let (to_solution, from_interactor) = match line {
        Line::Terminal => terminal_pipe()?,
        _ => pipe("interactor")?,
    };
    let (to_interactor, from_solution) = pipe("solution")?;
    let partner = interactor.begin(its_request, to_interactor.as_fd(), from_interactor.as_fd())?;
    drop(from_interactor);
    let mut request = request.clone();
    request.partner = partner;
    solution.begin(&request, to_solution.as_fd(), from_solution.as_fd())?;

    let wait = move || interactor.finish().inspect(|_| _ = discard(&to_interactor));
    let waiter = Builder::new().spawn_scoped(scope, wait)?;
    let usage = solution.finish()?;
    // A solution that crashes on being told that it is wrong races the interactor to the exit. So
    // the interactor may work on until it ends or waits.
    let ended_first = partner.is_some_and(|id| match usage.ending.is_success() {
        true => activity(id) == Activity::Ended,
        false => ends_before_resting(id, A_REST),
    });
    let has_stalled = usage.stopped == Some(Stop::Idle);
    if let (Line::Recorded(transcript), true) = (line, has_stalled) {
        transcript.close();
    }
    let unread = rustix::io::ioctl_fionread(&to_solution).unwrap_or(0);
    drop(from_solution);
    let mut was_killed = false;
    let mut drained = None;
    // Each was waiting for the other, so the end of its input may not wake the interactor. A
    // solution that left something unread was not waiting for it, however slowly it works.
    if let Some(id) = partner.filter(|_| has_stalled && unread == 0) {
        drained = Some(Builder::new().spawn_scoped(scope, move || discard(&to_solution))?);
        was_killed = !ends_before_resting(id, A_HANG);
        if was_killed {
            kill(id);
        }
    } else {
        discard(&to_solution);
    }
    let lost = |_| Error::judge("the interactor could not be waited for");
    let own = InteractorRun {
        usage: waiter.join().map_err(lost)??,
        ended_first,
        was_killed,
        spoke_late: drained.is_some_and(|it| it.join().is_ok_and(|bytes| bytes > 0)),
    };
    Ok((usage, own))
}

/// Reads on behalf of a side that has ended, so that the other is not blocked.
fn discard(mut pipe: &PipeReader) -> u64 {
    io::copy(&mut pipe, &mut io::sink()).unwrap_or(0)
}

/// Whether the process ends before it has been asleep or blocked for `rest` on end.
fn ends_before_resting(id: i32, rest: Duration) -> bool {
    let mut rested = Duration::ZERO;
    while rested < rest && interrupt::check().is_ok() {
        match activity(id) {
            Activity::Ended => return true,
            Activity::Working => rested = Duration::ZERO,
            Activity::Waiting => rested += LOOK_EVERY,
        }
        std::thread::sleep(LOOK_EVERY);
    }
    false
}
