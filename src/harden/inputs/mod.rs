//! The inputs that all mutants share: many small ones, and a few large.

mod gathering;
mod growth;
pub mod profile;
mod random;

use super::table::Table;
use crate::compile::Program;
use crate::error::Result;
use crate::judge::{Generator, InputSpace};
use crate::spec::Recipes;
use crate::stress::{Budget, Builds, Checks, DEFAULT_ROUNDS, Draft, Plan, Setup};
pub use gathering::Inputs;
use gathering::{Gathering, answered};
use growth::Grower;
use profile::Norms;

/// There are many mutants, so each gets this many times fewer inputs than a solution does.
const ROUNDS_PER_INPUT: u64 = 4;

/// Adds them to the table. `program` is a right solution.
pub fn gather(
    table: &mut Table,
    space: &InputSpace,
    program: &Program,
    plan: Plan,
) -> Result<Inputs> {
    let judge = table.suite.judge;
    let count = (plan.budget.rounds().unwrap_or(DEFAULT_ROUNDS)).div_ceil(ROUNDS_PER_INPUT);
    judge.machine.begin("Making inputs for mutants", None);
    let mut gathering = Gathering::new(table, space.spec.as_ref())?;
    // Beside a generator program, the spec may be looser than the problem.
    let trusted = space.spec.as_ref().filter(|_| space.program.is_none());
    let crowded = trusted.map(|it| InputSpace::with_spec(judge, Some(&it.crowded()), &[]));
    let crowded = crowded.transpose()?;
    let builds = Builds::untrusted(judge, program);
    let plan = Plan {
        budget: Budget::Unlimited,
        needs_answers: true,
        ..plan
    };
    let setups = [space, crowded.as_ref().unwrap_or(space)];
    let setups = setups.map(|it| Setup::new(it, &builds, Checks::Answers, plan));
    random::draw(&mut gathering, &setups, count)?;
    if let Some(spec) = trusted.filter(|_| plan.max_size.is_none()) {
        let recipes = &Recipes::new(spec, plan.seed);
        let extremes = recipes.extremes().map(|recipe| {
            let make = move |_: &mut Generator| {
                Ok(recipes.instance(&recipe, 1.0)?.map(|it| it.input.into()))
            };
            Draft::Made(Box::new(make))
        });
        for case in answered(&setups[0], extremes)?.into_iter().flatten() {
            gathering.add(case, true, None)?;
        }
    }
    if let Some(spec) = trusted {
        let mut grower = Grower {
            norms: Norms::among(&gathering.inputs.profiles),
            gathering: &mut gathering,
            setup: &setups[0],
            spec,
        };
        grower.run()?;
    }
    Ok(gathering.inputs)
}
