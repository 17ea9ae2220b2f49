//! The tests of one seed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::draw::draw;
use super::held::HeldTest;
use crate::error::{Error, Result};
use crate::judge::{InputSpace, Judge};
use crate::problem::Test;
use crate::spec::Range;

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
        let mut paths =
            Vec::from_iter((0..self.count).map(|it| folder.join(self.name(it) + ".in")));
        let mut targets = paths
            .iter()
            .flat_map(|it| [it.clone(), it.with_extension(extension)]);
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
