//! Hardens one problem: tests for its wrong solutions, then for mutants, then for kinds of input.
//! A test that is there for the first also serves for the others.

use std::collections::HashMap;

use super::cover::cover;
use super::hardening::{Fate, Finding, Hardening, Proposal, TriedMutant};
use super::inputs::{self, profile::Norms};
use super::kinds::{self, Kind, Urgency};
use super::original::Original;
use super::search;
use super::suspects::{Suspect, right_ones};
use super::table::{Row, Running, Table};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::judge::{Case, InputSpace, Judge, Reference, Start, Suite, pool};
use crate::spec::Range;
use crate::stress::{Counterexample, Plan, StressTest};

/// Tests for kinds of input are added only while the proposed tests are fewer than this.
const MOST_TESTS: usize = 10;
/// A test with one of few answers tells little, since a wrong program may well give the same.
const MOST_YES_OR_NO_TESTS: usize = 24;
const NOTHING_TO_MUTATE: &str = "there is nothing to mutate; put a C, C++, Python or Java file that \
    passes the tests in solutions/accepted/, or name one";

pub struct HardenOptions<'a> {
    pub plan: Plan,
    pub ranges: &'a [Range],
    pub mutate: bool,
}

/// The tests so far.
struct Choice<'a> {
    table: Table<'a>,
    /// By their numbers in the table, in the order in which they were chosen.
    tests: Vec<usize>,
    proposals: HashMap<usize, Proposal>,
}

pub fn harden(
    suite: &Suite,
    stress_test: &StressTest,
    suspects: &[Suspect],
    options: &HardenOptions,
) -> Result<Hardening> {
    if suspects.is_empty() && !options.mutate {
        return Err(Error::usage(
            "there are no solutions to try; name some, or put them under the problem's solutions/",
        ));
    }
    let (
        judge,
        &HardenOptions {
            plan,
            ranges,
            mutate,
        },
    ) = (suite.judge, options);
    let mut hardening = search::judge_on_stored_tests(suite, suspects)?;
    let solutions = &mut hardening.solutions;
    let found = search::counterexamples(stress_test, suspects, solutions, plan, mutate)?;
    let is_wrong = |&at: &usize| solutions[at].finding == Finding::Escapes;
    let wrong = Vec::from_iter((0..suspects.len()).filter(is_wrong));
    let programs = pool::map(judge.machine.jobs, wrong.iter(), |&at| {
        suspects[at].build(judge)
    })?;

    let mut choice = Choice {
        table: Table::new(suite),
        tests: Vec::new(),
        proposals: HashMap::new(),
    };
    let mut rows = Vec::from_iter(programs.iter().map(Row::of_solution));
    choice.cover_solutions(&mut rows, found)?;
    if mutate {
        let sources = right_ones(judge, suspects, solutions);
        hardening.mutants = Some(choice.cover_mutants(&stress_test.space, &sources, plan)?);
    }
    let Choice {
        table,
        tests,
        mut proposals,
    } = choice;
    table.fill(&mut Vec::from_iter(&mut rows), &tests, usize::MAX)?;
    for test in tests {
        let failed = wrong.iter().zip(&rows).filter(|(_, row)| row.fails(test));
        let fails = Vec::from_iter(failed.map(|(&at, row)| (at, row.cells[&test])));
        for &(at, _) in &fails {
            hardening.solutions[at].finding = Finding::Exposed;
        }
        (hardening.proposals).extend(proposals.remove(&test).map(|it| Proposal { fails, ..it }));
    }
    judge.require_some_answer().map(|()| hardening)
}

impl<'a> Choice<'a> {
    fn cover_solutions(&mut self, rows: &mut [Row<'a>], found: Vec<Counterexample>) -> Result<()> {
        self.table.suite.judge.machine.begin("Choosing tests", None);
        let mut inputs = Vec::new();
        for counterexample in found {
            let mut proposal = Proposal::new(counterexample.case.clone());
            let input = self.table.add(proposal.case.clone());
            proposal.counterexample = Some(counterexample);
            self.proposals.insert(input, proposal);
            inputs.push(input);
        }
        self.table.each(rows.iter_mut(), |running, row| {
            row.offers = self.table.fill_row(running, row, &inputs, usize::MAX)?;
            Ok(())
        })?;
        cover(
            &self.table,
            Vec::from_iter(rows),
            &mut self.tests,
            usize::MAX,
            |_| Ok(true),
        )
    }

    fn cover_mutants(
        &mut self,
        space: &InputSpace,
        sources: &[Source],
        plan: Plan,
    ) -> Result<Vec<TriedMutant>> {
        let (judge, nothing_to_mutate) =
            (self.table.suite.judge, || Error::usage(NOTHING_TO_MUTATE));
        let mut built = Vec::new();
        for source in sources {
            built.extend(Original::build(judge, source, space.largest_size())?);
        }
        let first = built.first().ok_or_else(nothing_to_mutate)?;
        let inputs = inputs::gather(&mut self.table, space, &first.program, plan)?;
        let (table, tests, proposals) = (&self.table, &mut self.tests, &mut self.proposals);
        let (mut originals, mut tried) = (Vec::new(), Vec::new());
        for original in built {
            originals.extend(original.timed(table, &inputs)?);
        }
        for original in &originals {
            tried.extend(original.try_mutants(table, tests, &inputs)?);
        }
        originals.first().ok_or_else(nothing_to_mutate)?;

        judge.machine.begin("Choosing tests", None);
        let mut confirm = |input| {
            let case = confirmed(judge, &originals, table.case(input)?)?;
            Ok(case
                .map(|it| proposals.insert(input, Proposal::new(it)))
                .is_some())
        };
        let rows = Vec::from_iter(tried.iter_mut().map(|(_, row)| row));
        cover(table, rows, tests, usize::MAX, &mut confirm)?;
        let exposed = tried
            .iter()
            .any(|(_, row)| row.first_failure(tests).is_some());
        let norms = Norms::among(&inputs.profiles);
        let tested = Vec::from_iter(table.stored().chain(tests.clone()));
        let mut kinds = kinds::untested(&inputs.profiles, &norms, &tested);
        let is_one_sided =
            norms.has_few_answers && kinds.iter().any(|it| it.urgency == Urgency::LargeInput);
        // Otherwise the tests are left as their setter made them.
        if exposed || is_one_sided {
            let room = if norms.has_few_answers {
                MOST_YES_OR_NO_TESTS
            } else {
                MOST_TESTS
            };
            let rows = Vec::from_iter(kinds.iter_mut().map(|it| &mut it.row));
            cover(table, rows, tests, room, &mut confirm)?;
        }
        for Kind {
            urgency,
            words,
            row,
        } in kinds
        {
            let test = row
                .first_failure(tests)
                .and_then(|at| proposals.get_mut(&tests[at]));
            let is_spare = matches!(urgency, Urgency::NewAnswer(_));
            if let Some(test) = test.filter(|it| it.gaps.is_empty() || !is_spare) {
                test.gaps.push(words);
            }
        }
        let mut running = Running::default();
        for (mutant, row) in &mut tried {
            if let (Some(at), Some(target)) = (row.first_failure(tests), row.target) {
                mutant.fate = Fate::Exposed(at);
                let test = proposals
                    .get_mut(&tests[at])
                    .filter(|it| it.counterexample.is_none());
                // A mutant that reads what it never wrote may pass when it is run again.
                if let Some(test) = test
                    && let Ok(trial) = table.run(&mut running, target, tests[at])
                    && !trial.outcome.verdict.is_accepted()
                {
                    test.counterexample = Some(Counterexample::new(test.case.clone(), true, trial));
                }
            }
        }
        Ok(tried.into_iter().map(|(mutant, _)| mutant).collect())
    }
}

/// The case as it may be stored, from cold runs: the reference answers again, and each of
/// `originals` must pass.
fn confirmed(judge: &Judge, originals: &[Original], mut case: Case) -> Result<Option<Case>> {
    case.answer = Reference::new(judge, Start::Cold)?.answer(&case.input)?;
    for original in originals {
        if !original.passes(&case)? {
            return Ok(None);
        }
    }
    Ok(Some(case))
}
