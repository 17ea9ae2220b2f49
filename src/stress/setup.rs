//! What the hunts and the workers of one search share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::builds::Builds;
use super::clock::Clock;
use super::constants::Constants;
use super::plan::{Checks, HuntKind, Plan};
use super::reach::Reach;
use crate::compile::Program;
use crate::error::Result;
use crate::judge::{InputSpace, Judge, Reference, Start};
use crate::spec::Spec;

/// Up to this many inputs are all run before anything else is tried.
const FEW_INPUTS: u64 = 2000;
/// With more, a budget of time would hardly see the end of them.
const MOST_LISTED: u64 = 100_000;

pub struct Setup<'a> {
    pub judge: &'a Judge<'a>,
    pub space: &'a InputSpace<'a>,
    pub builds: &'a Builds<'a>,
    pub checks: Checks,
    pub plan: Plan,
    pub(super) clock: Clock,
    pub(super) reach: Reach,
    pub(super) spot_checks: SpotChecks,
    hinted: OnceLock<Option<Spec>>,
    input_count: OnceLock<Option<u64>>,
}

/// Chooses the warm passes that are played again cold.
#[derive(Default)]
pub struct SpotChecks {
    passes: AtomicU64,
    /// An input has passed warm and failed cold.
    pub was_misled: AtomicBool,
}

impl<'a> Setup<'a> {
    /// A budget of time runs from now.
    pub fn new(space: &'a InputSpace, builds: &'a Builds, checks: Checks, plan: Plan) -> Self {
        Self {
            judge: builds.judge,
            space,
            builds,
            checks,
            plan,
            clock: Clock::start(),
            reach: Reach::new(builds.judge.time_limit(), space.largest_size(), plan),
            spot_checks: SpotChecks::default(),
            hinted: OnceLock::new(),
            input_count: OnceLock::new(),
        }
    }

    /// `None` unless the plan may run them all. Beside a generator, the spec may allow too much.
    pub(super) fn input_count(&self) -> Option<u64> {
        let Self { space, plan, .. } = self;
        let may_list = plan.hunts.contains(&HuntKind::Every)
            && space.program.is_none()
            && self.reach.top == space.largest_size();
        let most = plan.budget.rounds().unwrap_or(MOST_LISTED);
        let count = || {
            space
                .spec
                .as_ref()
                .filter(|_| may_list)?
                .count_quickly(most)
        };
        self.input_count.get_or_init(count).filter(|&it| it > 0)
    }

    pub(super) fn has_few_inputs(&self) -> bool {
        let few = self.plan.budget.rounds().unwrap_or(FEW_INPUTS);
        self.input_count().is_some_and(|it| it <= few)
    }

    /// The spec, with the numbers in the programs' sources as values to try.
    pub(super) fn hinted_spec(&self) -> Result<Option<&Spec>> {
        let numbers = self.constants()?.numbers;
        let hinted = || Some(self.space.spec.as_ref()?.with_hints(&numbers));
        Ok(self.hinted.get_or_init(hinted).as_ref())
    }

    pub(super) fn constants(&self) -> Result<Constants> {
        Ok(Constants::of(
            self.programs()?.iter().flat_map(|it| it.texts()),
        ))
    }

    /// The solution, and then the reference if that is a program and is in use.
    pub(super) fn programs(&self) -> Result<Vec<&'a Program>> {
        let mut programs = vec![self.builds.plain];
        if self.checks == Checks::Answers {
            programs.extend(Reference::new(self.judge, Start::Cold)?.program());
        }
        Ok(programs)
    }
}

impl SpotChecks {
    /// The first is always due, which shows at once if warm runs are no guide to this program.
    pub fn is_due(&self) -> bool {
        let passes = self.passes.fetch_add(1, Ordering::Relaxed);
        let one_in = match passes {
            _ if self.was_misled.load(Ordering::Relaxed) => 16,
            ..1000 => 100,
            _ => 1000,
        };
        passes.is_multiple_of(one_in)
    }
}
