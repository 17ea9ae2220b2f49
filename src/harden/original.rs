//! One right solution, and a row of the table for each of its mutants.
//!
//! Many mutants loop for ever, so none gets the whole time limit. It gets a multiple of what the
//! unchanged solution took on the same input.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use super::hardening::{Fate, TriedMutant};
use super::inputs::Inputs;
use super::mutants::{Holder, build_mutants, mutants_of};
use super::table::{OVERHEAD, Row, Table};
use crate::compile::{Flavor, Program, Source};
use crate::error::Result;
use crate::judge::{Case, Judge, SolutionRunner, Start};
use crate::language::Family;
use crate::warning::{About, warn};

/// Beyond this many in one solution, an even sample is tried.
const MOST_MUTANTS: usize = 600;
const SLOWDOWN: u32 = 20;
const LEAST_TIME: Duration = Duration::from_millis(100);
/// With this many small or large inputs that fail it, a mutant leaves choice enough.
const ENOUGH_SMALL: usize = 12;
const ENOUGH_LARGE: usize = 2;
/// The large inputs for a mistake that seldom needs one.
const FEW_LARGE: usize = 3;
/// What small inputs may cost on average, before a language's allowance. Beyond it, fewer are run.
const TIME_PER_INPUT: Duration = Duration::from_millis(5);
const FAULTY: &str =
    "itself fails on some random inputs, which are left out; see why with `minijudge stress`";

pub struct Original<'a> {
    judge: &'a Judge<'a>,
    path: String,
    pub program: Program,
    holders: Vec<Holder>,
    /// For the inputs that it passes, and that are worth their time.
    allowances: HashMap<usize, Duration>,
}

impl<'a> Original<'a> {
    /// `None`, with a warning, if it cannot be mutated.
    pub fn build(judge: &'a Judge, source: &Source, largest_size: u64) -> Result<Option<Self>> {
        let path = source.location.to_string();
        (judge.machine).begin(&format!("Building the mutants of {path}"), None);
        let pass_over = |why| Ok(pass_over(&path, why));
        if source.location.path().is_dir() {
            return pass_over("it is a folder, not one file");
        }
        let Some(program) = judge.machine.build(source, Flavor::Plain)?.program else {
            return pass_over("it does not compile");
        };
        let text = program.main_text();
        let Some(mutants) = mutants_of(text, program.language.family, Some(largest_size)) else {
            return pass_over("only C, C++, Python and Java can be mutated");
        };
        let stride = mutants.len().div_ceil(MOST_MUTANTS).max(1);
        let sample = mutants.into_iter().step_by(stride).collect();
        let holders = build_mutants(judge, &program, sample)?;
        if holders.iter().all(|(_, mutants)| mutants.is_empty()) {
            return pass_over("no change to it was found that compiles");
        }
        Ok(Some(Self {
            judge,
            path,
            program,
            holders,
            allowances: HashMap::new(),
        }))
    }

    /// Runs the unchanged solution on every input. `None`, with a warning, if a stored test fails it.
    pub fn timed(mut self, table: &Table, inputs: &Inputs) -> Result<Option<Self>> {
        let language = &self.program.language;
        let unchanged = Row::of(&self.holders[0].0, Some(0));
        let times = table.each(0..table.len(), |running, input| {
            let trial = table.run(running, &unchanged, input)?;
            let passed = trial.filter(|it| it.outcome.verdict.is_accepted());
            Ok(passed.map(|it| (it.outcome.cpu, it.usage.cpu - it.usage.start_up)))
        })?;
        if times[..table.stored()].contains(&None) {
            let why = "it does not pass the stored tests once they are built into it";
            return Ok(pass_over(&self.path, why));
        } else if times.contains(&None) {
            self.warn_of_fault();
        }
        // A new JVM spends long on loading classes.
        let is_java = language.family == Family::Java;
        let least = LEAST_TIME * if is_java { 5 } else { 1 };
        let limit = self.judge.limits(language).time;
        let mut left = TIME_PER_INPUT.mul_f64(language.time_factor * inputs.small.len() as f64);
        for (input, times) in times.into_iter().enumerate() {
            let Some((time, cost)) = times else { continue };
            // A short input can still be a long computation.
            if inputs.small.binary_search(&input).is_ok() {
                if cost > left {
                    continue;
                }
                left -= cost;
            }
            let most = (time * OVERHEAD).clamp(limit, limit * OVERHEAD);
            (self.allowances).insert(input, (least + time * SLOWDOWN).min(most));
        }
        Ok(Some(self))
    }

    /// Each mutant meets the stored tests, the chosen ones, small inputs and then large ones, until
    /// some fail it. Its fate is `Survived` until a test is chosen for it.
    pub fn try_mutants<'t, 'b: 't>(
        &'t self,
        table: &Table<'b>,
        inputs: &Inputs,
    ) -> Result<Vec<(TriedMutant, Row<'t>)>> {
        let mut members = Vec::new();
        for (program, mutants) in &self.holders {
            let rows = (1..).map(|number| Row::of(program, Some(number)));
            members.extend(mutants.iter().zip(rows));
        }
        members.sort_by_key(|it| it.0.sites[0].start);
        let machine = self.judge.machine;
        let count = Some(members.len() as u64);
        machine.begin(&format!("Testing the mutants of {}", self.path), count);
        let mut stored = Vec::from_iter(0..table.stored());
        stored.sort_by_key(|it| self.allowances[it]);
        table.each(members.into_iter(), |running, (mutant, mut row)| {
            row.allowances = Some(&self.allowances);
            let few = (inputs.large.get(..FEW_LARGE)).filter(|_| !mutant.mistake.needs_scale());
            let stages = [
                (&table.chosen[..], 1),
                (&inputs.small, ENOUGH_SMALL),
                (few.unwrap_or(&inputs.large), ENOUGH_LARGE),
            ];
            let fate = match table.fill_row(running, &mut row, &stored, 1)?[..] {
                [] => Fate::Survived,
                _ => Fate::Caught,
            };
            for (inputs, enough) in stages {
                if fate == Fate::Survived && row.offers.is_empty() {
                    row.offers = table.fill_row(running, &mut row, inputs, enough)?;
                }
            }
            // Of two that fail as many mutants, the longer is the likelier to fail other mistakes.
            (row.offers).sort_by_key(|&it| Reverse(inputs.profiles[it].bytes));
            machine.advance(1);
            let tried = TriedMutant {
                path: self.path.clone(),
                mistake: mutant.mistake,
                line: mutant.changed_line(self.program.main_text()),
                fate,
            };
            Ok((tried, row))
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
        warn(About::Solution, format!("{} {FAULTY}", self.path));
    }
}

fn pass_over<T>(path: &str, why: &str) -> Option<T> {
    let message = format!("{path} has no mutants, because {why}");
    warn(About::Solution, message);
    None
}
