//! Puts inputs in the table, each once, with the reference's answers.

use std::collections::HashSet;

use super::profile::Profile;
use crate::error::Result;
use crate::harden::hardening::Proposal;
use crate::harden::table::Table;
use crate::judge::Case;
use crate::stress::{Draft, Given, Round, Run, Setup, search_with};
use crate::units::MB;
use crate::verify::bounds::SpecBounds;
use crate::warning::{About, warn};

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

impl<'g, 'a> Gathering<'g, 'a> {
    pub fn new(table: &'g mut Table<'a>, setup: &'g Setup) -> Result<Self> {
        let bounds = setup.space.spec.as_ref().map(SpecBounds::new);
        let (mut inputs, mut seen) = (Inputs::default(), HashSet::new());
        for input in 0..table.len() {
            let case = table.case(input)?;
            seen.insert(case.input.digest()?);
            inputs.profiles.push(Profile::of(&case, bounds.as_ref())?);
        }
        Ok(Self {
            table,
            setup,
            bounds,
            inputs,
            seen,
            small_bytes: 0,
        })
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
    let findings = search_with(setup, Given(rounds.collect()), &mut |played| {
        cases.push(played.is_answered.then(|| played.case.clone()))
    });
    if findings.sizes_reached.is_some() && setup.plan.max_size.is_none() {
        let message = "the reference got slow, so the inputs for the mutants stay below the largest \
            sizes; use a faster one to go further";
        warn(About::Inputs, message);
    }
    findings.error.map_or(Ok(cases), Err)
}
