//! Which input fails which program. A cell costs a run, so it is filled only when it is needed.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use super::mutants::MUTANT_VARIABLE;
use crate::compile::Program;
use crate::error::{ErrorKind, Result};
use crate::judge::{Case, SolutionRunner, Start, Suite, Trial, pool};
use crate::verdict::Verdict;

/// A program that holds every mutant is slower than the solution, by up to about this much.
pub const OVERHEAD: u32 = 3;
/// A program that is too slow on this many inputs is not made to wait on more.
const ENOUGH_TOO_SLOW: usize = 2;

/// Its inputs are numbered: first the stored tests, then those that were added.
pub struct Table<'a> {
    pub suite: &'a Suite<'a>,
    added: Vec<Case>,
}

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub program: &'a Program,
    /// Which mutant the program is to be. It then runs warm, since it gets nobody a verdict.
    pub mutant: Option<usize>,
    /// How long it may take on each input. Others are not tried.
    pub allowances: Option<&'a HashMap<usize, Duration>>,
}

/// A program that some test should fail.
#[derive(Default)]
pub struct Row<'a> {
    /// `None` for one that is only imagined, and whose failures are all given.
    pub target: Option<Target<'a>>,
    /// The inputs to choose its test from, the best first.
    pub offers: Vec<usize>,
    pub cells: HashMap<usize, Verdict>,
}

/// One worker's running program.
#[derive(Default)]
pub struct Running<'a>(Option<SolutionRunner<'a>>);

impl<'a> Row<'a> {
    pub fn of_solution(program: &'a Program) -> Self {
        Self::of(Target {
            program,
            mutant: None,
            allowances: None,
        })
    }

    pub fn of(target: Target<'a>) -> Self {
        Self {
            target: Some(target),
            ..Self::default()
        }
    }

    pub fn imagined(offers: Vec<usize>) -> Self {
        Self {
            target: None,
            cells: (offers.iter().map(|&it| (it, Verdict::WrongAnswer))).collect(),
            offers,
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

impl<'a> Table<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        let added = Vec::new();
        Self { suite, added }
    }

    pub fn stored(&self) -> Range<usize> {
        0..self.suite.tests.len()
    }

    pub fn len(&self) -> usize {
        self.stored().end + self.added.len()
    }

    /// Gives its number.
    pub fn add(&mut self, case: Case) -> usize {
        self.added.push(case);
        self.len() - 1
    }

    pub fn case(&self, input: usize) -> Result<Case> {
        match input.checked_sub(self.stored().end) {
            None => self.suite.case(input),
            Some(at) => Ok(self.added[at].clone()),
        }
    }

    /// Does `work` for each item, in parallel.
    pub fn each<Item, Output: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(&mut Running<'a>, Item) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        let jobs = self.suite.judge.machine.jobs;
        pool::map_with(jobs, items, || Ok(Running::default()), work)
    }

    /// Tries each row on `inputs`, in order, until `enough` of them have failed it.
    pub fn fill(&self, rows: &mut [&mut Row<'a>], inputs: &[usize], enough: usize) -> Result<()> {
        let fill = |running: &mut _, row: &mut &mut _| self.fill_row(running, row, inputs, enough);
        self.each(rows.iter_mut(), fill).map(drop)
    }

    /// Gives the inputs that failed it.
    pub fn fill_row(
        &self,
        running: &mut Running<'a>,
        row: &mut Row<'a>,
        inputs: &[usize],
        enough: usize,
    ) -> Result<Vec<usize>> {
        let (mut failures, mut too_slow) = (Vec::new(), 0);
        for &input in inputs {
            if failures.len() == enough || too_slow == ENOUGH_TOO_SLOW && enough < inputs.len() {
                break;
            }
            if let Some(target) = row.target.filter(|_| !row.cells.contains_key(&input)) {
                row.cells
                    .extend(self.verdict(running, target, input)?.map(|it| (input, it)));
            }
            failures.extend(row.fails(input).then_some(input));
            too_slow += usize::from(row.cells.get(&input) == Some(&Verdict::TimeLimit));
        }
        Ok(failures)
    }

    fn verdict(
        &self,
        running: &mut Running<'a>,
        target: Target<'a>,
        input: usize,
    ) -> Result<Option<Verdict>> {
        if target.allowances.is_some_and(|it| !it.contains_key(&input)) {
            return Ok(None);
        }
        match self.run(running, target, input) {
            // The checker took the original's output on this input, and chokes on the mutant's.
            Err(error) if error.kind == ErrorKind::Judge && target.mutant.is_some() => {
                Ok(Some(Verdict::JudgeError))
            }
            trial => Ok(Some(trial?.outcome.verdict)),
        }
    }

    pub fn run(
        &self,
        running: &mut Running<'a>,
        target: Target<'a>,
        input: usize,
    ) -> Result<Trial> {
        let (judge, program) = (self.suite.judge, target.program);
        let solution = match &mut running.0 {
            Some(solution) if std::ptr::eq(solution.runner.program, program) => solution,
            other if target.mutant.is_some() => {
                let mut limits = judge.limits(&program.language);
                limits.time *= OVERHEAD;
                other.insert(SolutionRunner::with_limits(
                    judge,
                    program,
                    limits,
                    Start::Warm,
                )?)
            }
            other => other.insert(SolutionRunner::new(judge, program, Start::Cold)?),
        };
        let variable = target.mutant.map(|it| format!("{MUTANT_VARIABLE}={it}"));
        solution.request.variables = Vec::from_iter(variable);
        solution.request.time = target.allowances.and_then(|it| it.get(&input).copied());
        solution.judge(&self.case(input)?)
    }
}
