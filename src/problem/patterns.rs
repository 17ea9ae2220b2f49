//! Patterns that choose tests by name.

use glob::Pattern;

#[derive(Clone, Debug, Default)]
pub struct Patterns(pub(super) Vec<Pattern>);

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|pattern| pattern.matches(name))
    }
}
