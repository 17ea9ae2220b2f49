//! Hardens one problem: tests for its wrong solutions, then for mutants, then for kinds of input.
//! A test that is there for the first also serves for the others.

use super::hardening::{Fate, Hardening, TriedMutant};
use super::original::Original;
use super::suspects::{Finding, Suspect, right_ones};
use super::table::{Row, Table};
use super::{inputs, kinds, search};
use crate::error::{Error, Result};
use crate::judge::{Case, InputSpace, Reference, Start, Suite, pool};
use crate::stress::{Counterexample, Plan, StressTest};

const NOTHING_TO_MUTATE: &str = "there is nothing to mutate; put a C, C++, Python or Java file that \
    passes the tests in solutions/accepted/, or name one";

pub fn harden(
    suite: &Suite,
    stress_test: &StressTest,
    mut suspects: Vec<Suspect>,
    plan: Plan,
    mutate: bool,
) -> Result<Hardening> {
    if suspects.is_empty() && !mutate {
        return Err(Error::usage(
            "there are no solutions to try; name some, or put them under the problem's solutions/",
        ));
    }
    let judge = suite.judge;
    let jobs = judge.machine.jobs;
    let errors = search::judge_on_stored_tests(suite, &mut suspects)?;
    let mut table = Table {
        suite,
        candidates: search::counterexamples(stress_test, &mut suspects, plan, mutate)?,
        chosen: Vec::new(),
    };
    let is_wrong = |&at: &usize| suspects[at].finding == Finding::Escapes;
    let wrong = Vec::from_iter((0..suspects.len()).filter(is_wrong));
    let programs = pool::map(jobs, wrong.iter(), |&at| suspects[at].build(judge))?;
    let found = Vec::from_iter(table.stored()..table.len());
    let mut rows = table.each(programs.iter(), |running, program| {
        let mut row = Row::of(program, None);
        row.offers = table.fill_row(running, &mut row, &found, usize::MAX)?;
        Ok(row)
    })?;
    table.cover(&mut rows, usize::MAX, |_| Ok(true))?;
    let mutants = mutate.then(|| cover_mutants(&mut table, &stress_test.space, &suspects, plan));
    let mutants = mutants.transpose()?;

    table.fill(&mut Vec::from_iter(&mut rows), &table.chosen, usize::MAX)?;
    let mut proposals = Vec::new();
    for test in table.chosen.clone() {
        let mut proposal = table.candidate(test).clone();
        for (&at, row) in wrong.iter().zip(&rows).filter(|(_, row)| row.fails(test)) {
            proposal.fails.push((at, row.cells[&test]));
            suspects[at].finding = Finding::Exposed;
        }
        proposals.push(proposal);
    }
    judge.require_some_answer()?;
    Ok(Hardening {
        solutions: suspects,
        mutants,
        proposals,
        errors,
    })
}

/// Tests for the mutants of the right solutions, and then for the kinds of input that no test has.
fn cover_mutants(
    table: &mut Table,
    space: &InputSpace,
    suspects: &[Suspect],
    plan: Plan,
) -> Result<Vec<TriedMutant>> {
    let judge = table.suite.judge;
    let mut built = Vec::new();
    let mut originals = Vec::new();
    for source in &right_ones(judge, suspects) {
        built.extend(Original::build(judge, source, space.largest_size())?);
    }
    let first = built.first().ok_or(Error::usage(NOTHING_TO_MUTATE))?;
    let inputs = inputs::gather(table, space, &first.program, plan)?;
    for original in built {
        originals.extend(original.timed(table, &inputs)?);
    }
    originals.first().ok_or(Error::usage(NOTHING_TO_MUTATE))?;
    let mut tried = Vec::new();
    for original in &originals {
        tried.extend(original.try_mutants(table, &inputs)?);
    }
    let (mut mutants, mut rows): (Vec<_>, Vec<_>) = tried.into_iter().unzip();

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
