//! Puts inputs in the table, each once, with the reference's answers.

use std::collections::HashSet;

use super::profile::Profile;
use crate::compile::Program;
use crate::error::Result;
use crate::harden::hardening::Proposal;
use crate::harden::table::Table;
use crate::judge::{Case, InputSpace};
use crate::stress::{self, Budget, Builds, Checks, Draft, Given, Plan, Round, Run, Setup};
use crate::units::MB;
use crate::verify::bounds::SpecBounds;
use crate::warning::{About, warn};

/// There are many mutants, so each gets this many times fewer inputs than a solution does.
const ROUNDS_PER_INPUT: u64 = 4;
/// Small inputs are held in memory.
const MOST_SMALL_BYTES: u64 = 64 * MB;
const LARGEST_SMALL: u64 = MB / 16;

/// By their numbers in the table.
#[derive(Default)]
pub struct Inputs {
    pub small: Vec<usize>,
    pub large: Vec<usize>,
    /// For every input of the table.
    pub profiles: Vec<Profile>,
}

pub struct Gathering<'g, 'a> {
    pub table: &'g mut Table<'a>,
    pub setup: &'g Setup<'g>,
    pub inputs: Inputs,
    bounds: Option<SpecBounds<'g>>,
    seen: HashSet<[u8; 32]>,
    small_bytes: u64,
}

/// Adds them to the table. `right` is a right solution.
pub fn gather(
    table: &mut Table,
    space: &InputSpace,
    right: &Program,
    mut plan: Plan,
) -> Result<Inputs> {
    let judge = table.suite.judge;
    let count = (plan.budget.rounds().unwrap_or(stress::DEFAULT_ROUNDS)).div_ceil(ROUNDS_PER_INPUT);
    plan.budget = Budget::Unlimited;
    plan.needs_answers = true;
    judge.machine.begin("Making inputs for mutants", None);
    // Beside a generator program, the spec may be looser than the problem.
    let trusted = space.spec.as_ref().filter(|_| space.program.is_none());
    let crowded = trusted.map(|it| InputSpace::with_spec(judge, Some(&it.crowded()), &[]));
    let crowded = crowded.transpose()?;
    let builds = Builds::untrusted(judge, right);
    let spaces = [space, crowded.as_ref().unwrap_or(space)];
    let [plain, crowded] = spaces.map(|it| Setup::new(it, &builds, Checks::Answers, plan));
    let mut gathering = Gathering::new(table, &plain)?;
    gathering.draw(&crowded, count)?;
    if let Some(spec) = trusted {
        if plan.max_size.is_none() {
            gathering.add_extremes(spec)?;
        }
        gathering.grow(spec)?;
    }
    Ok(gathering.inputs)
}

impl<'g, 'a> Gathering<'g, 'a> {
    fn new(table: &'g mut Table<'a>, setup: &'g Setup) -> Result<Self> {
        let mut all = Self {
            table,
            setup,
            inputs: Inputs::default(),
            bounds: setup.space.spec.as_ref().map(SpecBounds::new),
            seen: HashSet::new(),
            small_bytes: 0,
        };
        for input in 0..all.table.len() {
            let case = all.table.case(input)?;
            all.seen.insert(case.input.digest()?);
            all.inputs.profiles.push(all.profile(&case)?);
        }
        Ok(all)
    }

    pub fn profile(&self, case: &Case) -> Result<Profile> {
        Profile::of(case, self.bounds.as_ref())
    }

    pub fn add(&mut self, case: Case, is_large: bool, note: Option<&'static str>) -> Result<()> {
        let bytes = case.input.len() + case.answer.len();
        let bytes = if is_large { 0 } else { bytes };
        let has_room = bytes <= LARGEST_SMALL && self.small_bytes + bytes <= MOST_SMALL_BYTES;
        if has_room && self.seen.insert(case.input.digest()?) {
            self.small_bytes += bytes;
            let profile = self.profile(&case)?;
            self.inputs.profiles.push(Profile { note, ..profile });
            match is_large {
                true => self.inputs.large.push(self.table.len()),
                false => self.inputs.small.push(self.table.len()),
            }
            self.table.candidates.push(Proposal::new(case, None));
        }
        Ok(())
    }
}

/// `None` for an input that is not valid, or that the reference does not answer.
pub fn answered<'a>(
    setup: &'a Setup,
    drafts: impl IntoIterator<Item = Draft<'a>>,
) -> Result<Vec<Option<Case>>> {
    let rounds = drafts.into_iter().map(|it| Round::new(it, Run::Unjudged));
    let mut cases = Vec::new();
    let findings = stress::search_with(setup, Given(rounds.collect()), &mut |played| {
        cases.push(played.is_answered.then(|| played.case.clone()))
    });
    if findings.sizes_reached.is_some() && setup.plan.max_size.is_none() {
        let message = "the reference got slow, so the inputs for the mutants stay below the largest \
            sizes; use a faster one to go further";
        warn(About::Inputs, message);
    }
    findings.error.map_or(Ok(cases), Err)
}
