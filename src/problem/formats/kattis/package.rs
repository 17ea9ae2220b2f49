//! A package that is being read.

use std::fs;

use crate::error::Result;
use crate::files::{Location, listing, scratch};
use crate::problem::Problem;
use crate::settings::Setting;
use crate::units::MB;

pub struct Package<'a> {
    pub problem: &'a mut Problem,
    pub folder: &'a Location,
    /// Each token, such as `{{name}}`, and the value that it stands for.
    pub constants: Vec<(String, String)>,
    pub kind: Kind,
}

/// What `problem.yaml` says of it.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub legacy: bool,
    pub interactive: bool,
    pub scoring: bool,
    /// Only a legacy package says so; a newer one has a validator or has none.
    pub custom_validation: bool,
    /// The validator may state a test's score.
    pub custom_score: bool,
}

impl Package<'_> {
    pub fn add_constants(&mut self, table: &[Setting]) -> Result<()> {
        for constant in table {
            let mut add = |suffix: &str, value: &Setting| {
                let token = ["{{", &constant.name, suffix, "}}"].concat();
                value.string().map(|it| self.constants.push((token, it)))
            };
            let variants = constant.entries().unwrap_or_default();
            let value = variants
                .first()
                .map_or(Ok(constant), |_| constant.require("value"))?;
            add("", value).and(add(".value", value))?;
            (variants.iter()).try_for_each(|it| add(&format!(".{}", it.name), it))?;
        }
        Ok(())
    }

    pub fn filled_in(&self, text: String) -> String {
        (self.constants.iter()).fold(text, |text, (token, value)| text.replace(token, value))
    }

    /// A folder of the package, with the constants filled in. A package is never changed, so where
    /// there are any, this is a copy under the same name.
    pub fn part(&self, name: &str) -> Result<Location> {
        let original = self.folder.join(name);
        if self.constants.is_empty() || !original.path().is_dir() {
            return Ok(original);
        }
        let copy = scratch::folder()?.keep().join(name);
        for path in listing::files_under(&original, usize::MAX, |_| false)? {
            let bytes = match String::from_utf8(original.join(&path).read(256 * MB)?) {
                Ok(text) => self.filled_in(text).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            fs::create_dir_all(listing::folder_of(&copy.join(&path)))?;
            fs::write(copy.join(path), bytes)?;
        }
        Ok(Location::shown_as(copy, original.to_string()))
    }
}
