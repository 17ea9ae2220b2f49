//! Runs mutants on cases. The runs are warm: they only choose tests, and give nobody a verdict.
//!
//! Many mutants loop for ever, so none gets the whole time limit. It gets a multiple of what the
//! unchanged solution took on the same case.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use super::build::{Built, BuiltMutant};
use crate::error::{ErrorKind, Result};
use crate::harden::mutants::MUTANT_VARIABLE;
use crate::judge::{Case, Judge, SolutionRunner, Start, Trial, pool};
use crate::language::Family;
use crate::process::Limits;
use crate::verdict::Verdict;

const SLOWDOWN: u32 = 20;
/// A program that holds every mutant is slower than the solution, by up to about this much.
const OVERHEAD: u32 = 3;

/// A case that the unchanged solution passes.
#[derive(Clone, Copy)]
pub struct Probe {
    /// Its position among the cases.
    pub case: usize,
    /// The input's, in bytes.
    pub length: u64,
    pub original_time: Duration,
    /// What one more run on it takes, which for a warm one is far less.
    pub cost: Duration,
}

/// Cases by their position, loaded only when they are run.
pub type Cases<'a> = &'a (dyn Fn(usize) -> Result<Case> + Sync);

#[derive(Clone, Copy)]
pub struct MutantRuns<'a> {
    pub judge: &'a Judge<'a>,
    pub built: &'a Built,
    pub cases: Cases<'a>,
}

/// One worker's running programs.
pub struct MutantRunner<'a> {
    runs: MutantRuns<'a>,
    solutions: HashMap<usize, SolutionRunner<'a>>,
}

impl<'a> MutantRuns<'a> {
    pub fn runner(self) -> MutantRunner<'a> {
        MutantRunner {
            runs: self,
            solutions: HashMap::new(),
        }
    }

    /// Does `work` for each item, in parallel.
    pub fn each<Item, Output: Send>(
        self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut MutantRunner, Item) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        pool::map_with(self.judge.machine.jobs, items, || Ok(self.runner()), work)
    }

    /// Those of the cases that the unchanged solution passes.
    pub fn probes(self, cases: impl Iterator<Item = usize> + Send) -> Result<Vec<Probe>> {
        let original = BuiltMutant {
            number: 0,
            program: 0,
        };
        let probes = self.each(cases, |runner, case| {
            let Trial { outcome, usage, .. } = runner.run(original, case, None)?;
            let probe = Probe {
                case,
                length: (self.cases)(case)?.input.len(),
                original_time: outcome.cpu,
                cost: usage.cpu - usage.start_up,
            };
            Ok(outcome.verdict.is_accepted().then_some(probe))
        })?;
        Ok(probes.into_iter().flatten().collect())
    }

    fn limits(self) -> Limits {
        self.judge.limits(&self.built.programs[0].language)
    }

    fn allowance(self, probe: Probe) -> Duration {
        // A new JVM spends long on loading classes.
        let least = match self.built.programs[0].language.family {
            Family::Java => Duration::from_millis(500),
            _ => Duration::from_millis(100),
        };
        let limit = self.limits().time;
        let most = (probe.original_time * OVERHEAD).clamp(limit, limit * OVERHEAD);
        (least + probe.original_time * SLOWDOWN).min(most)
    }
}

impl MutantRunner<'_> {
    pub fn trial(&mut self, mutant: BuiltMutant, probe: Probe) -> Result<Trial> {
        self.run(mutant, probe.case, Some(self.runs.allowance(probe)))
    }

    /// How the mutant fails, if it does.
    pub fn failure(&mut self, mutant: BuiltMutant, probe: Probe) -> Result<Option<Verdict>> {
        match self.trial(mutant, probe) {
            Ok(trial) => Ok(Some(trial.outcome.verdict).filter(|it| !it.is_accepted())),
            // The checker took the solution's output on this case, and chokes on the mutant's.
            Err(error) if error.kind == ErrorKind::Judge => Ok(Some(Verdict::JudgeError)),
            Err(error) => Err(error),
        }
    }

    /// The position of the first of `probes` that fails the mutant.
    pub fn first_to_fail(
        &mut self,
        mutant: BuiltMutant,
        probes: &[Probe],
    ) -> Result<Option<usize>> {
        for (position, &probe) in probes.iter().enumerate() {
            if self.failure(mutant, probe)?.is_some() {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn run(&mut self, mutant: BuiltMutant, case: usize, time: Option<Duration>) -> Result<Trial> {
        let runs = self.runs;
        let solution = match self.solutions.entry(mutant.program) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(place) => {
                let mut limits = runs.limits();
                limits.time *= OVERHEAD;
                let program = &runs.built.programs[mutant.program];
                place.insert(SolutionRunner::with_limits(
                    runs.judge,
                    program,
                    limits,
                    Start::Warm,
                )?)
            }
        };
        solution.request.variables = vec![format!("{MUTANT_VARIABLE}={}", mutant.number)];
        solution.request.time = time;
        solution.judge(&(runs.cases)(case)?)
    }
}
