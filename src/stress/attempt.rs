//! One try at one input, with all programs started in one way: the reference answers, the plain
//! build gets its verdict, and if that is a pass, any witness is heard.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::plan::{Checks, Run};
use super::round::{Fate, Played};
use super::runners::Runners;
use super::setup::Setup;
use super::witness::{self, Hearing, Testimony};
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Answer, Start, Trial};
use crate::language::Family;
use crate::units::MB;

impl Runners<'_> {
    pub(super) fn attempt(
        &mut self,
        input: &Content,
        asks: bool,
        run: Run,
        start: Start,
    ) -> Result<Played> {
        let Setup {
            checks,
            reach,
            plan,
            ..
        } = self.setup;
        let played = match asks && *checks == Checks::Answers {
            true => self.ask(input, start, reach.patience())?,
            false => Played::of(self.setup, input),
        };
        let is_useless = plan.needs_answers && played.too_hard.is_some();
        let is_wanted = !is_useless && !matches!(run, Run::Counted | Run::Unjudged);
        match played.fate {
            Fate::Unjudged if is_wanted => self.judge(played, run, start),
            _ => Ok(played),
        }
    }

    /// With no `patience`, the reference may take as long as its limits allow.
    pub(super) fn ask(
        &mut self,
        input: &Content,
        start: Start,
        patience: Option<Duration>,
    ) -> Result<Played> {
        let mut played = Played::of(self.setup, input);
        let skips_crashes = self.setup.plan.skips_reference_crashes;
        match self.reference(start, patience)?.try_answer(input) {
            Ok(Answer::Given {
                text,
                cpu,
                was_warm,
            }) => {
                (played.case.answer, played.is_answered) = (text, true);
                (played.reference_cpu, played.was_warm) = (cpu, was_warm);
            }
            Ok(Answer::Declined) => played.fate = Fate::Invalid,
            Ok(Answer::TooHard(error)) => played.too_hard = Some(error),
            Err(error) if error.kind == ErrorKind::Judge && skips_crashes => {
                played.fate = Fate::ReferenceCrashed;
            }
            Err(error) => return Err(error),
        }
        Ok(played)
    }

    /// Gives an input that has what answer it will get its fate.
    pub(super) fn judge(&mut self, mut played: Played, run: Run, start: Start) -> Result<Played> {
        let (setup, case, is_answered) = (self.setup, &played.case, played.is_answered);
        let plain = self.of(setup.builds.plain, start)?;
        let mut trial = match is_answered || matches!(setup.checks, Checks::CheckerAlone { .. }) {
            true => plain.judge(case)?,
            false => plain.execute(&case.input)?,
        };
        played.was_warm |= trial.was_warm;
        played.was_close = is_close_to_a_limit(&trial, setup.builds.plain.language.family);
        let output = &trial.output;
        let hearing = &mut Hearing {
            setup,
            runners: self,
            start,
            case,
            is_answered,
            output,
        };
        let Testimony { accusation, faults } = match run {
            _ if !trial.outcome.verdict.is_accepted() => Testimony::default(),
            Run::Apart => witness::run_apart(hearing)?,
            _ if setup.builds.debug.is_some() => witness::debug(hearing)?,
            Run::Watched => witness::watch(hearing)?,
            _ => Testimony::default(),
        };
        let run = if accusation.is_some() {
            run
        } else {
            Run::Plain
        };
        trial.outcome = accusation.unwrap_or(trial.outcome);
        let (cpu, memory) = (trial.outcome.cpu, trial.outcome.memory);
        if trial.outcome.verdict.is_accepted() {
            (played.fate, played.faults) = (Fate::Passed { cpu, memory }, faults);
        } else {
            let mut found = Counterexample::new(case.clone(), is_answered, trial);
            (found.run, found.diagnosis) = (run, faults.into_iter().next());
            played.fate = Fate::Failed(found.into());
        }
        Ok(played)
    }
}

/// A warm run's figures are estimates, and a warm JVM has also compiled its libraries already.
fn is_close_to_a_limit(trial: &Trial, family: Family) -> bool {
    let could_be_slower = if family == Family::Java { 4 } else { 2 };
    let Trial { usage, limits, .. } = trial;
    let is_close =
        usage.cpu * could_be_slower > limits.time || usage.memory + 4 * MB > limits.memory / 10 * 9;
    usage.was_warm && is_close
}
