//! The one place where a round is run: the input is made, the reference answers, and the solution
//! gets its verdict. Each worker has a `Player`.
//!
//! Warm runs are trusted only to say that an input passed with room to spare. Anything else, and
//! a sample of the passes, is played again with every program started cold.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::counterexample::Counterexample;
use super::plan::{Checks, Run};
use super::round::{Draft, Fate, Played, Round};
use super::runners::Runners;
use super::setup::Setup;
use super::trace::Purpose;
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Answer, Case, Generator, Outcome, Start, Trial, sanitizer_finding, with_input};
use crate::language::Family;
use crate::spec::Size;
use crate::units::MB;
use crate::verdict::Verdict;

pub struct Player<'a> {
    setup: &'a Setup<'a>,
    generator: Generator<'a>,
    pub(super) runners: Runners<'a>,
    /// Cold for good once a warm run has accused the solution falsely.
    pub(super) start: Start,
    /// In the latest attempt: whether any program was started warm, and whether a limit came near.
    was_warm: bool,
    was_close: bool,
}

impl<'a> Player<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        Ok(Self {
            setup,
            generator: setup.space.generator()?,
            runners: Runners::new(setup.builds),
            start: Start::Warm,
            was_warm: false,
            was_close: false,
        })
    }

    pub fn play(&mut self, round: Round) -> Result<Played> {
        let Setup {
            space, reach, plan, ..
        } = self.setup;
        let size = match round.input {
            Draft::Random {
                size: Size::UpTo(size),
                ..
            } => Some(size),
            Draft::Random {
                size: Size::Smallest,
                ..
            } => Some(1),
            Draft::Random { .. } => Some(space.largest_size()),
            _ => None,
        };
        let Some(input) = self.make(round.input)? else {
            return Ok(Played::new(self.case(&Content::empty()), Fate::Invalid));
        };
        let blame = |error| with_input(error, &format!("a round of seed {}", plan.seed), &input);
        let asks = round.asks_reference && reach.includes(size, &input);
        if round.asks_reference && !asks && plan.needs_answers {
            return Ok(Played::new(self.case(&input), Fate::Unjudged));
        }
        let mut played = self.settle(&input, asks, round.run).map_err(blame)?;
        played.rejected = std::mem::take(&mut self.generator.rejected);
        if played.is_answered {
            reach.note_answer(size, played.reference_cpu);
        } else if let Some((error, size)) = played.too_hard.as_ref().zip(size)
            && !reach.note_too_hard(size, &input)
            && plan.budget.rounds().is_some()
        {
            return Err(blame(error.clone()));
        }
        if let Fate::Failed(found) = &mut played.fate
            && !asks
            && let Some(refusal) = self.add_answer(found).map_err(blame)?
        {
            played.fate = refusal;
        }
        played.traces = match round.run {
            Run::Traced if played.has_passed() => self.runners.traces(Purpose::Coverage, &input)?,
            Run::Counted => self.runners.traces(Purpose::Cost, &input)?,
            _ => Vec::new(),
        };
        Ok(played)
    }

    /// The failure on another input, if that is valid and fails in the same way as `found`.
    pub fn retry(
        &mut self,
        found: &Counterexample,
        input: Content,
    ) -> Result<Option<Counterexample>> {
        if self.generator.objection(&input)?.is_some() {
            return Ok(None);
        }
        let again = match self.settle(&input, found.is_answered, Run::Plain) {
            Ok(Played {
                fate: Fate::Failed(again),
                ..
            }) => *again,
            Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
            // The failure in hand is real, and is not given up for the reference's own.
            _ => return Ok(None),
        };
        let verdict = again.outcome.verdict;
        // An input that only just takes too long would pass on a faster day.
        let is_marginal = verdict == Verdict::TimeLimit && !again.was_stopped;
        let is_alike = verdict == found.outcome.verdict && again.is_answered == found.is_answered;
        Ok((is_alike && !again.flaky && !is_marginal).then_some(again))
    }

    /// `None` if it is not valid.
    fn make(&mut self, draft: Draft) -> Result<Option<Content>> {
        let made = match draft {
            Draft::Random { number, size } => {
                let seed = self.setup.plan.seed;
                return self.generator.draw(seed, number, size).map(Some);
            }
            Draft::Ready(input) => Some(input),
            Draft::Made(make) => make(&mut self.generator)?,
        };
        match &made {
            Some(input) if self.generator.objection(input)?.is_some() => Ok(None),
            _ => Ok(made),
        }
    }

    /// Tries the input warm, and then cold unless it is a clear pass.
    fn settle(&mut self, input: &Content, asks: bool, run: Run) -> Result<Played> {
        let spot_checks = &self.setup.spot_checks;
        let accusation = match self.attempt(input, asks, run, self.start) {
            Err(error) if error.kind != ErrorKind::Interrupted && self.start == Start::Warm => None,
            Ok(Played {
                fate: Fate::Failed(found),
                ..
            }) if self.was_warm => Some(found),
            Ok(played) if played.has_passed() && self.was_warm => {
                let was_close = self.was_close;
                if !was_close && !spot_checks.is_due() {
                    return Ok(played);
                }
                let asks = asks && played.too_hard.is_none();
                let cold = self.attempt(input, asks, run, Start::Cold)?;
                if matches!(cold.fate, Fate::Failed(_)) && !was_close {
                    spot_checks.was_misled.store(true, Ordering::Relaxed);
                }
                let too_hard = played.too_hard.or(cold.too_hard);
                return Ok(Played { too_hard, ..cold });
            }
            settled => return settled,
        };
        let mut cold = self.attempt(input, asks, run, Start::Cold)?;
        if cold.has_passed() {
            match accusation {
                Some(mut found) if self.passes_warm_at_times(&found)? => {
                    found.flaky = true;
                    cold.fate = Fate::Failed(found);
                }
                _ => self.start = Start::Cold,
            }
        }
        Ok(cold)
    }

    /// What failed warm and passed cold is either flaky, or harmed by warm starts. Only a fork can
    /// show the former, since a JVM's runs are not wholly apart.
    fn passes_warm_at_times(&mut self, found: &Counterexample) -> Result<bool> {
        if found.is_about_limits() || self.setup.builds.plain.language.family == Family::Java {
            return Ok(false);
        }
        for _ in 0..3 {
            if !self.fails_again(found, Start::Warm)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn fails_again(&mut self, found: &Counterexample, start: Start) -> Result<bool> {
        let fate = self.judge(&found.case, found.is_answered, start)?;
        Ok(matches!(fate, Fate::Failed(_)))
    }

    /// Gives a failure its answer, if the reference has one soon. The reference may refuse the
    /// input instead.
    pub(super) fn add_answer(&mut self, found: &mut Counterexample) -> Result<Option<Fate>> {
        let Setup {
            plan,
            reach,
            checks,
            ..
        } = self.setup;
        if found.is_answered || *checks != Checks::Answers {
            return Ok(None);
        }
        let patience = (!plan.needs_answers).then(|| reach.brief_patience());
        let asked = self.ask(&found.case.input, Start::Cold, patience)?;
        (found.case.answer, found.is_answered) = (asked.case.answer, asked.is_answered);
        Ok(Some(asked.fate).filter(|it| !matches!(it, Fate::Unjudged)))
    }

    fn attempt(&mut self, input: &Content, asks: bool, run: Run, start: Start) -> Result<Played> {
        let setup = self.setup;
        self.was_warm = false;
        let mut played = match asks && setup.checks == Checks::Answers {
            true => self.ask(input, start, setup.reach.patience())?,
            false => Played::new(self.case(input), Fate::Unjudged),
        };
        let is_useless = setup.plan.needs_answers && played.too_hard.is_some();
        let is_wanted = !is_useless && !matches!(run, Run::Counted | Run::Unjudged);
        if is_wanted && matches!(played.fate, Fate::Unjudged) {
            played.fate = self.judge(&played.case, played.is_answered, start)?;
        }
        Ok(played)
    }

    fn ask(&mut self, input: &Content, start: Start, patience: Option<Duration>) -> Result<Played> {
        let mut played = Played::new(self.case(input), Fate::Unjudged);
        let skips_crashes = self.setup.plan.skips_reference_crashes;
        match self.runners.answer(input, start, patience) {
            Ok(Answer::Given {
                text,
                cpu,
                was_warm,
            }) => {
                (played.case.answer, played.is_answered) = (text, true);
                (played.reference_cpu, self.was_warm) = (cpu, was_warm);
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

    fn judge(&mut self, case: &Case, is_answered: bool, start: Start) -> Result<Fate> {
        let Setup { builds, checks, .. } = self.setup;
        let plain = self.runners.of(builds.plain, start)?;
        let mut trial = match is_answered || matches!(checks, Checks::CheckerAlone { .. }) {
            true => plain.judge(case)?,
            false => plain.execute(&case.input)?,
        };
        self.was_warm |= trial.was_warm;
        self.was_close =
            trial.usage.was_warm && is_close_to_a_limit(&trial, builds.plain.language.family);
        if let Some(debug) = builds
            .debug
            .as_ref()
            .filter(|_| trial.outcome.verdict.is_accepted())
        {
            let usage = self.runners.of(debug, start)?.execute(&case.input)?.usage;
            self.was_warm |= usage.was_warm;
            let finding = sanitizer_finding(debug, &usage.stderr);
            if let Some(finding) = finding.filter(|_| !usage.ending.is_success()) {
                trial.outcome = Outcome::new(Verdict::RuntimeError, finding.message);
            }
        }
        let Outcome {
            verdict,
            cpu,
            memory,
            ..
        } = trial.outcome;
        Ok(match verdict {
            Verdict::Accepted => Fate::Passed { cpu, memory },
            _ => Fate::Failed(Counterexample::new(case.clone(), is_answered, trial).into()),
        })
    }

    fn case(&self, input: &Content) -> Case {
        Case::new(self.setup.judge.problem, input.clone(), Content::empty())
    }
}

/// A warm run's figures are estimates, and a warm JVM has also compiled its libraries already.
fn is_close_to_a_limit(trial: &Trial, family: Family) -> bool {
    let could_be_slower = if family == Family::Java { 4 } else { 2 };
    let Trial { usage, limits, .. } = trial;
    usage.cpu * could_be_slower > limits.time || usage.memory + 4 * MB > limits.memory / 10 * 9
}
