//! One right solution, and a row of the table for each of its mutants.
//!
//! Many mutants loop for ever, so none gets the whole time limit. It gets a multiple of what the
//! unchanged solution took on the same input.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::hardening::{Fate, TriedMutant};
use super::inputs::Inputs;
use super::mutants::{Builder, Built, Mutant, mutants_of};
use super::table::{OVERHEAD, Row, Table, Target};
use crate::compile::{Flavor, Program, Source};
use crate::error::Result;
use crate::judge::{Case, Judge, SolutionRunner, Start};
use crate::language::Family;
use crate::warning::{About, warn};

/// Beyond this many in one solution, an even sample is tried.
const MOST_MUTANTS: usize = 600;
const SLOWDOWN: u32 = 20;
/// With this many small or large inputs that fail it, a mutant leaves choice enough.
const ENOUGH_SMALL: usize = 12;
const ENOUGH_LARGE: usize = 2;
/// The large inputs for a mistake that seldom needs one.
const FEW_LARGE: usize = 3;
/// What small inputs may cost on average, before a language's allowance. Beyond it, fewer are run.
const TIME_PER_INPUT: Duration = Duration::from_millis(5);

pub struct Original<'a> {
    judge: &'a Judge<'a>,
    path: String,
    pub program: Program,
    mutants: Vec<Mutant>,
    built: Built,
    /// For the inputs that it passes, and that are worth their time.
    allowances: HashMap<usize, Duration>,
}

impl<'a> Original<'a> {
    /// `None`, with a warning, if it cannot be mutated.
    pub fn build(judge: &'a Judge, source: &Source, largest_size: u64) -> Result<Option<Self>> {
        let path = source.location.to_string();
        (judge.machine).begin(&format!("Building the mutants of {path}"), None);
        if source.location.path().is_dir() {
            return Ok(pass_over(&path, "it is a folder, not one file"));
        }
        let Some(program) = judge.machine.build(source, Flavor::Plain)?.program else {
            return Ok(pass_over(&path, "it does not compile"));
        };
        let (text, family) = (program.main_text(), program.language.family);
        let Some(mutants) = mutants_of(text, family, Some(largest_size)) else {
            return Ok(pass_over(
                &path,
                "only C, C++, Python and Java can be mutated",
            ));
        };
        let stride = mutants.len().div_ceil(MOST_MUTANTS).max(1);
        let mutants: Vec<Mutant> = mutants.into_iter().step_by(stride).collect();
        let builder = Builder {
            judge,
            source,
            text,
            family,
        };
        let Some(built) = builder.build(&mutants)?.filter(|it| !it.members.is_empty()) else {
            return Ok(pass_over(&path, "no change to it was found that compiles"));
        };
        Ok(Some(Self {
            judge,
            path,
            program,
            mutants,
            built,
            allowances: HashMap::new(),
        }))
    }

    /// Runs the unchanged solution on every input. `None`, with a warning, if a stored test fails it.
    pub fn timed(mut self, table: &Table, inputs: &Inputs) -> Result<Option<Self>> {
        let language = &self.program.language;
        let unchanged = Target {
            program: &self.built.programs[0],
            mutant: Some(0),
            allowances: None,
        };
        let times = table.each(0..table.len(), |running, input| {
            let trial = table.run(running, unchanged, input)?;
            let times = (trial.outcome.cpu, trial.usage.cpu - trial.usage.start_up);
            Ok(trial.outcome.verdict.is_accepted().then_some(times))
        })?;
        if times[table.stored()].contains(&None) {
            let why = "it does not pass the stored tests once they are built into it";
            return Ok(pass_over(&self.path, why));
        } else if times.contains(&None) {
            self.warn_of_fault();
        }
        // A new JVM spends long on loading classes.
        let least = Duration::from_millis(if language.family == Family::Java {
            500
        } else {
            100
        });
        let limit = self.judge.limits(language).time;
        let mut left = TIME_PER_INPUT.mul_f64(language.time_factor * inputs.small.len() as f64);
        for (input, times) in times.into_iter().enumerate() {
            let Some((time, cost)) = times else { continue };
            // A short input can still be a long computation.
            if inputs.small.binary_search(&input).is_ok() {
                let Some(rest) = left.checked_sub(cost) else {
                    continue;
                };
                left = rest;
            }
            let most = (time * OVERHEAD).clamp(limit, limit * OVERHEAD);
            (self.allowances).insert(input, (least + time * SLOWDOWN).min(most));
        }
        Ok(Some(self))
    }

    /// Each mutant meets the stored tests, the `proposed` ones, small inputs and then large ones,
    /// until some fail it. Its fate is `Survived` until a test is chosen for it.
    pub fn try_mutants<'t>(
        &'t self,
        table: &Table<'t>,
        proposed: &[usize],
        inputs: &Inputs,
    ) -> Result<Vec<(TriedMutant, Row<'t>)>> {
        let (machine, members) = (self.judge.machine, &self.built.members);
        let activity = format!("Testing the mutants of {}", self.path);
        machine.begin(&activity, Some(members.len() as u64));
        let mut stored = Vec::from_iter(table.stored());
        stored.sort_by_key(|it| self.allowances[it]);
        table.each(members.iter(), |running, member| {
            let mutant = &self.mutants[member.number - 1];
            let mut row = Row::of(Target {
                program: &self.built.programs[member.program],
                mutant: Some(member.number),
                allowances: Some(&self.allowances),
            });
            let mut fill = |inputs, enough| table.fill_row(running, &mut row, inputs, enough);
            let most_large = if mutant.mistake.needs_scale() {
                usize::MAX
            } else {
                FEW_LARGE
            };
            let large = &inputs.large[..inputs.large.len().min(most_large)];
            let (is_caught, mut offers) = (!fill(&stored, 1)?.is_empty(), Vec::new());
            for (inputs, enough) in [
                (proposed, 1),
                (&inputs.small, ENOUGH_SMALL),
                (large, ENOUGH_LARGE),
            ] {
                if !is_caught && offers.is_empty() {
                    offers = fill(inputs, enough)?;
                }
            }
            // Of two that fail as many mutants, the longer is the likelier to fail other mistakes.
            offers.sort_by_key(|&it| Reverse(table.case(it).map_or(0, |it| it.input.len())));
            machine.advance(1);
            let tried = TriedMutant {
                path: self.path.clone(),
                mistake: mutant.mistake,
                line: mutant.changed_line(self.program.main_text()),
                fate: if is_caught {
                    Fate::Caught
                } else {
                    Fate::Survived
                },
            };
            Ok((tried, Row { offers, ..row }))
        })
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
        let message = format!(
            "{} itself fails on some random inputs, which are left out; see why with `minijudge stress`",
            self.path
        );
        warn(About::Solution, message);
    }
}

fn pass_over<T>(path: &str, why: &str) -> Option<T> {
    warn(
        About::Solution,
        format!("{path} has no mutants, because {why}"),
    );
    None
}
