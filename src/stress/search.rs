//! The search loop: plays a source's candidates, picks the failure to report, and has it shrunk.

use std::time::{Duration, Instant};

use super::counterexample::Counterexample;
use super::findings::Findings;
use super::hunt::Constants;
use super::round::{Played, Worker};
use super::shrinker::Shrinker;
use super::sizes::Sizes;
use super::source::{InputSource, Observation, SizeCeiling};
use super::stress_test::{Extent, Plan, StressTest};
use super::tester::{Subject, Tester};
use crate::error::{Error, ErrorKind, Result};
use crate::files::Content;
use crate::judge::Generator;
use crate::judge::pool::{self, Workers};
use crate::spec::{Size, Spec};
use crate::units::{MB, show_count};
use crate::verdict::Verdict;
use crate::warning::{About, warn};

/// With no spec to shrink by, the smallest of this many failures is taken.
const FAILURES_TO_CHOOSE_FROM: u64 = 100;
/// A spec is inferred from this many of a generator's inputs, or from about this much text.
const INPUTS_TO_INFER_FROM: u64 = 200;
const BYTES_TO_INFER_FROM: u64 = 16 * MB;

pub struct Search<'a> {
    test: &'a StressTest<'a>,
    subject: &'a Subject<'a>,
    plan: Plan,
    /// Each search finds its own ceiling, so that no solution's inputs depend on who went first.
    sizes: Sizes,
    started: Instant,
}

impl<'a> Search<'a> {
    pub fn new(test: &'a StressTest, subject: &'a Subject, plan: Plan) -> Self {
        Self {
            test,
            subject,
            plan,
            sizes: Sizes::new(test.space.largest_size(), test.max_size),
            started: Instant::now(),
        }
    }

    pub fn run(&self, source: &mut dyn InputSource) -> Findings {
        let (sizes, mut findings) = (&self.sizes, Findings::default());
        let played = self.play_all(source, &mut findings);
        findings.elapsed = self.started.elapsed();
        findings.sizes_reached =
            Some((sizes.ceiling(), sizes.largest)).filter(|(reached, largest)| reached < largest);
        if !sizes.has_retreated() {
            findings.replay_size = self.test.max_size;
        } else if let Ok(mut worst) = self.test.worst_retreat.lock() {
            *worst = worst.iter().copied().chain(findings.sizes_reached).min();
        }
        let finished = played.and_then(|()| match &mut findings.counterexample {
            Some(best) => self.refine(best, source.slow_shrinking_runs()),
            None => source.conclude(&mut findings),
        });
        findings.error = finished.err();
        findings
    }

    fn worker(&self) -> Result<Worker<'a>> {
        Ok(Worker {
            generator: self.test.space.generator()?,
            tester: Tester::new(self.subject)?,
        })
    }

    fn goes_on_after(&self, rounds: u64) -> bool {
        match self.plan.extent {
            Extent::Rounds(count) => rounds < count,
            Extent::Duration(length) => rounds == 0 || self.started.elapsed() < length,
            Extent::Exhaustive => true,
        }
    }

    fn play_all(&self, source: &mut dyn InputSource, findings: &mut Findings) -> Result<()> {
        let mut workers = Workers::new(self.plan.jobs);
        let patience = (self.test.judge.time_limit() / 2).max(Duration::from_millis(250));
        let mut has_enough = false;
        while !has_enough && self.goes_on_after(findings.rounds) {
            let ceiling = SizeCeiling {
                size: self.sizes.ceiling(),
                reference_is_slow: self.sizes.has_retreated(),
            };
            let Some(batch) = source.next_batch(ceiling)? else {
                findings.exhaustive = matches!(self.plan.extent, Extent::Exhaustive);
                break;
            };
            let numbers = (findings.rounds..).take_while(|&round| self.goes_on_after(round));
            let play = |worker: &mut Worker, (round, candidate): (u64, Result<_>)| {
                worker.play(round, candidate?, self.plan.seed, &self.sizes, patience)
            };
            workers.run(
                numbers.zip(batch),
                || self.worker(),
                play,
                |played| {
                    source.observe(&played.observation);
                    has_enough = self.take_in(played, findings)?;
                    Ok(pool::stop_if(has_enough))
                },
            )?;
        }
        self.remark_on_inputs(findings)
    }

    /// Says whether the search has found enough.
    fn take_in(&self, played: Played, findings: &mut Findings) -> Result<bool> {
        let space = &self.test.space;
        self.test.judge.machine.advance(1);
        findings.rounds += 1;
        findings.skipped +=
            played.rejected + u64::from(matches!(played.observation, Observation::Skipped));
        let input = match (&played.observation, &played.failure) {
            (Observation::Passed { input, .. }, _) => input,
            (_, Some(failure)) => &failure.case.input,
            _ => return Ok(false),
        };
        findings.runs += 1;
        findings.runs_alone += u64::from(played.was_alone);
        findings.runs_guided += u64::from(played.was_guided);
        if space.program.is_some() {
            findings.variety.note(input)?;
        }
        let Some(mut failure) = played.failure else {
            return Ok(false);
        };
        findings.failures += 1;
        let is_slow = failure.outcome.verdict == Verdict::TimeLimit;
        let rank = |it: &Counterexample| -> Result<_> {
            Ok((
                it.flaky,
                it.case.input.len(),
                space.weight(&it.case.input.head(MB)?),
            ))
        };
        let best = findings.counterexample.as_ref().map(rank).transpose()?;
        if best.is_none() || Some(rank(&failure)?) < best {
            failure.round = findings.rounds;
            let size = played
                .size
                .or(played.was_guided.then(|| self.sizes.ceiling()));
            (findings.counterexample, findings.replay_size) = (Some(*failure), size);
        }
        let wants_more =
            space.spec.is_none() && !is_slow && findings.failures < FAILURES_TO_CHOOSE_FROM;
        Ok(!self.plan.keep_going && !wants_more)
    }

    fn remark_on_inputs(&self, findings: &Findings) -> Result<()> {
        let (runs, skipped) = (findings.runs, findings.skipped);
        if runs == 0 && skipped > 0 {
            return Err(Error::usage(
                "the validator rejects every input of the spec, or the reference exits with 77 on each; correct one of them",
            ));
        }
        if skipped > runs && findings.failures == 0 && !self.plan.in_batch {
            warn(
                About::Inputs,
                format!(
                    "{} of {} inputs were skipped as not valid, so the rest may be too alike; tighten the spec",
                    show_count(skipped),
                    show_count(skipped + runs)
                ),
            );
        }
        findings.variety.warn_if_unseeded(&self.test.space);
        Ok(())
    }

    /// Confirms the failure and shrinks it, under a guessed spec if there is no other.
    fn refine(&self, best: &mut Counterexample, slow_runs: u32) -> Result<()> {
        let (machine, plan) = (self.test.judge.machine, self.plan);
        if !plan.in_batch {
            machine.begin("Shrinking", None);
        }
        let mut worker = self.worker()?;
        let guessed = match &self.test.space.spec {
            None if !plan.in_batch => self.infer_spec(&mut worker.generator, &best.case.input)?,
            _ => None,
        };
        let original = best.case.clone();
        let keeps_margin = plan.in_batch
            && matches!(
                best.outcome.verdict,
                Verdict::TimeLimit | Verdict::MemoryLimit
            );
        best.original = guessed.is_some().then(|| original.clone());
        let mut shrinker = Shrinker {
            space: &self.test.space,
            worker: &mut worker,
            stays_cold: self.subject.spot_checks.was_misled(),
            best,
            on_run: &|| machine.advance(u64::from(!plan.in_batch)),
        };
        shrinker.confirm()?;
        let spec = self.test.space.spec.as_ref().or(guessed.as_ref());
        if let Some(spec) = spec.filter(|_| !keeps_margin) {
            let programs = self.test.programs(self.subject.program)?;
            let constants = Constants::of(programs.iter().flat_map(|it| it.texts()));
            shrinker.shrink(&spec.with_hints(&constants.numbers), plan.seed, slow_runs)?;
        }
        best.original
            .take_if(|_| best.case.input.is_same_as(&original.input));
        worker.tester.add_transcript(best)
    }

    /// A spec that fits the failing input and many more of the generator's, if there is one.
    fn infer_spec(&self, generator: &mut Generator, failing: &Content) -> Result<Option<Spec>> {
        let (mut inputs, mut bytes) = (vec![(String::new(), failing.clone())], failing.len());
        for number in 0..INPUTS_TO_INFER_FROM {
            if bytes > BYTES_TO_INFER_FROM {
                break;
            }
            let input = generator.draw(self.plan.seed, number, Size::Largest)?;
            bytes += input.len();
            inputs.push((String::new(), input));
        }
        match crate::infer::infer(&inputs) {
            Err(error) if error.kind == ErrorKind::Usage => Ok(None),
            inferred => Ok(Some(inferred?.spec)),
        }
    }
}
