//! C and C++ as old Windows compilers took it: finds each such construct, and repairs it.
//!
//! What compiles only to misbehave is repaired at once, and the rest only if the build fails, so
//! that a valid program is never changed. If repairs do not help, the source's own errors stand.

mod diagnosed;
mod finder;
mod headers;
mod library;

use std::collections::HashSet;

use self::finder::{Finder, Repair};
use super::lexer::{Lexed, edited};
use super::source_set::SourceSet;
use crate::language::Family;

/// Part of a build's key, so that a changed repair does not find an old build.
pub const VERSION: [&str; 5] = [
    include_str!("diagnosed.rs"),
    include_str!("finder.rs"),
    include_str!("headers.rs"),
    include_str!("library.rs"),
    include_str!("library.h"),
];

/// What is repaired in one source, by what its compiles have shown so far.
#[derive(Default)]
pub struct LegacyRepairs {
    source: String,
    is_cpp: bool,
    applied: Vec<Repair>,
    messages: String,
    has_failed: bool,
    /// A compile has succeeded, or was of the unchanged source. Until then, the last try is that.
    has_result: bool,
    is_finished: bool,
}

impl LegacyRepairs {
    pub fn new(sources: &SourceSet) -> Self {
        let source = sources.main().text.clone();
        let is_cpp = sources.family == Family::Cpp;
        let mut applied = repairs(&source, is_cpp, "");
        applied.retain(|repair| repair.compiles);
        Self {
            source,
            is_cpp,
            applied,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.applied.is_empty()
    }

    pub fn text(&self) -> String {
        repaired(&self.source, &self.applied)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.applied.iter().map(|it| {
            let stricter = format!("the real judge may be stricter: {}", it.remedy);
            format!("repaired {} ({stricter})", it.construct)
        })
    }

    /// Takes in a compile of `text`, and says whether that has changed. One error can hide the
    /// next, so there may be more to repair each time.
    pub fn learn(&mut self, output: &str, succeeded: bool) -> bool {
        if self.is_finished {
            return false;
        }
        let lines = output.split_inclusive('\n');
        (self.messages).extend(lines.filter(|line| !line.starts_with("header-")));
        self.has_failed |= !succeeded;
        self.has_result |= succeeded || self.is_empty();
        let mut found = repairs(&self.source, self.is_cpp, &self.messages);
        found.retain(|repair| self.has_failed || repair.compiles);
        let size = |all: &[Repair]| all.iter().map(|it| 1 + it.edits.len()).sum::<usize>();
        self.is_finished = size(&found) == size(&self.applied);
        if self.is_finished && self.has_result {
            return false;
        }
        self.applied = if self.is_finished { Vec::new() } else { found };
        true
    }
}

/// The constructs in `source`. Some are known only from the compiler's `messages`.
pub fn repairs(source: &str, is_cpp: bool, messages: &str) -> Vec<Repair> {
    let lexed = Lexed::new(source);
    let mut finder = Finder {
        source,
        is_cpp,
        tokens: lexed.tokens(),
        repairs: Vec::new(),
        reads_ahead: 0,
    };
    finder.formats(&lexed);
    finder.old_headers(&lexed, messages);
    (0..finder.tokens.len()).for_each(|at| finder.construct_at(at));
    finder.library_calls();
    finder.implied_headers(messages);
    finder.taken_names(&lexed, messages);
    finder.missing_returns(messages);
    finder.repairs
}

fn repaired(source: &str, repairs: &[Repair]) -> String {
    let edits = repairs.iter().flat_map(|it| it.edits.clone());
    let mut seen = HashSet::new();
    let preludes = repairs.iter().map(|it| it.prelude.as_str());
    let prelude = String::from_iter(preludes.filter(|&it| seen.insert(it)));
    let renumber = if prelude.is_empty() { "" } else { "#line 1\n" };
    prelude + renumber + &edited(source, edits.collect())
}

#[cfg(test)]
mod tests;
