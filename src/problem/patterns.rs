//! Patterns that choose tests by name.

use glob::Pattern;

use super::model::{Problem, Test};
use crate::error::Result;
use crate::settings::Setting;

#[derive(Clone, Debug, Default)]
pub struct Patterns(Vec<Pattern>);

impl Patterns {
    /// A pattern that matches nothing is a fault of the tests, so that `gen` can still make them.
    pub(super) fn read(list: &Setting, problem: &mut Problem) -> Result<Self> {
        let mut patterns = Vec::new();
        for item in list.items() {
            let text = item.text()?;
            let pattern = Pattern::new(text)
                .map_err(|cause| item.error(format!("{text:?} is not a pattern: {}", cause.msg)))?;
            if !problem.tests.iter().any(|test| pattern.matches(&test.name)) {
                problem.storage.fault.get_or_insert_with(|| {
                    item.error(format!(
                        "{text:?} matches no test; write a test's name without its extension"
                    ))
                });
            }
            patterns.push(pattern);
        }
        Ok(Self(patterns))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| pattern.matches(name))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The positions of the tests that match.
    pub(super) fn select(&self, tests: &[Test]) -> Vec<usize> {
        let positions = 0..tests.len();
        Vec::from_iter(positions.filter(|&at| self.matches(&tests[at].name)))
    }
}
