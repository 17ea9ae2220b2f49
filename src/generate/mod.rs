//! Makes tests with their answers: a number of them at random, or all that a problem plans.

mod batch;
mod draw;
mod ledger;
pub mod plan;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::Content;
use crate::judge::{InputSpace, Judge};
use crate::problem::Test;
use crate::spec::{Range, Size};
pub use batch::TestBatch;
use draw::Draw;
pub use ledger::clean_digest;

pub const DEFAULT_COUNT: usize = 20;

pub struct Order<'a> {
    pub folder: &'a Path,
    pub answer_extension: &'a str,
    pub count: usize,
    pub seed: u64,
    pub ranges: &'a [Range],
    pub force: bool,
}

/// One random input, small enough to read.
pub fn sample(judge: &Judge, ranges: &[Range], seed: u64) -> Result<Content> {
    InputSpace::new(judge, ranges)?
        .generator()?
        .draw(seed, 0, Size::UpTo(15))
}

/// Gives the inputs' paths.
pub fn generate(judge: &Judge, order: &Order) -> Result<Vec<PathBuf>> {
    let &Order {
        folder,
        count,
        seed,
        ..
    } = order;
    let extension = order.answer_extension;
    let path = |index: usize| folder.join(format!("s{seed}-{:03}.in", index + 1));
    let mut targets = (0..count).flat_map(|it| [path(it), path(it).with_extension(extension)]);
    if let Some(taken) = targets.find(|it| !order.force && it.symlink_metadata().is_ok()) {
        let message = "this file exists; use another --seed, or --force to replace it";
        return Err(Error::usage(message).in_file(taken.display()));
    }
    let draw = Draw {
        space: &InputSpace::new(judge, order.ranges)?,
        count,
        seed,
        table: None,
    };
    let replaced = (0..count).map(path);
    judge.check_reference(tests_besides(judge, replaced), order.ranges, None)?;
    judge.machine.begin("Generating", Some(count as u64));
    let batch = draw.gather(judge)?;
    judge.require_some_answer()?;
    let store = |index| {
        batch
            .store(index, &path(index), extension)
            .map(|()| path(index))
    };
    (0..batch.count).map(store).collect()
}

/// The stored tests whose inputs are none of these files.
pub fn tests_besides<'a>(
    judge: &Judge<'a>,
    inputs: impl Iterator<Item = PathBuf>,
) -> Vec<&'a Test> {
    let inputs: HashSet<_> = inputs.filter_map(|it| it.canonicalize().ok()).collect();
    let is_among =
        |test: &Test| (test.input.path().canonicalize()).is_ok_and(|it| inputs.contains(&it));
    (judge.problem.tests.iter().filter(|it| !is_among(it))).collect()
}
