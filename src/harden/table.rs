//! Which input fails which program. A cell costs a run, so it is filled only when it is needed.

use std::collections::HashMap;
use std::time::Duration;

use super::hardening::Proposal;
use super::mutants::MUTANT_VARIABLE;
use crate::compile::Program;
use crate::error::{ErrorKind, Result};
use crate::judge::{Case, SolutionRunner, Start, Suite, Trial, pool};
use crate::verdict::Verdict;

/// A program that holds every mutant is slower than the solution, by up to about this much.
pub const OVERHEAD: u32 = 3;
/// A program that is too slow on this many inputs is not made to wait on more.
const ENOUGH_TOO_SLOW: usize = 2;

/// Its inputs are numbered: first the stored tests, then the candidates.
pub struct Table<'a> {
    pub suite: &'a Suite<'a>,
    pub candidates: Vec<Proposal>,
    /// The inputs that are to become tests.
    pub chosen: Vec<usize>,
}

/// A program that some test should fail.
#[derive(Default)]
pub struct Row<'t> {
    /// `None` for one that is only imagined, and whose failures are all given.
    pub program: Option<&'t Program>,
    /// Which mutant the program is to be. It then runs warm, since it gets nobody a verdict.
    pub mutant: Option<usize>,
    /// How long it may take on each input. Others are not tried.
    pub allowances: Option<&'t HashMap<usize, Duration>>,
    /// The inputs to choose its test from, the best first.
    pub offers: Vec<usize>,
    pub cells: HashMap<usize, Verdict>,
}

/// One worker's running program.
pub type Running<'t> = Option<SolutionRunner<'t>>;

impl<'t> Row<'t> {
    pub fn of(program: &'t Program, mutant: Option<usize>) -> Self {
        Self {
            program: Some(program),
            mutant,
            ..Self::default()
        }
    }

    pub fn imagined(offers: Vec<usize>) -> Self {
        let cells = offers.iter().map(|&it| (it, Verdict::WrongAnswer));
        Self {
            cells: cells.collect(),
            offers,
            ..Self::default()
        }
    }

    pub fn fails(&self, input: usize) -> bool {
        self.cells.get(&input).is_some_and(|it| !it.is_accepted())
    }

    /// The position of the first of `inputs` that is known to fail it.
    pub fn first_failure(&self, inputs: &[usize]) -> Option<usize> {
        inputs.iter().position(|&it| self.fails(it))
    }
}

impl<'t, 'a: 't> Table<'a> {
    pub fn stored(&self) -> usize {
        self.suite.tests.len()
    }

    pub fn len(&self) -> usize {
        self.stored() + self.candidates.len()
    }

    pub fn case(&self, input: usize) -> Result<Case> {
        match input.checked_sub(self.stored()) {
            None => self.suite.case(input),
            Some(at) => Ok(self.candidates[at].case.clone()),
        }
    }

    pub fn candidate(&mut self, input: usize) -> &mut Proposal {
        &mut self.candidates[input - self.suite.tests.len()]
    }

    /// Does `work` for each item, in parallel.
    pub fn each<Item, Output: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut Running<'t>, Item) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        pool::map_with(self.suite.judge.machine.jobs, items, || Ok(None), work)
    }

    pub fn fill(&self, rows: &mut [&mut Row<'t>], inputs: &[usize], enough: usize) -> Result<()> {
        let fill = |running: &mut _, row: &mut &mut _| self.fill_row(running, row, inputs, enough);
        self.each(rows.iter_mut(), fill).map(drop)
    }

    /// Tries the row on `inputs`, in order, until `enough` of them have failed it, and gives those.
    pub fn fill_row(
        &self,
        running: &mut Running<'t>,
        row: &mut Row<'t>,
        inputs: &[usize],
        enough: usize,
    ) -> Result<Vec<usize>> {
        let mut failures = Vec::new();
        let mut too_slow = 0;
        for &input in inputs {
            if failures.len() == enough || too_slow == ENOUGH_TOO_SLOW && enough < usize::MAX {
                break;
            }
            if !row.cells.contains_key(&input) {
                let verdict = match self.run(running, row, input) {
                    // The checker took the original's output, and chokes on the mutant's.
                    Err(error) if error.kind == ErrorKind::Judge && row.mutant.is_some() => {
                        Some(Verdict::JudgeError)
                    }
                    trial => trial?.map(|it| it.outcome.verdict),
                };
                row.cells.extend(verdict.map(|it| (input, it)));
            }
            failures.extend(row.fails(input).then_some(input));
            too_slow += usize::from(row.cells.get(&input) == Some(&Verdict::TimeLimit));
        }
        Ok(failures)
    }

    /// `None` if the row is not to be run on this input.
    pub fn run(
        &self,
        running: &mut Running<'t>,
        row: &Row<'t>,
        input: usize,
    ) -> Result<Option<Trial>> {
        let judge = self.suite.judge;
        let time = row.allowances.map(|it| it.get(&input));
        let Some(program) = row.program.filter(|_| time != Some(None)) else {
            return Ok(None);
        };
        let mut limits = judge.limits(&program.language);
        limits.time *= OVERHEAD;
        let start = || match row.mutant {
            Some(_) => SolutionRunner::with_limits(judge, program, limits, Start::Warm),
            None => SolutionRunner::new(judge, program, Start::Cold),
        };
        let solution = match running {
            Some(solution) if std::ptr::eq(solution.runner.program, program) => solution,
            other => other.insert(start()?),
        };
        let variable = row.mutant.map(|it| format!("{MUTANT_VARIABLE}={it}"));
        solution.request.variables = Vec::from_iter(variable);
        solution.request.time = time.flatten().copied();
        solution.judge(&self.case(input)?).map(Some)
    }
}
