//! `{{name}}` stands for a constant's value in a package's programs, statement and group settings.

use std::fs;

use crate::error::Result;
use crate::files::{Location, listing, scratch};
use crate::settings::{Setting, Value};
use crate::units::MB;

/// Each token, braces and all, and its value.
#[derive(Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn read(table: &[Setting]) -> Result<Self> {
        let mut tokens = Vec::new();
        for constant in table {
            let name = &constant.name;
            let mut value = constant;
            if let Value::Table(variants) = &constant.value {
                value = constant.require("value")?;
                for variant in variants {
                    tokens.push((
                        format!("{{{{{name}.{}}}}}", variant.name),
                        variant.string()?,
                    ));
                }
            }
            tokens.push((format!("{{{{{name}}}}}"), value.string()?));
            tokens.push((format!("{{{{{name}.value}}}}"), value.string()?));
        }
        Ok(Self(tokens))
    }

    /// A package is never changed, so where there are constants, this is a copy of the file or
    /// the folder under the same name.
    pub fn filled_in(&self, original: Location) -> Result<Location> {
        if self.0.is_empty() || !original.path().exists() {
            return Ok(original);
        }
        let copy = scratch::folder()?
            .keep()
            .join(listing::file_name(original.path()));
        let mut files = vec![(original.clone(), copy.clone())];
        if original.path().is_dir() {
            let inside = listing::files_under(&original, usize::MAX, |_| false)?;
            files = Vec::from_iter(inside.iter().map(|it| (original.join(it), copy.join(it))));
        }
        for (file, target) in files {
            let fill = |text: String| {
                self.0
                    .iter()
                    .fold(text, |text, (token, value)| text.replace(token, value))
            };
            let bytes = String::from_utf8(file.read(256 * MB)?)
                .map_or_else(|binary| binary.into_bytes(), |text| fill(text).into_bytes());
            fs::create_dir_all(target.parent().unwrap_or(&target))?;
            fs::write(target, bytes)?;
        }
        Ok(Location::shown_as(copy, original.to_string()))
    }
}
