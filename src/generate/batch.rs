//! Tests with their answers, held in a scratch folder.
//!
//! Nothing is stored until all are made, so a failing generator or reference changes no test.

use std::fs::File;
use std::path::Path;

use tempfile::TempDir;

use crate::error::Result;
use crate::files::{Content, Location, scratch, write_pair};

pub struct TestBatch {
    folder: TempDir,
    pub count: usize,
}

impl TestBatch {
    pub fn new() -> Result<Self> {
        let folder = scratch::folder()?;
        Ok(Self { folder, count: 0 })
    }

    pub fn add(&mut self, input: &Content, answer: &Content) -> Result<()> {
        for (content, file) in [input, answer].into_iter().zip(self.files(self.count)) {
            content.copy_to(&mut File::create(file.path())?)?;
        }
        self.count += 1;
        Ok(())
    }

    pub fn store(&self, index: usize, input_path: &Path, answer_extension: &str) -> Result<()> {
        let [input, answer] = self.files(index).map(|it| Content::load(&it));
        write_pair(input_path, answer_extension, &input?, &answer?)
    }

    /// The input's and the answer's.
    pub fn files(&self, index: usize) -> [Location; 2] {
        ["in", "out"].map(|it| Location::new(self.folder.path().join(format!("{index}.{it}"))))
    }
}
