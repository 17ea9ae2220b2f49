//! Draws distinct tests at random, from one seed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::held::HeldTest;
use crate::error::{Error, Result};
use crate::judge::{InputSpace, Judge, NewTest, Origin, TestMaker, Variety, pool};
use crate::problem::Test;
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
        let mut targets = (paths.iter()).flat_map(|it| [it.clone(), it.with_extension(extension)]);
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
const MOST_REPEATS: u32 = 200;

type Origins<'a, 'b> = &'b mut (dyn Iterator<Item = Result<Origin<'a>>> + Send);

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
    let mut tests = Vec::new();
    let mut seen = HashSet::new();
    let mut fill = |origins: Origins<'a, '_>, wanted: usize, patience: u32| -> Result<Variety> {
        let mut repeats = 0;
        let mut variety = Variety::default();
        if tests.len() < wanted {
            maker.make(origins, |NewTest { input, answer }| {
                variety.note(&input)?;
                repeats += 1;
                if let Some(answer) = answer
                    && seen.insert(input.digest()?)
                {
                    judge.machine.advance(1);
                    tests.push(HeldTest::new(&input, &answer)?);
                    repeats = 0;
                }
                Ok(pool::stop_if(tests.len() == wanted || repeats == patience))
            })?;
        }
        Ok(variety)
    };
    let offered = move |input| Origin::Offered(space, input);
    let mut edges = space.edge_cases().map(offered).map(Ok);
    fill(&mut edges, most_edges, u32::MAX)?;
    let size = move |round| size_of_round(round, space.largest_size());
    let mut drawn = (first_round..).map(|it| Ok(Origin::Drawn(space, seed, it, size(it))));
    fill(&mut drawn, count, MOST_REPEATS)?.warn_if_unseeded(space);
    let rest = space.spec.iter().flat_map(|it| it.enumerate());
    fill(&mut rest.map(|it| Ok(offered(it?.into()))), count, u32::MAX)?;
    if tests.len() < count {
        let source = (space.spec.as_ref()).map_or("the generator gave", |_| "the spec allows");
        let table = table.map_or(String::new(), |it| format!("for the tests named {it}, "));
        let made = counted(tests.len(), "distinct input");
        let message = format!("{table}{source} only {made}, not {count}");
        warn(About::Inputs, message);
    }
    Ok(tests)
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
