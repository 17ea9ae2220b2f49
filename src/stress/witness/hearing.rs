//! Other runs of a solution that has passed. Of undefined behaviour in C and C++, a stray write is
//! always a failure; anything else is one only if another build prints another answer.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Cases;
use crate::error::{ErrorKind, Result};
use crate::files::{Content, Spool};
use crate::judge::{Checker, Diagnosis, FaultKind, Outcome, Start, Trial, sanitizer_findings};
use crate::stress::{Counterexample, Played, Run, Runners, Setup, Variant};
use crate::verdict::Verdict::{RuntimeError, WrongAnswer};

/// A longer run may print what it likes, because it works until a clock tells it to stop.
const QUICK: Duration = Duration::from_millis(100);
const STRAY: &str = "a write outside an array";
const CHANGED: &str = "the output depends on undefined behaviour";
const UNEXPLAINED: &str = "another build of the same source prints another answer; look for a \
    variable that is read before it is set";
const NOT_RESET: &str = "the same cases get other answers when they are split between two inputs; \
    look for state that is not reset between cases";

/// Gives the accusation, if there is one. Its cause is then the first of the round's faults.
pub fn hear(
    runners: &mut Runners,
    played: &mut Played,
    run: Run,
    start: Start,
) -> Result<Option<Outcome>> {
    match (run, &runners.setup.builds.debug) {
        (Run::Apart, _) => run_apart(runners, played, start),
        (_, Some(debug)) => {
            let usage = runners.of(debug, start)?.execute(&played.case.input)?.usage;
            if !usage.ending.is_success() {
                played.faults = sanitizer_findings(debug, &usage.stderr);
            }
            Ok((played.faults.first()).map(|it| Outcome::new(RuntimeError, &it.message)))
        }
        (Run::Watched, _) => watch(runners, played, start),
        _ => Ok(None),
    }
}

/// Gives a failure the gravest fault that the sanitizers see in it, if they see any.
pub fn explain(setup: &Setup, found: &mut Counterexample) -> Result<()> {
    if found.diagnosis.is_none() && !found.is_about_limits() {
        let runners = &mut Runners::new(setup);
        let watched = run(runners, Variant::Watched, &found.case.input, Start::Cold)?;
        found.diagnosis = watched.and_then(|(_, faults)| faults.into_iter().next());
    }
    Ok(())
}

fn watch(runners: &mut Runners, played: &mut Played, start: Start) -> Result<Option<Outcome>> {
    let setup = runners.setup;
    let input = &played.case.input;
    let Some((trial, faults)) = run(runners, Variant::Watched, input, start)? else {
        return Ok(None);
    };
    let has_ended = |trial: &Trial| trial.outcome.verdict.is_accepted();
    let is_fair = has_ended(&trial) && (!faults.is_empty() || trial.outcome.cpu < QUICK);
    let mut has_changed = is_fair && differs(setup, played, trial.output)?;
    if faults.first().map(|it| it.kind) == Some(FaultKind::Overflow)
        && !has_changed
        && let Some((trial, _)) = run(runners, Variant::Rewrapped, input, start)?
        && has_ended(&trial)
        && differs(setup, played, trial.output)?
    {
        // If the reference agrees with the plain build, wrapping round is meant, as in a hash.
        let is_meant = &setup.builds.lessons.overflow_is_meant;
        is_meant.fetch_or(played.is_answered, Relaxed);
        has_changed = !is_meant.load(Relaxed);
    }
    played.faults = faults;
    let (verdict, message) = match played.faults.first() {
        Some(it) if it.kind == FaultKind::StrayWrite => {
            (RuntimeError, format!("{STRAY}: {}", it.message))
        }
        _ if !has_changed => return Ok(None),
        Some(fault) => (WrongAnswer, format!("{CHANGED}: {}", fault.message)),
        None => (WrongAnswer, UNEXPLAINED.to_owned()),
    };
    Ok(Some(Outcome::new(verdict, message)))
}

/// With the faults in the program's own lines, the gravest first.
fn run(
    runners: &mut Runners,
    variant: Variant,
    input: &Content,
    start: Start,
) -> Result<Option<(Trial, Vec<Diagnosis>)>> {
    let Some(build) = runners.setup.build(variant)? else {
        return Ok(None);
    };
    let budget = runners.setup.plan.budget.time();
    let runner = runners.of(&build.program, start)?;
    runner.request.time = budget.map(|it| (it / 4).max(Duration::from_secs(2)));
    let trial = runner.execute(input)?;
    let mut faults = sanitizer_findings(&build.program, &trial.usage.stderr);
    faults.retain(|it| it.place.is_some() && it.kind != FaultKind::DeepStack);
    faults.sort_by_key(|it| it.kind);
    Ok(Some((trial, faults)))
}

/// A program that leaves state behind answers cases in one way together, and in another apart. So
/// do cases that are numbered, or that build on each other; hence this accuses only if no answered
/// input has differed, and one has not.
fn run_apart(runners: &mut Runners, played: &Played, start: Start) -> Result<Option<Outcome>> {
    let setup = runners.setup;
    let mut outputs = Spool::default();
    let Some(cases) = Cases::of(setup, &played.case.input) else {
        return Ok(None);
    };
    let runner = runners.of(setup.builds.plain, start)?;
    for half in [0..cases.count() / 2, cases.count() / 2..cases.count()] {
        let trial = cases.only(half)?.map(|it| runner.execute(&it));
        match trial.transpose()? {
            Some(it) if it.outcome.verdict.is_accepted() => {
                it.output.cleaned()?.copy_to(&mut outputs)?
            }
            _ => return Ok(None),
        }
    }
    let differs = differs(setup, played, outputs.finish()?)?;
    let lessons = &setup.builds.lessons;
    let lesson = match differs {
        true => &lessons.cases_differ_apart,
        false => &lessons.cases_agree_apart,
    };
    lesson.fetch_or(played.is_answered, Relaxed);
    Ok((differs && lessons.cases_are_independent()).then(|| Outcome::new(WrongAnswer, NOT_RESET)))
}

/// Whether the problem's own rule takes `other` for another answer than the plain build's.
fn differs(setup: &Setup, played: &Played, other: Content) -> Result<bool> {
    if other.digest()? == played.output.digest()? || !setup.judge.problem.has_answers() {
        return Ok(false);
    }
    let mut case = played.case.clone();
    case.answer = played.output.clone().cleaned()?;
    match Checker::new(setup.judge, Start::Cold).check(&case, &other.cleaned()?) {
        // A checker that finds fault with the answer that it was given breaks off.
        Err(error) if error.kind == ErrorKind::Judge => Ok(!played.is_answered),
        checked => Ok(!checked?.verdict.earns_credit()),
    }
}
