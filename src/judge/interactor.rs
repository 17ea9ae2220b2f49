//! Runs a solution and an interactor, with each one's output as the other's input.
//!
//! When both fail, it matters which did so first. The judge holds the interactor's input open
//! until it has looked, so that this never turns on a race.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::thread::Scope;
use std::time::Duration;

use super::case::Case;
use super::decide::Dialogue;
use super::prepared::Judge;
use super::protocol::{ANSWER, INPUT, OUTPUT, Ruling};
use super::runner::{Call, Run, Runner, Start};
use super::transcript::Transcript;
use crate::error::{Error, Result};
use crate::files::Content;
use crate::interrupt;
use crate::problem::{Helper, Protocol};
use crate::process::{Activity, Request, Session, Stop, Usage, activity, kill};
use crate::warning::{About, warn};

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// An interactor that has rested for this long is waiting for the solution.
const A_REST: Duration = Duration::from_millis(20);
/// One that rests for this long after its input has ended will never give a ruling.
const A_HANG: Duration = Duration::from_secs(2);

/// How the interactor's side of a run went.
struct InteractorRun {
    usage: Usage,
    ended_first: bool,
    was_killed: bool,
}

pub struct Interactor<'a> {
    judge: &'a Judge<'a>,
    helper: &'a Helper,
    runner: Runner<'a>,
}

impl<'a> Interactor<'a> {
    /// `None` unless the problem is interactive.
    pub fn new(judge: &'a Judge) -> Result<Option<Self>> {
        let Some(helper) = &judge.problem.checking.interactor else {
            return Ok(None);
        };
        let runner =
            judge.helper_runner("interactor", &helper.source, &judge.interactor, Start::Cold)?;
        Ok(Some(Self {
            judge,
            helper,
            runner,
        }))
    }

    /// The solution's run, whose output is what a testlib interactor left for the checker.
    pub fn talk<'b>(
        &mut self,
        solution: &mut Runner<'b>,
        call: &Call,
        case: &Case,
        transcript: Option<&Transcript>,
    ) -> Result<(Run<'b>, Dialogue)> {
        let (judge, helper) = (self.judge, self.helper);
        if helper.protocol == Protocol::Testlib
            && judge.problem.checking.checker.is_none()
            && case.has_answer()
        {
            warn(
                About::Problem,
                format!(
                    "{} alone decides: it gets each stored answer as its third argument, but nothing \
                 compares its output with that answer; if something should, add --checker",
                    helper.source
                ),
            );
        }
        let ruling = Ruling {
            role: "interactor",
            helper,
            case,
        };
        let own_call = Call {
            request: Request {
                announce: true,
                ..ruling.request()
            },
            stdin: None,
            files: &[(INPUT, &case.input), (ANSWER, &case.answer)],
        };
        let (usage, own) = solution.settle(call, |session| {
            let own = (self.runner.prepare(&own_call)?, &own_call.request);
            std::thread::scope(|scope| connect(scope, (session, &call.request), own, transcript))
        })?;
        let own_run = self.runner.report(&own_call, own.usage, Content::empty());
        let dialogue = Dialogue {
            ruling: match own.was_killed {
                true => Err(ruling.fault("hangs, even after its input has ended; correct it")),
                false => ruling.read(&own_run, &self.runner),
            },
            ended_first: own.ended_first,
            hung: own.was_killed || own_run.usage.stopped.is_some(),
        };
        let output = self.runner.file(OUTPUT)?.unwrap_or_else(Content::empty);
        Ok((solution.report(call, usage, output), dialogue))
    }
}

/// Runs both to their ends, and gives the solution's usage first.
fn connect<'scope>(
    scope: &'scope Scope<'scope, '_>,
    (solution, request): (&mut Session, &Request),
    (interactor, its_request): (&'scope mut Session, &Request),
    transcript: Option<&'scope Transcript>,
) -> Result<(Usage, InteractorRun)> {
    let pipe = |speaker| -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let Some(transcript) = transcript else {
            return Ok((reader, writer));
        };
        let (relayed, onward) = io::pipe()?;
        std::thread::Builder::new()
            .spawn_scoped(scope, move || transcript.relay(speaker, reader, onward))?;
        Ok((relayed, writer))
    };
    // The judge keeps both reading ends, so that neither side dies of writing to the other.
    let (to_solution, from_interactor) = pipe("interactor")?;
    let (to_interactor, from_solution) = pipe("solution")?;
    let partner = interactor.begin(its_request, to_interactor.as_fd(), from_interactor.as_fd())?;
    drop(from_interactor);
    let request = Request {
        partner,
        ..request.clone()
    };
    solution.begin(&request, to_solution.as_fd(), from_solution.as_fd())?;

    let wait = move || interactor.finish().inspect(|_| discard(&to_interactor));
    let waiter = std::thread::Builder::new().spawn_scoped(scope, wait)?;
    let usage = solution.finish()?;
    // A solution that crashes on being told that it is wrong races the interactor to the exit. So
    // the interactor may work on until it ends or waits.
    let ended_first = partner.is_some_and(|id| match usage.ending.is_success() {
        true => activity(id) == Activity::Ended,
        false => ends_before_resting(id, A_REST),
    });
    drop(from_solution);
    let mut was_killed = false;
    match partner.filter(|_| usage.stopped == Some(Stop::Idle)) {
        // Each was waiting for the other, so the end of its input may not wake the interactor.
        Some(id) => {
            std::thread::Builder::new().spawn_scoped(scope, move || discard(&to_solution))?;
            was_killed = !ends_before_resting(id, A_HANG);
            if was_killed {
                kill(id);
            }
        }
        None => discard(&to_solution),
    }
    let lost = |_| Error::judge("the interactor could not be waited for");
    let own = InteractorRun {
        usage: waiter.join().map_err(lost)??,
        ended_first,
        was_killed,
    };
    Ok((usage, own))
}

/// Reads on behalf of a side that has ended, so that the other is not blocked.
fn discard(mut pipe: &PipeReader) {
    let _ = io::copy(&mut pipe, &mut io::sink());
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
