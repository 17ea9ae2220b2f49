//! The inputs that all mutants share: many small ones, and a few large.

mod gathering;
mod growth;
pub mod profile;
mod random;

use super::table::Table;
use crate::compile::Program;
use crate::error::Result;
use crate::judge::InputSpace;
use crate::stress::{Budget, Builds, Checks, DEFAULT_ROUNDS, Plan, Setup};
pub use gathering::Inputs;

/// There are many mutants, so each gets this many times fewer inputs than a solution does.
const ROUNDS_PER_INPUT: u64 = 4;

/// Adds them to the table. `right` is a right solution.
pub fn gather(
    table: &mut Table,
    space: &InputSpace,
    right: &Program,
    plan: Plan,
) -> Result<Inputs> {
    let (judge, mut plan) = (table.suite.judge, plan);
    let count = (plan.budget.rounds().unwrap_or(DEFAULT_ROUNDS)).div_ceil(ROUNDS_PER_INPUT);
    (plan.budget, plan.needs_answers) = (Budget::Unlimited, true);
    judge.machine.begin("Making inputs for mutants", None);
    // Beside a generator program, the spec may be looser than the problem.
    let trusted = space.spec.as_ref().filter(|_| space.program.is_none());
    let crowded = trusted.map(|it| InputSpace::with_spec(judge, Some(&it.crowded()), &[]));
    let (crowded, builds) = (crowded.transpose()?, Builds::untrusted(judge, right));
    let spaces = [space, crowded.as_ref().unwrap_or(space)];
    let [plain, crowded] = spaces.map(|it| Setup::new(it, &builds, Checks::Answers, plan));
    let mut gathering = gathering::Gathering::new(table, &plain)?;
    gathering.draw(&crowded, count)?;
    if let Some(spec) = trusted {
        if plan.max_size.is_none() {
            gathering.add_extremes(spec)?;
        }
        gathering.grow(spec)?;
    }
    Ok(gathering.inputs)
}
