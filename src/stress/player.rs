//! The one place where a round is run. Each worker has a `Player`.
//!
//! Warm runs are trusted only to say that an input passed with room to spare. Anything else, and
//! a sample of the passes, is played again with every program started cold.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Checks, Counterexample, Draft, Fate, Played, Round, Run, Runners, Setup, Variant, witness,
};
use crate::compile::Program;
use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Generator, Outcome, Start, with_input};
use crate::language::Family;
use crate::spec::Size;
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
        let setup = self.setup;
        let seed = setup.plan.seed;
        let (input, size) = match round.input {
            Draft::Stored(suite, index) => {
                let played = Played::new(suite.case(index)?, true);
                return self.decide(played, round.run, Start::Cold);
            }
            Draft::Random { number, size } => {
                let most = match size {
                    Size::Smallest => 1,
                    Size::UpTo(size) => size,
                    Size::Largest => setup.space.largest_size(),
                };
                (self.generator.draw(seed, number, size)?, Some(most))
            }
            Draft::Ready(input) => (input, None),
            Draft::Made(make) => match make()? {
                Some(input) => (input, None),
                None => return Ok(Played::invalid(setup, &Content::default())),
            },
        };
        // The generator has already validated a random one.
        if size.is_none() && self.generator.objection(&input)?.is_some() {
            return Ok(Played::invalid(setup, &input));
        }
        let played = self.play_within_reach(&input, size, round.asks_reference, round.run);
        let mut played =
            played.map_err(|it| with_input(it, &format!("a round of seed {seed}"), &input))?;
        played.size = size;
        played.rejected = std::mem::take(&mut self.generator.rejected);
        let traced: &[Variant] = match round.run {
            Run::Traced if played.has_passed() => &[Variant::Traced, Variant::TracedReference],
            Run::Counted => &[Variant::Counting],
            _ => &[],
        };
        for (place, &variant) in played.traces.iter_mut().zip(traced) {
            *place = self.runners.trace(variant, &input)?;
        }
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
        let settled = self.settle(&input, found.is_answered, found.run);
        let again = match settled.map(|it| it.fate) {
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

    /// Marks the counterexample as flaky unless it fails again and again, and adds any dialogue.
    pub(super) fn confirm(&mut self, found: &mut Counterexample) -> Result<()> {
        for _ in 0..2 {
            found.flaky = found.flaky || self.passes_now(found, Start::Cold)?;
        }
        let solution = self.runners.of(self.setup.builds.plain, Start::Cold)?;
        solution.add_transcript(&found.case, &mut found.outcome)
    }

    /// Puts a failure that was found without the reference before it. If that is quick, it adds
    /// the answer, refuses the input, or overrules a witness.
    pub(super) fn review(&mut self, mut found: Box<Counterexample>) -> Result<Fate> {
        if found.is_answered || self.setup.checks != Checks::Answers {
            return Ok(Fate::Failed(found));
        }
        let patience = (!self.setup.plan.needs_answers).then(|| self.setup.reach.brief_patience());
        let asked = self.runners.ask(&found.case.input, Start::Cold, patience)?;
        if asked.is_answered && found.run != Run::Plain {
            return Ok(self.decide(asked, found.run, Start::Cold)?.fate);
        }
        found.case.answer = asked.case.answer;
        found.is_answered = asked.is_answered;
        Ok(match asked.fate {
            Fate::Unjudged => Fate::Failed(found),
            refusal => refusal,
        })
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
        } else if let Some(error) = &played.too_hard
            && !reach.can_avoid(size, input)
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
        // A new server costs as much as a cold run, so they come ever more seldom.
        self.seeded_runs = self.seeded_runs.map(|it| it + 1);
        if (self.seeded_runs).is_some_and(|it| it < FIRST_SEEDS || it.is_power_of_two()) {
            self.runners.restart();
        }
        let lessons = &self.setup.builds.lessons;
        let is_doubted = |warm: &Played| warm.was_close || lessons.is_spot_check_due();
        let warm_fate = match self.attempt(input, asks, run, self.start) {
            Err(error) if error.kind != ErrorKind::Interrupted && self.start == Start::Warm => None,
            Ok(warm) if warm.was_warm && matches!(warm.fate, Fate::Failed(_)) => Some(warm.fate),
            Ok(warm) if warm.was_warm && warm.has_passed() && is_doubted(&warm) => {
                let cold = self.attempt(input, warm.is_answered, run, Start::Cold)?;
                let has_misled = matches!(cold.fate, Fate::Failed(_)) && !warm.was_close;
                lessons.warm_runs_mislead.fetch_or(has_misled, Relaxed);
                let too_hard = warm.too_hard.or(cold.too_hard);
                return Ok(Played { too_hard, ..cold });
            }
            settled => return settled,
        };
        let mut cold = self.attempt(input, asks, run, Start::Cold)?;
        match warm_fate {
            _ if !cold.has_passed() || cold.too_hard.is_some() => {}
            Some(Fate::Failed(mut found)) if self.passes_warm_at_times(&found)? => {
                found.flaky = true;
                cold.fate = Fate::Failed(found);
            }
            _ => self.start = Start::Cold,
        }
        Ok(cold)
    }

    fn attempt(&mut self, input: &Content, asks: bool, run: Run, start: Start) -> Result<Played> {
        let setup = self.setup;
        let played = match asks && setup.checks == Checks::Answers {
            true => self.runners.ask(input, start, setup.reach.patience())?,
            false => Played::of(setup, input),
        };
        let is_useless = setup.plan.needs_answers && played.too_hard.is_some();
        let is_wanted = !is_useless && !matches!(run, Run::Counted | Run::Unjudged);
        match played.fate {
            Fate::Unjudged if is_wanted => self.decide(played, run, start),
            _ => Ok(played),
        }
    }

    /// The plain build gets its verdict, and if that is a pass, any witness is heard.
    fn decide(&mut self, mut played: Played, run: Run, start: Start) -> Result<Played> {
        let mut trial = self.runners.judge(&mut played, start)?;
        let Outcome { cpu, memory, .. } = trial.outcome;
        let mut shown_by = Run::Plain;
        if trial.outcome.verdict.is_accepted() {
            played.fate = Fate::Passed { cpu, memory };
            played.output = trial.output.clone();
            let Some(accusation) = witness::hear(&mut self.runners, &mut played, run, start)?
            else {
                return Ok(played);
            };
            trial.outcome = accusation;
            shown_by = run;
        }
        let mut found = Counterexample::new(played.case.clone(), played.is_answered, trial);
        found.run = shown_by;
        found.diagnosis = played.faults.drain(..).next();
        played.fate = Fate::Failed(found.into());
        Ok(played)
    }

    fn passes_now(&mut self, found: &Counterexample, start: Start) -> Result<bool> {
        let played = Played::new(found.case.clone(), found.is_answered);
        Ok(self.decide(played, found.run, start)?.has_passed())
    }

    /// What failed warm and passed cold is either flaky, or harmed by warm starts. Only a fork can
    /// show the former, since a JVM's runs are not wholly apart.
    fn passes_warm_at_times(&mut self, found: &Counterexample) -> Result<bool> {
        let is_java = self.setup.builds.plain.language.family == Family::Java;
        let can_tell = !is_java && !found.is_about_limits() && found.run == Run::Plain;
        if !can_tell {
            return Ok(false);
        }
        for _ in 0..2 * FIRST_SEEDS {
            self.runners.restart();
            if self.passes_now(found, Start::Warm)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Python orders a set of strings by a seed that it draws at start-up.
fn may_depend_on_hash_seed(program: &Program) -> bool {
    const WORDS: [&str; 5] = ["set", "frozenset", "hash", "keys", "items"];
    let is_hashing = |text: &str| {
        let mut words = text.split(|it: char| !it.is_alphanumeric());
        text.contains('{') || words.any(|it| WORDS.contains(&it))
    };
    program.language.family == Family::Python && program.texts().any(is_hashing)
}
