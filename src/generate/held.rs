//! Holds new tests in the scratch folder. Nothing is stored until all are made, so a failing
//! generator or reference changes no test.

use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::Result;
use crate::files::{Content, Location, scratch, write_pair};
use crate::problem::answer_beside;

pub struct HeldTest {
    pub input: Location,
    pub answer: Location,
}

impl HeldTest {
    pub fn new(input: &Content, answer: &Content) -> Result<Self> {
        let input = hold(input)?;
        let answer = hold(answer)?;
        Ok(Self { input, answer })
    }

    /// An answer that is already there keeps its extension, or the test would have two.
    pub fn store(&self, input_path: &Path, answer_extension: &str) -> Result<()> {
        let input = Content::load(&self.input)?;
        let answer = Content::load(&self.answer)?;
        let answer_file = Location::new(answer_beside(input_path, answer_extension));
        write_pair(input_path, answer_file.extension(), [&input, &answer])
    }
}

/// Line ends that git or an editor changed make no difference.
pub fn clean_digest(file: &Location) -> Result<String> {
    let digest = Content::load(file)?.cleaned()?.digest()?;
    Ok(digest.map(|byte| format!("{byte:02x}")).concat())
}

/// The file lasts as long as the judge does.
pub fn hold(content: &Content) -> Result<Location> {
    let mut file = NamedTempFile::new_in(scratch::root()?)?;
    content.copy_to(&mut file)?;
    let path = file.into_temp_path().keep().map_err(|cause| cause.error)?;
    Ok(Location::new(path))
}
