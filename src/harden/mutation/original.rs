//! One right solution: its mutants, what becomes of each, and the tests that they call for.

use std::collections::HashMap;

use super::build::{Builder, Built, BuiltMutant};
use super::choice::{self, Choice, Probes};
use super::inputs::Inputs;
use super::runs::{Cases, MutantRuns, Probe};
use super::{Fate, TriedMutant, confirmed};
use crate::compile::{Flavor, Program, Source};
use crate::error::Result;
use crate::harden::Proposal;
use crate::harden::mutants::{Mutant, mutants_of};
use crate::judge::{Case, Judge, SolutionRunner, Start, Suite};
use crate::stress::Counterexample;
use crate::warning::{About, warn};

/// Beyond this many in one solution, an even sample is tried.
const MOST_MUTANTS: usize = 600;

pub struct Original<'a> {
    judge: &'a Judge<'a>,
    path: String,
    program: Program,
    mutants: Vec<Mutant>,
    built: Built,
}

impl<'a> Original<'a> {
    /// The inner error says why this one solution cannot be mutated.
    pub fn build(
        judge: &'a Judge,
        source: &Source,
        largest_size: u64,
    ) -> Result<Result<Self, &'static str>> {
        if source.location.path().is_dir() {
            return Ok(Err("it is a folder, not one file"));
        }
        let Some(program) = judge.machine.build(source, Flavor::Plain)?.program else {
            return Ok(Err("it does not compile"));
        };
        let (text, family) = (program.main_text(), program.language.family);
        let Some(mutants) = mutants_of(text, family, Some(largest_size)) else {
            return Ok(Err("only C, C++, Python and Java can be mutated"));
        };
        let stride = mutants.len().div_ceil(MOST_MUTANTS).max(1);
        let mutants: Vec<Mutant> = mutants.into_iter().step_by(stride).collect();
        let builder = Builder {
            judge,
            source,
            text,
            family,
        };
        let built = builder.build(&mutants)?.filter(|it| !it.members.is_empty());
        let path = source.location.to_string();
        let original = built.map(|built| Self {
            judge,
            path,
            program,
            mutants,
            built,
        });
        Ok(original.ok_or("no change to it was found that compiles"))
    }

    fn mutant(&self, member: BuiltMutant) -> &Mutant {
        &self.mutants[member.number - 1]
    }

    /// Adds to `proposals`. Gives `None` if the unchanged program fails too.
    pub fn try_mutants(
        &self,
        suite: &Suite,
        inputs: &Inputs,
        proposals: &mut Vec<Proposal>,
    ) -> Result<Option<Vec<TriedMutant>>> {
        let (machine, path) = (self.judge.machine, &self.path);
        let stored = suite.tests.len();
        let proposed: Vec<Case> = proposals
            .iter()
            .map(|it| it.counterexample.case.clone())
            .collect();
        let known = |index: usize| match index.checked_sub(stored) {
            None => suite.case(index),
            Some(index) => Ok(proposed[index].clone()),
        };
        let runs = self.runs(&known);
        let mut probes = runs.probes(0..stored + proposed.len())?;
        if probes.iter().filter(|it| it.case < stored).count() < stored {
            return Ok(None);
        }
        probes[..stored].sort_by_key(|it| it.original_time);

        let members = &self.built.members;
        machine.begin(
            &format!("Testing the mutants of {path}"),
            Some(members.len() as u64),
        );
        let failed_on = runs.each(members.iter(), |runner, &member| {
            machine.advance(1);
            runner.first_to_fail(member, &probes)
        })?;
        let (mut fates, mut passing) = (HashMap::new(), Vec::new());
        for (&member, position) in members.iter().zip(failed_on) {
            let fate = match position.map(|at| probes[at].case.checked_sub(stored)) {
                Some(None) => Fate::Caught,
                Some(Some(proposal)) => Fate::Exposed(proposal),
                None => {
                    passing.push(member);
                    Fate::Survived
                }
            };
            fates.insert(member.number, fate);
        }
        for (counterexample, fallen) in self.new_tests(inputs, &passing)? {
            for member in fallen {
                fates.insert(member.number, Fate::Exposed(proposals.len()));
            }
            let fails = Vec::new();
            proposals.push(Proposal {
                counterexample,
                fails,
            });
        }
        let tried = members.iter().map(|&member| TriedMutant {
            path: path.clone(),
            mistake: self.mutant(member).mistake,
            line: self.mutant(member).changed_line(self.program.main_text()),
            fate: fates[&member.number],
        });
        Ok(Some(tried.collect()))
    }

    /// Each test comes with the mutants that it was chosen for.
    fn new_tests(
        &self,
        inputs: &Inputs,
        passing: &[BuiltMutant],
    ) -> Result<Vec<(Counterexample, Vec<BuiltMutant>)>> {
        let (machine, path) = (self.judge.machine, &self.path);
        let all = inputs.all();
        let case = |index: usize| Ok(all[index].clone());
        let runs = self.runs(&case);
        machine.begin(
            &format!("Hunting the mutants of {path}"),
            Some(passing.len() as u64),
        );
        let mut probes = Probes {
            small: runs.probes(0..inputs.small.len())?,
            large: runs.probes(inputs.small.len()..all.len())?,
        };
        if probes.small.len() + probes.large.len() < all.len() {
            self.warn_of_fault();
        }
        probes.keep_affordable(self.program.language.time_factor);
        let exposures = runs.each(passing.iter(), |runner, &member| {
            let exposure = probes.expose(runner, member, self.mutant(member).mistake.needs_scale());
            machine.advance(1);
            exposure
        })?;

        let exposures: Vec<_> = exposures.into_iter().flatten().collect();
        machine.begin("Choosing tests", Some(exposures.len() as u64));
        let mut tests = Vec::new();
        for Choice { probe, mutants } in choice::choose(runs, exposures)? {
            tests.extend(self.confirm(runs, probe, &mutants)?.map(|it| (it, mutants)));
        }
        Ok(tests)
    }

    /// `None` unless the solution passes the test once more, and one of `fallen` fails it.
    fn confirm(
        &self,
        runs: MutantRuns,
        probe: Probe,
        fallen: &[BuiltMutant],
    ) -> Result<Option<Counterexample>> {
        let case = (runs.cases)(probe.case)?;
        let Some(case) = confirmed(self.judge, std::slice::from_ref(self), &case)? else {
            return Ok(None);
        };
        // A mutant that reads what it never wrote may pass when it is run again.
        let mut runner = runs.runner();
        let mut trials = fallen.iter().filter_map(|&it| runner.trial(it, probe).ok());
        let failure = trials.find(|it| !it.outcome.verdict.is_accepted());
        Ok(failure.map(|trial| Counterexample::new(case, true, trial)))
    }

    /// In a cold run, under the real limits. A failure gets a warning.
    pub fn passes(&self, case: &Case) -> Result<bool> {
        let trial = SolutionRunner::new(self.judge, &self.program, Start::Cold)?.judge(case)?;
        let passes = trial.outcome.verdict.is_accepted();
        if !passes {
            self.warn_of_fault();
        }
        Ok(passes)
    }

    fn warn_of_fault(&self) {
        warn(
            About::Solution,
            format!(
                "{} itself fails on some random inputs, which are left out; see why with `minijudge stress`",
                self.path
            ),
        );
    }

    fn runs<'b>(&'b self, cases: Cases<'b>) -> MutantRuns<'b> {
        MutantRuns {
            judge: self.judge,
            built: &self.built,
            cases,
        }
    }
}
