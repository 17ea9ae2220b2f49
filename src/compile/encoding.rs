//! Chooses the encoding that a GBK or Windows-1252 source has when it runs: its own, or UTF-8.
//!
//! Its literals must be in the encoding of the tests that they are compared with.

use std::path::Path;

use super::lexer::Lexed;
use super::source::Source;
use super::source_set::SourceFile;
use crate::files::Location;
use crate::language::Family;
use crate::text::LegacyEncoding;
use crate::units::KB;

/// Whether the program runs as it was saved. `None` if that would make no difference.
pub fn runs_as_saved(source: &Source, family: Family, files: &[SourceFile]) -> Option<bool> {
    let matters = |file: &SourceFile| match family {
        Family::C | Family::Cpp | Family::Java | Family::Kotlin => {
            !Lexed::new(&file.text).is_ascii_but_for_comments
        }
        Family::Python | Family::Other => true,
        Family::Go | Family::JavaScript | Family::Rust => false,
    };
    // A checker serves solutions in every encoding, and its messages are shown as UTF-8.
    let like_the_tests = || !source.is_helper && source.test_files.iter().any(|it| is_legacy(it));
    let has_choice = files.iter().any(|it| it.encoding.is_some() && matters(it));
    has_choice.then(|| source.as_saved.unwrap_or_else(like_the_tests))
}

/// Only the small tests are looked at.
fn is_legacy(test: &Path) -> bool {
    let bytes = Location::new(test).read(64 * KB).unwrap_or_default();
    LegacyEncoding::of(&bytes).is_some()
}
