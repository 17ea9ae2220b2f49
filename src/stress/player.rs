//! The one place where a round is run. Each worker has a `Player`.
//!
//! Warm runs are trusted only to say that an input passed with room to spare. Anything else, and
//! a sample of the passes, is played again with every program started cold.

use std::sync::atomic::Ordering;

use super::counterexample::Counterexample;
use super::plan::{Checks, Run};
use super::round::{Draft, Fate, Played, Round};
use super::runners::Runners;
use super::setup::Setup;
use super::trace::Purpose;
use crate::compile::Program;
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Generator, Start, with_input};
use crate::language::Family;
use crate::verdict::Verdict;

/// Each of this many first runs of a program that hashes strings gets a server of its own.
const FIRST_SEEDS: u64 = 8;

pub struct Player<'a> {
    setup: &'a Setup<'a>,
    generator: Generator<'a>,
    pub(super) runners: Runners<'a>,
    /// Cold for good once a warm run has accused the solution falsely.
    pub(super) start: Start,
    /// The inputs tried, if the solution may depend on a seed that all of a server's runs share.
    seeded_runs: Option<u64>,
}

impl<'a> Player<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self> {
        Ok(Self {
            setup,
            generator: setup.space.generator()?,
            runners: Runners::new(setup),
            start: Start::Warm,
            seeded_runs: may_depend_on_hash_seed(setup.builds.plain).then_some(0),
        })
    }

    pub fn play(&mut self, round: Round) -> Result<Played> {
        let (setup, size) = (self.setup, round.input.size(self.setup.space));
        let made = match round.input {
            Draft::Stored(suite, index) => {
                let played = Played::new(suite.case(index)?, true);
                return self.runners.judge(played, round.run, Start::Cold);
            }
            Draft::Random { number, size } => {
                Some(self.generator.draw(setup.plan.seed, number, size)?)
            }
            Draft::Ready(input) => self.if_valid(Some(input))?,
            Draft::Made(make) => make(&mut self.generator).and_then(|it| self.if_valid(it))?,
        };
        let Some(input) = made else {
            return Ok(Played {
                fate: Fate::Invalid,
                ..Played::of(setup, &Content::empty())
            });
        };
        let blame = |error| {
            with_input(
                error,
                &format!("a round of seed {}", setup.plan.seed),
                &input,
            )
        };
        let mut played = self
            .play_within_reach(&input, size, round.asks_reference, round.run)
            .map_err(blame)?;
        (played.size, played.rejected) = (size, std::mem::take(&mut self.generator.rejected));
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
        let Some(input) = self.if_valid(Some(input))? else {
            return Ok(None);
        };
        let again = match self
            .settle(&input, found.is_answered, found.run)
            .map(|it| it.fate)
        {
            Ok(Fate::Failed(again)) => *again,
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

    pub(super) fn fails_again(&mut self, found: &Counterexample, start: Start) -> Result<bool> {
        let played = Played::new(found.case.clone(), found.is_answered);
        Ok(!self.runners.judge(played, found.run, start)?.has_passed())
    }

    /// Puts a failure that was found without the reference before it. If that is quick, it adds
    /// the answer, refuses the input, or overrules a witness.
    pub(super) fn review(&mut self, mut found: Box<Counterexample>) -> Result<Fate> {
        let Setup {
            plan,
            reach,
            checks,
            ..
        } = self.setup;
        if found.is_answered || *checks != Checks::Answers {
            return Ok(Fate::Failed(found));
        }
        let patience = (!plan.needs_answers).then(|| reach.brief_patience());
        let asked = self.runners.ask(&found.case.input, Start::Cold, patience)?;
        if asked.is_answered && found.run != Run::Plain {
            return Ok(self.runners.judge(asked, found.run, Start::Cold)?.fate);
        }
        (found.case.answer, found.is_answered) = (asked.case.answer, asked.is_answered);
        Ok(match asked.fate {
            Fate::Unjudged => Fate::Failed(found),
            refusal => refusal,
        })
    }

    fn if_valid(&mut self, input: Option<Content>) -> Result<Option<Content>> {
        match &input {
            Some(input) if self.generator.objection(input)?.is_some() => Ok(None),
            _ => Ok(input),
        }
    }

    /// Asks the reference only what it is likely to answer, and learns more of what that is.
    fn play_within_reach(
        &mut self,
        input: &Content,
        size: Option<u64>,
        wants_answer: bool,
        run: Run,
    ) -> Result<Played> {
        let Setup { reach, plan, .. } = self.setup;
        let asks = wants_answer && reach.includes(size, input);
        if wants_answer && !asks && plan.needs_answers {
            return Ok(Played::of(self.setup, input));
        }
        let mut played = self.settle(input, asks, run)?;
        if played.is_answered {
            reach.note_answer(size, played.reference_cpu);
        } else if let Some((error, size)) = played.too_hard.as_ref().zip(size)
            && !reach.note_too_hard(size, input)
            && plan.budget.rounds().is_some()
        {
            return Err(error.clone());
        }
        played.fate = match played.fate {
            Fate::Failed(found) if !asks => self.review(found)?,
            fate => fate,
        };
        Ok(played)
    }

    /// Tries the input warm, and then cold unless it is a clear pass.
    fn settle(&mut self, input: &Content, asks: bool, run: Run) -> Result<Played> {
        self.vary_hash_seed();
        let (spot_checks, runners) = (&self.setup.spot_checks, &mut self.runners);
        let warm_fate = match runners.attempt(input, asks, run, self.start) {
            Err(error) if error.kind != ErrorKind::Interrupted && self.start == Start::Warm => None,
            Ok(warm) if warm.was_warm && matches!(warm.fate, Fate::Failed(_)) => Some(warm.fate),
            Ok(warm)
                if warm.was_warm
                    && warm.has_passed()
                    && (warm.was_close || spot_checks.is_due()) =>
            {
                let cold =
                    runners.attempt(input, asks && warm.too_hard.is_none(), run, Start::Cold)?;
                let was_misled = matches!(cold.fate, Fate::Failed(_)) && !warm.was_close;
                spot_checks
                    .was_misled
                    .fetch_or(was_misled, Ordering::Relaxed);
                let too_hard = warm.too_hard.or(cold.too_hard);
                return Ok(Played { too_hard, ..cold });
            }
            settled => return settled,
        };
        let mut cold = runners.attempt(input, asks, run, Start::Cold)?;
        if cold.has_passed() && cold.too_hard.is_none() {
            match warm_fate {
                Some(Fate::Failed(mut found)) if self.passes_warm_at_times(&found)? => {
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
        let is_java = self.setup.builds.plain.language.family == Family::Java;
        if is_java || found.is_about_limits() || found.run != Run::Plain {
            return Ok(false);
        }
        for _ in 0..2 * FIRST_SEEDS {
            self.runners.restart();
            if !self.fails_again(found, Start::Warm)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A new server costs as much as a cold run, so they come ever more seldom.
    fn vary_hash_seed(&mut self) {
        if let Some(runs) = &mut self.seeded_runs {
            *runs += 1;
            if *runs < FIRST_SEEDS || runs.is_power_of_two() {
                self.runners.restart();
            }
        }
    }
}

/// Python orders a set of strings by a seed that it draws at start-up.
fn may_depend_on_hash_seed(program: &Program) -> bool {
    let is_telling = |text: &str| {
        let mut words = text.split(|it: char| !it.is_alphanumeric());
        text.contains('{')
            || words.any(|it| ["set", "frozenset", "hash", "keys", "items"].contains(&it))
    };
    program.language.family == Family::Python && program.texts().any(is_telling)
}
