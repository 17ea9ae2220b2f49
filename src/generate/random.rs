//! Draws distinct tests at random, from one seed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::held::HeldTest;
use crate::error::{Error, Result};
use crate::judge::{InputSpace, Judge, NewTest, Origin, TestMaker, Variety, pool};
use crate::problem::{Test, answer_beside};
use crate::spec::{Range, Size};
use crate::units::counted;
use crate::warning::{About, warn};

pub const DEFAULT_COUNT: usize = 20;

pub struct RandomTests<'a> {
    pub count: usize,
    pub seed: u64,
    pub ranges: &'a [Range],
}

impl RandomTests<'_> {
    pub fn name(&self, index: usize) -> String {
        format!("s{}-{:03}", self.seed, index + 1)
    }

    pub fn make(&self, judge: &Judge) -> Result<Vec<HeldTest>> {
        let space = InputSpace::new(judge, self.ranges)?;
        judge.machine.begin("Generating", Some(self.count as u64));
        let tests = draw(judge, &space, self.count, self.seed, None)?;
        judge.require_some_answer().map(|()| tests)
    }

    /// Gives the inputs' paths.
    pub fn write(&self, judge: &Judge, folder: &Path, force: bool) -> Result<Vec<PathBuf>> {
        let extension = judge.problem.answer_extension();
        let path = |index| folder.join(self.name(index) + ".in");
        let mut paths = Vec::from_iter((0..self.count).map(path));
        let mut targets = (paths.iter()).flat_map(|it| [it.clone(), answer_beside(it, extension)]);
        if let Some(taken) = targets.find(|it| !force && it.symlink_metadata().is_ok()) {
            let message = "this file exists; use another --seed, or --force to replace it";
            return Err(Error::usage(message).in_file(taken.display()));
        }
        judge.check_reference(tests_besides(judge, &paths), self.ranges, None)?;
        let tests = self.make(judge)?;
        paths.truncate(tests.len());
        (tests.iter().zip(&paths)).try_for_each(|(test, path)| test.store(path, extension))?;
        Ok(paths)
    }
}

/// The stored tests whose inputs are none of these files.
pub fn tests_besides<'a>(judge: &Judge<'a>, inputs: &[PathBuf]) -> Vec<&'a Test> {
    let inputs: HashSet<_> = inputs.iter().flat_map(|it| it.canonicalize()).collect();
    let is_among =
        |test: &Test| (test.input.path().canonicalize()).is_ok_and(|it| inputs.contains(&it));
    (judge.problem.tests.iter().filter(|it| !is_among(it))).collect()
}

/// After this many repeats in a row, chance is not going to find another input.
const MOST_REPEATS: usize = 200;
/// A reference may decline all the rest of a spec's inputs, which would take for ever to list.
const MOST_PASSED_OVER: usize = 1000;

/// Edge cases, then random inputs, then, if chance runs dry, whatever else the spec allows.
/// `table` is the name of the one that plans them, if one does.
pub fn draw<'a>(
    judge: &'a Judge,
    space: &'a InputSpace,
    count: usize,
    seed: u64,
    table: Option<&str>,
) -> Result<Vec<HeldTest>> {
    // Tables whose ranges start alike would all hold the same smallest inputs.
    let (provenance, most_edges, first_round) = match table {
        Some(_) => ("the plan".to_owned(), 0, 1),
        None => (format!("seed {seed}"), count / 2, 0),
    };
    let maker = TestMaker::new(judge, provenance);
    let mut made = DistinctTests::default();
    let edges = space.edge_cases().map(|it| Ok(Origin::Offered(space, it)));
    made.fill(judge, &maker, edges, most_edges, usize::MAX)?;

    let size = move |round| size_of_round(round, space.largest_size());
    let drawn = (first_round..).map(|it| Ok(Origin::Drawn(space, seed, it, size(it))));
    let variety = made.fill(judge, &maker, drawn, count, MOST_REPEATS)?;
    variety.warn_if_unseeded(space);

    // A plan must make the same tests in every release, however long they take to find.
    let patience = table.map_or(count + MOST_PASSED_OVER, |_| usize::MAX);
    let rest = space.spec.iter().flat_map(|it| it.enumerate());
    let rest = rest.map(|it| Ok(Origin::Offered(space, it?.into())));
    made.fill(judge, &maker, rest, count, patience)?;

    if made.tests.len() < count {
        let source = match space.spec {
            None => "the generator gave",
            Some(_) if made.passed_over == patience => "the validator and the reference took",
            Some(_) => "the spec allows",
        };
        let table = table.map_or(String::new(), |it| format!("for the tests named {it}, "));
        let found = counted(made.tests.len(), "distinct input");
        let message = format!("{table}{source} only {found}, not {count}");
        warn(About::Inputs, message);
    }
    Ok(made.tests)
}

#[derive(Default)]
struct DistinctTests {
    tests: Vec<HeldTest>,
    digests: HashSet<[u8; 32]>,
    /// How many inputs in a row have given no new test.
    passed_over: usize,
}

impl DistinctTests {
    /// Adds tests until there are `wanted` in all, or `patience` inputs in a row give none.
    fn fill<'a>(
        &mut self,
        judge: &Judge,
        maker: &TestMaker<'a>,
        origins: impl Iterator<Item = Result<Origin<'a>>> + Send,
        wanted: usize,
        patience: usize,
    ) -> Result<Variety> {
        let mut variety = Variety::default();
        if self.tests.len() >= wanted {
            return Ok(variety);
        }
        self.passed_over = 0;
        maker.make(origins, |NewTest { input, answer }| {
            variety.note(&input)?;
            self.passed_over += 1;
            if let Some(answer) = answer
                && self.digests.insert(input.digest()?)
            {
                judge.machine.advance(1);
                self.tests.push(HeldTest::new(&input, &answer)?);
                self.passed_over = 0;
            }
            let is_done = self.tests.len() == wanted || self.passed_over == patience;
            Ok(pool::stop_if(is_done))
        })?;
        Ok(variety)
    }
}

/// The smallest, then over and over from the largest down through the orders of magnitude.
fn size_of_round(round: u64, largest: u64) -> Size {
    const STEPS: u32 = 6;
    let bits = largest.max(1).ilog2() + 1;
    let step = round.checked_sub(1).map(|it| it % u64::from(STEPS + 2));
    match step.map(|it| it as u32) {
        None => Size::Smallest,
        Some(0 | 1) => Size::Largest,
        Some(step) => Size::UpTo((largest >> (bits * (step - 2) / STEPS)).max(3).min(largest)),
    }
}
