//! C and C++ as old Windows compilers took it: finds each such construct, and repairs it.
//!
//! What compiles only to misbehave is repaired at once, and the rest only if the build fails, so
//! that a valid program is never changed. If repairs do not help, the source's own errors stand.

mod diagnosed;
mod finder;
mod headers;
mod library;

use std::ops::Range;

use finder::Finder;

use super::arguments::CompilerArguments;
use super::invoke::Compiled;
use super::job::BuildJob;
use super::lexer::{Lexed, edited};
use super::source_set::SourceSet;
use crate::error::Result;
use crate::language::Family;

/// Part of a build's key, so that a changed repair does not find an old build.
pub const VERSION: [&str; 5] = [
    include_str!("diagnosed.rs"),
    include_str!("finder.rs"),
    include_str!("headers.rs"),
    include_str!("library.rs"),
    include_str!("library.h"),
];

pub struct Repair {
    /// What was found, as in "`void main`".
    pub construct: String,
    /// What a standard compiler wants instead.
    pub remedy: String,
    /// The construct compiles, and then misbehaves, so a failed build will not reveal it.
    pub compiles: bool,
    edits: Vec<(Range<usize>, String)>,
    prelude: String,
}

impl BuildJob<'_> {
    pub fn compile_in_dialect(
        &self,
        sources: &SourceSet,
        arguments: &CompilerArguments,
    ) -> Result<Compiled> {
        if !self.source.legacy_dialect || !self.language.family.is_c_or_cpp() {
            return self.compile(sources, arguments);
        }
        let (text, is_cpp) = (&sources.main().text, self.language.family == Family::Cpp);
        let size = |found: &[Repair]| found.iter().map(|it| 1 + it.edits.len()).sum::<usize>();
        let (mut messages, mut has_failed) = (String::new(), false);
        let mut applied = repairs(text, is_cpp, "");
        applied.retain(|repair| repair.compiles);
        // The last compile that succeeded, or else that of the unchanged source.
        let mut standing = None;
        // One error can hide the next, so this goes on while the messages show more to repair.
        loop {
            let mut compiled =
                self.compile(&sources.with_main_text(repaired(text, &applied)), arguments)?;
            let lines = compiled.log.output.split_inclusive('\n');
            messages.extend(lines.filter(|line| !line.starts_with("header-")));
            has_failed |= !compiled.succeeded;
            if compiled.succeeded || applied.is_empty() {
                compiled.log.notes = applied.iter().map(Repair::note).collect();
                standing = Some(compiled);
            }
            let mut found = repairs(text, is_cpp, &messages);
            found.retain(|repair| has_failed || repair.compiles);
            if size(&found) == size(&applied) {
                return standing.map_or_else(|| self.compile(sources, arguments), Ok);
            }
            applied = found;
        }
    }
}

impl Repair {
    fn note(&self) -> String {
        format!(
            "repaired {} (the real judge may be stricter: {})",
            self.construct, self.remedy
        )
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
        far_edits: 0,
    };
    finder.formats(&lexed);
    finder.old_headers(&lexed);
    (0..finder.tokens.len()).for_each(|at| finder.construct_at(at));
    finder.library_calls();
    finder.implied_headers(messages);
    finder.taken_names(&lexed, messages);
    finder.missing_returns(messages);
    finder.repairs
}

fn repaired(source: &str, repairs: &[Repair]) -> String {
    let body = edited(
        source,
        repairs.iter().flat_map(|it| it.edits.clone()).collect(),
    );
    let mut preludes: Vec<&str> = Vec::new();
    for repair in repairs {
        if !preludes.contains(&repair.prelude.as_str()) {
            preludes.push(&repair.prelude);
        }
    }
    match preludes.concat() {
        prelude if prelude.is_empty() => body,
        prelude => format!("{prelude}#line 1\n{body}"),
    }
}

#[cfg(test)]
mod tests;
