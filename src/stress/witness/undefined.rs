//! Undefined behaviour in C and C++. A stray write is always a failure. Anything else is one only
//! if another build of the same source prints another answer.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::testimony::{Hearing, Testimony};
use crate::compile::Program;
use crate::error::Result;
use crate::judge::{Diagnosis, FaultKind, Outcome, Start, Trial, sanitizer_findings};
use crate::stress::builds::Variant;
use crate::stress::counterexample::Counterexample;
use crate::stress::runners::Runners;
use crate::stress::setup::Setup;
use crate::verdict::Verdict;

/// A longer run may print what it likes because it works until a clock tells it to stop.
const QUICK: Duration = Duration::from_millis(100);
const UNEXPLAINED: &str = "another build of the same source prints another answer; look for a \
    variable that is read before it is set";

pub fn watch(hearing: &mut Hearing) -> Result<Testimony> {
    let Some((watched, trial)) = run(hearing, Variant::Watched)? else {
        return Ok(Testimony::default());
    };
    let faults = faults_in(watched, &trial);
    let has_changed = trial.outcome.verdict.is_accepted()
        && (!faults.is_empty() || trial.outcome.cpu < QUICK)
        && hearing.differs_from(trial.output)?;
    let changed = |fault: &Diagnosis| {
        let message = format!(
            "the output depends on undefined behaviour: {}",
            fault.message
        );
        Some(Outcome::new(Verdict::WrongAnswer, message))
    };
    let accusation = match faults.first() {
        Some(fault) if fault.kind == FaultKind::StrayWrite => {
            let message = format!("a write outside an array: {}", fault.message);
            Some(Outcome::new(Verdict::RuntimeError, message))
        }
        Some(fault) if has_changed => changed(fault),
        Some(fault) if fault.kind == FaultKind::Overflow && overflow_matters(hearing)? => {
            changed(fault)
        }
        _ => has_changed.then(|| Outcome::new(Verdict::WrongAnswer, UNEXPLAINED)),
    };
    Ok(Testimony { accusation, faults })
}

/// For `--debug`, under which every fault is a failure.
pub fn debug(hearing: &mut Hearing) -> Result<Testimony> {
    let Some(program) = &hearing.setup.builds.debug else {
        return Ok(Testimony::default());
    };
    let usage = hearing
        .runners
        .of(program, hearing.start)?
        .execute(&hearing.case.input)?
        .usage;
    let mut faults = sanitizer_findings(program, &usage.stderr);
    faults.retain(|_| !usage.ending.is_success());
    let accusation = faults
        .first()
        .map(|it| Outcome::new(Verdict::RuntimeError, &it.message));
    Ok(Testimony { accusation, faults })
}

/// Gives a failure the first fault that the sanitizers see in it, if they see any.
pub fn explain(setup: &Setup, found: &mut Counterexample) -> Result<()> {
    let hearing = &mut Hearing {
        setup,
        runners: &mut Runners::new(setup),
        start: Start::Cold,
        case: &found.case,
        is_answered: false,
        output: &found.actual,
    };
    if found.diagnosis.is_none()
        && !found.is_about_limits()
        && let Some((watched, trial)) = run(hearing, Variant::Watched)?
    {
        found.diagnosis = faults_in(watched, &trial).into_iter().next();
    }
    Ok(())
}

fn overflow_matters(hearing: &mut Hearing) -> Result<bool> {
    let is_meant = &hearing.setup.builds.overflow_is_meant;
    let Some((_, trial)) = run(hearing, Variant::Rewrapped)? else {
        return Ok(false);
    };
    let differs = trial.outcome.verdict.is_accepted() && hearing.differs_from(trial.output)?;
    is_meant.fetch_or(differs && hearing.is_answered, Relaxed);
    Ok(differs && !is_meant.load(Relaxed))
}

fn run<'a>(
    hearing: &mut Hearing<'a, '_>,
    variant: Variant,
) -> Result<Option<(&'a Program, Trial)>> {
    let Setup {
        builds,
        clock,
        plan,
        ..
    } = hearing.setup;
    let Some(program) = builds.variant(variant, clock)? else {
        return Ok(None);
    };
    let runner = hearing.runners.of(program, hearing.start)?;
    runner.request.time = plan
        .budget
        .time()
        .map(|it| (it / 4).max(Duration::from_secs(2)));
    Ok(Some((program, runner.execute(&hearing.case.input)?)))
}

/// Those in the program's own lines, the gravest first.
fn faults_in(watched: &Program, trial: &Trial) -> Vec<Diagnosis> {
    let mut faults = sanitizer_findings(watched, &trial.usage.stderr);
    faults.retain(|it| it.place.is_some() && it.kind != FaultKind::DeepStack);
    faults.sort_by_key(|it| it.kind);
    faults
}
