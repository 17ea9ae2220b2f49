//! Measures the tests with mutants of the right solutions, and proposes tests for those that pass.
//!
//! A mutant meets the stored tests, then the tests proposed so far, then random inputs. One that
//! passes them all may be as right as its original, so it is listed and not held against the tests.

mod build;
mod choice;
mod gaps;
mod inputs;
mod original;
mod runs;

use super::mutants::{ChangedLine, Mistake};
use super::suspects::Suspect;
use super::{Examined, Finding, HardenOptions, Hardening};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::judge::{Case, InputSpace, Judge, Reference, Start, Suite};
use crate::problem;
use crate::stress::DEFAULT_ROUNDS;
use crate::warning::{About, warn};
pub use gaps::GapTest;
use gaps::Profile;
use original::Original;

/// There are many mutants, so each gets this many times fewer inputs than a solution does.
const ROUNDS_PER_INPUT: u64 = 4;
/// Tests for gaps are added only while the proposed tests are fewer than this.
const MOST_TESTS: usize = 10;

pub struct TriedMutant {
    /// Its original's.
    pub path: String,
    pub mistake: Mistake,
    pub line: ChangedLine,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// A stored test fails it.
    Caught,
    /// The proposal at this position fails it.
    Exposed(usize),
    Survived,
}

impl Fate {
    pub fn is_exposed(self) -> bool {
        matches!(self, Self::Exposed(_))
    }
}

/// The problem's accepted solutions; else those named that proved right; else the reference.
pub fn originals(judge: &Judge, suspects: &[Suspect], examined: &[Examined]) -> Vec<Source> {
    let passing = suspects
        .iter()
        .zip(examined)
        .filter(|(_, it)| it.finding == Finding::Passes);
    let mut right: Vec<&Suspect> = passing.map(|(it, _)| it).collect();
    if right.iter().any(|it| it.is_known_right()) {
        right.retain(|it| it.is_known_right());
    }
    match &judge.problem.reference {
        Some(problem::ReferenceSource::Program(location)) if right.is_empty() => {
            vec![judge.source(location)]
        }
        _ => right.iter().map(|it| it.source.clone()).collect(),
    }
}

/// Adds the mutants to `hardening`, and the tests that they call for.
pub fn mutate(
    suite: &Suite,
    space: &InputSpace,
    originals: &[Source],
    options: &HardenOptions,
    hardening: &mut Hardening,
) -> Result<()> {
    let judge = suite.judge;
    let rounds = options.plan.budget.rounds().unwrap_or(DEFAULT_ROUNDS);
    let count = rounds.div_ceil(ROUNDS_PER_INPUT);
    let inputs = inputs::draw(judge, space, options.plan.seed, count, options.max_size)?;
    let (mut tried, mut mutated) = (Vec::new(), Vec::new());
    for source in originals {
        let path = &source.location;
        let pass_over = |why| {
            warn(
                About::Solution,
                format!("{path} has no mutants, because {why}"),
            )
        };
        (judge.machine).begin(&format!("Building the mutants of {path}"), None);
        match Original::build(judge, source, space.largest_size())? {
            Err(why) => pass_over(why),
            Ok(original) => match original.try_mutants(suite, &inputs, &mut hardening.proposals)? {
                None => pass_over("it does not pass the stored tests once they are built into it"),
                Some(mutants) => {
                    tried.extend(mutants);
                    mutated.push(original);
                }
            },
        }
    }
    if tried.is_empty() {
        return Err(Error::usage(
            "there is nothing to mutate; put a C, C++, Python or Java file that passes the tests in solutions/accepted/, or name one",
        ));
    }
    // Tests that let no wrong mutant through are left as their setter made them.
    if tried.iter().any(|it| it.fate.is_exposed()) {
        judge.machine.begin("Looking for gaps in the tests", None);
        let stored = (0..suite.tests.len()).map(|at| Profile::of(&suite.case(at)?, space));
        let proposed =
            (hardening.proposals.iter()).map(|it| Profile::of(&it.counterexample.case, space));
        let tested = stored.chain(proposed).collect::<Result<Vec<_>>>()?;
        let room = MOST_TESTS.saturating_sub(hardening.proposals.len());
        let confirm = |case: &Case| confirmed(judge, &mutated, case);
        hardening.gap_tests = gaps::fill(space, &tested, &inputs.all(), room, confirm)?;
    }
    hardening.mutants = Some(tried);
    Ok(())
}

/// The case as it may be stored, from cold runs: the reference answers again, and each of
/// `originals` must pass.
fn confirmed(judge: &Judge, originals: &[Original], case: &Case) -> Result<Option<Case>> {
    let case = Case {
        answer: Reference::new(judge, Start::Cold)?.answer(&case.input)?,
        ..case.clone()
    };
    for original in originals {
        if !original.passes(&case)? {
            return Ok(None);
        }
    }
    Ok(Some(case))
}
