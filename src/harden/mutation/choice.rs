//! Looks for inputs that fail the mutants, and chooses few that between them fail all they can.
//!
//! Running every mutant on every input would cost too much. The mutant that the fewest inputs fail
//! forces the choice, so only its inputs are tried on the others.

use std::cmp::Reverse;
use std::time::Duration;

use super::build::BuiltMutant;
use super::runs::{MutantRunner, MutantRuns, Probe};
use crate::error::Result;
use crate::verdict::Verdict;

/// With this many inputs that fail it, a mutant leaves choice enough.
const ENOUGH: usize = 12;
const ENOUGH_COSTLY: usize = 2;
/// The large inputs for a mistake that seldom needs one.
const FEW_LARGE: usize = 3;
/// What small inputs may cost on average, before a language's allowance. Beyond it, fewer are run.
const TIME_PER_INPUT: Duration = Duration::from_millis(5);

pub struct Probes {
    pub small: Vec<Probe>,
    pub large: Vec<Probe>,
}

/// A mutant, and inputs that fail it.
pub struct Exposure {
    pub mutant: BuiltMutant,
    pub probes: Vec<Probe>,
    /// How many inputs it took to find each.
    rarity: usize,
}

impl Probes {
    /// A short input can still be a long computation.
    pub fn keep_affordable(&mut self, time_factor: f64) {
        let mut left = TIME_PER_INPUT.mul_f64(time_factor * self.small.len() as f64);
        self.small.retain(|probe| {
            let rest = left.checked_sub(probe.cost);
            rest.inspect(|&it| left = it).is_some()
        });
    }

    pub fn expose(
        &self,
        runner: &mut MutantRunner,
        mutant: BuiltMutant,
        needs_scale: bool,
    ) -> Result<Option<Exposure>> {
        let most_large = if needs_scale { usize::MAX } else { FEW_LARGE };
        let large = &self.large[..self.large.len().min(most_large)];
        let (mut probes, mut tried) = (Vec::new(), 0usize);
        for (inputs, enough) in [(&self.small[..], ENOUGH), (large, ENOUGH_COSTLY)] {
            for &probe in inputs {
                tried += 1;
                let verdict = runner.failure(mutant, probe)?;
                probes.extend(verdict.map(|_| probe));
                let is_slow = verdict == Some(Verdict::TimeLimit);
                if probes.len() >= if is_slow { ENOUGH_COSTLY } else { enough } {
                    break;
                }
            }
            if !probes.is_empty() {
                break;
            }
        }
        Ok(tried.checked_div(probes.len()).map(|rarity| Exposure {
            mutant,
            probes,
            rarity,
        }))
    }
}

/// A test, and the mutants that it was chosen for.
pub struct Choice {
    pub probe: Probe,
    pub mutants: Vec<BuiltMutant>,
}

/// No test is left that the others make needless.
pub fn choose(runs: MutantRuns, mut standing: Vec<Exposure>) -> Result<Vec<Choice>> {
    standing.sort_by_key(|it| Reverse(it.rarity));
    let mut chosen = Vec::new();
    while let Some(choice) = next_test(runs, &mut standing)? {
        runs.judge.machine.advance(choice.mutants.len() as u64);
        chosen.push(choice);
    }
    // A test's own mutants pass every earlier test, so only later ones can take its place.
    let (mut needed, mut runner) = (Vec::<Choice>::new(), runs.runner());
    for choice in chosen.into_iter().rev() {
        let later = Vec::from_iter(needed.iter().map(|it| it.probe));
        let heir = |&mutant| runner.first_to_fail(mutant, &later).transpose();
        let heirs = choice
            .mutants
            .iter()
            .map_while(heir)
            .collect::<Result<Vec<_>>>()?;
        if heirs.len() < choice.mutants.len() {
            needed.insert(0, choice);
            continue;
        }
        for (mutant, heir) in choice.mutants.into_iter().zip(heirs) {
            needed[heir].mutants.push(mutant);
        }
    }
    Ok(needed)
}

/// Removes the mutants that it fails from `standing`, in which the rarest comes first.
fn next_test(runs: MutantRuns, standing: &mut Vec<Exposure>) -> Result<Option<Choice>> {
    let Some(rarest) = standing.first() else {
        return Ok(None);
    };
    let pairs =
        (rarest.probes.iter()).flat_map(|&probe| standing.iter().map(move |it| (probe, it)));
    let fails = runs.each(pairs, |runner, (probe, exposure)| {
        let is_known = exposure.probes.iter().any(|it| it.case == probe.case);
        Ok(is_known || runner.failure(exposure.mutant, probe)?.is_some())
    })?;
    let offers = rarest
        .probes
        .iter()
        .copied()
        .zip(fails.chunks(standing.len()));
    // Of two that fail as many mutants, the longer is the likelier to fail other mistakes too.
    let best =
        offers.max_by_key(|(probe, fails)| (fails.iter().filter(|&&it| it).count(), probe.length));
    Ok(best.map(|(probe, fails)| {
        let mut fails = fails.iter();
        let fallen = standing.extract_if(.., |_| fails.next() == Some(&true));
        let mutants = fallen.map(|it| it.mutant).collect();
        Choice { probe, mutants }
    }))
}
