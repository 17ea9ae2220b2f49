//! Tests for the mutants of the right solutions, and then for the kinds of input that no test has.

use super::hardening::{Fate, TriedMutant};
use super::original::Original;
use super::table::Table;
use super::{inputs, kinds};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::judge::{Case, InputSpace, Reference, Start};
use crate::stress::{Counterexample, Plan};

const NOTHING_TO_MUTATE: &str = "there is nothing to mutate; put a C, C++, Python or Java file that \
    passes the tests in solutions/accepted/, or name one";

pub fn cover_mutants(
    table: &mut Table,
    space: &InputSpace,
    sources: &[Source],
    plan: Plan,
) -> Result<Vec<TriedMutant>> {
    let (judge, mut built, mut originals) = (table.suite.judge, Vec::new(), Vec::new());
    for source in sources {
        built.extend(Original::build(judge, source, space.largest_size())?);
    }
    let first = built.first().ok_or(Error::usage(NOTHING_TO_MUTATE))?;
    let inputs = inputs::gather(table, space, &first.program, plan)?;
    for original in built {
        originals.extend(original.timed(table, &inputs)?);
    }
    originals.first().ok_or(Error::usage(NOTHING_TO_MUTATE))?;
    let (mut mutants, mut rows) = (Vec::new(), Vec::new());
    for original in &originals {
        for (mutant, row) in original.try_mutants(table, &inputs)? {
            mutants.push(mutant);
            rows.push(row);
        }
    }

    // A test is stored only after cold runs: the reference answers again, and each original passes.
    let confirm = |case: &mut Case| {
        case.answer = Reference::new(judge, Start::Cold)?.answer(&case.input)?;
        (originals.iter()).try_fold(true, |all, it| Ok(all && it.passes(case)?))
    };
    table.cover(&mut rows, usize::MAX, confirm)?;
    let mut running = None;
    for (mutant, row) in mutants.iter_mut().zip(&rows) {
        let Some(at) = row.first_failure(&table.chosen) else {
            continue;
        };
        mutant.fate = Fate::Exposed(at);
        // A mutant that reads what it never wrote may pass when it is run again.
        if table.candidate(table.chosen[at]).counterexample.is_none()
            && let Ok(Some(trial)) = table.run(&mut running, row, table.chosen[at])
            && !trial.outcome.verdict.is_accepted()
        {
            let test = table.candidate(table.chosen[at]);
            test.counterexample = Some(Counterexample::new(test.case.clone(), true, trial));
        }
    }
    let are_weak = mutants.iter().any(|it| it.fate.is_exposed());
    kinds::cover_kinds(table, &inputs.profiles, are_weak, confirm)?;
    Ok(mutants)
}
