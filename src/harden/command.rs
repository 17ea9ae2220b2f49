//! Hardens one problem: tests for its wrong solutions, then for mutants, then for kinds of input.
//! A test that is there for the first also serves for the others.

use super::hardening::{Finding, Hardening};
use super::mutate::cover_mutants;
use super::search;
use super::suspects::{Suspect, right_ones};
use super::table::{Row, Table};
use crate::error::{Error, Result};
use crate::judge::{Suite, pool};
use crate::stress::{Plan, StressTest};

pub fn harden(
    suite: &Suite,
    stress_test: &StressTest,
    suspects: &[Suspect],
    plan: Plan,
    mutate: bool,
) -> Result<Hardening> {
    if suspects.is_empty() && !mutate {
        return Err(Error::usage(
            "there are no solutions to try; name some, or put them under the problem's solutions/",
        ));
    }
    let (judge, jobs) = (suite.judge, suite.judge.machine.jobs);
    let mut hardening = search::judge_on_stored_tests(suite, suspects)?;
    let solutions = &mut hardening.solutions;
    let mut table = Table {
        suite,
        candidates: search::counterexamples(stress_test, suspects, solutions, plan, mutate)?,
        chosen: Vec::new(),
    };
    let is_wrong = |&at: &usize| solutions[at].finding == Finding::Escapes;
    let wrong = Vec::from_iter((0..suspects.len()).filter(is_wrong));
    let programs = pool::map(jobs, wrong.iter(), |&at| suspects[at].build(judge))?;
    let found = Vec::from_iter(table.stored()..table.len());
    let mut rows = table.each(programs.iter(), |running, program| {
        let mut row = Row::of(program, None);
        row.offers = table.fill_row(running, &mut row, &found, usize::MAX)?;
        Ok(row)
    })?;
    table.cover(&mut rows, usize::MAX, |_| Ok(true))?;
    if mutate {
        let sources = right_ones(judge, suspects, solutions);
        hardening.mutants = Some(cover_mutants(
            &mut table,
            &stress_test.space,
            &sources,
            plan,
        )?);
    }

    table.fill(&mut Vec::from_iter(&mut rows), &table.chosen, usize::MAX)?;
    for test in table.chosen.clone() {
        let mut proposal = table.candidate(test).clone();
        for (&at, row) in wrong.iter().zip(&rows).filter(|(_, row)| row.fails(test)) {
            proposal.fails.push((at, row.cells[&test]));
            solutions[at].finding = Finding::Exposed;
        }
        hardening.proposals.push(proposal);
    }
    judge.require_some_answer().map(|()| hardening)
}
