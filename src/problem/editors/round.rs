//! A folder that holds a whole round: `A.cpp` with `A1.in`, and `B.cpp` with `B_1.in`.

use std::path::Path;

use crate::files::{Location, listing};
use crate::problem::model::Test;
use crate::problem::programs::{folder_of, is_source};

/// The names, in lower case and without their extensions, of the sources in one folder.
pub struct Round(Vec<String>);

impl Round {
    pub fn beside(source: &Path) -> Self {
        let children = listing::visible(&Location::new(folder_of(source)));
        let files = children.into_iter().flatten();
        let sources = files.filter(|it| is_source(&it.name) || has_extension_of(source, &it.name));
        Self(sources.map(|it| it.stem().to_lowercase()).collect())
    }

    pub fn has_a_source_for(&self, test: &Test) -> bool {
        self.0.iter().any(|stem| self.gives(test, stem))
    }

    pub fn is_one_problem(&self, tests: &[Test]) -> bool {
        (self.0.iter()).any(|stem| tests.iter().all(|test| self.gives(test, stem)))
    }

    pub fn is_for(&self, test: &Test, source: &Path) -> bool {
        let name = listing::file_name(source).to_lowercase();
        self.gives(test, listing::split_extension(&name).0)
    }

    fn gives(&self, test: &Test, stem: &str) -> bool {
        let name = test.name.to_lowercase();
        let Some(rest) = name.strip_prefix(stem) else {
            return false;
        };
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        // `P10.in` is not a test of `P1.cpp` if there is a `P10.cpp`.
        let is_claimed = || {
            stem.ends_with(|c: char| c.is_ascii_digit())
                && (self.0.iter()).any(|other| other.len() > stem.len() && name.starts_with(other))
        };
        // `1.cpp` and `2.cpp` may be two tries at a problem whose tests are `1.in` and `2.in`.
        rest.starts_with(['_', '-', '.', ' ', '/'])
            || !is_number(stem) && is_number(rest) && (rest.is_empty() || !is_claimed())
    }
}

fn has_extension_of(source: &Path, name: &str) -> bool {
    source
        .extension()
        .is_some_and(|it| it == listing::split_extension(name).1)
}
