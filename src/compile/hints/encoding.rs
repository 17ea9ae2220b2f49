//! Tells when it matters that a source is not in UTF-8, and that nobody has said what it is in.

use crate::compile::lexer::Lexed;
use crate::compile::source::Source;
use crate::compile::source_set::{SourceFile, SourceSet};
use crate::language::Family;
use crate::text::{Encoding, is_garbled};

/// Why a verdict that `what` has a part in cannot be trusted, and the way out.
pub fn unknown_encoding(what: &str) -> String {
    format!(
        "{what} is not in UTF-8, and its encoding could change the verdict; state it, as in \
         --encoding windows-1252 or --encoding gbk, or give --encoding utf-8 to convert nothing"
    )
}

pub fn doubt(source: &Source, sources: &SourceSet) -> Option<String> {
    if source.encoding == Some(Encoding::UTF_8) {
        return None;
    }
    sources.files.iter().find_map(|file| {
        let line = garbled_line(file, sources.family)?;
        Some(unknown_encoding(&format!("line {line} of {}", file.origin)))
    })
}

/// A comment does no harm, unless half of its last letter is a backslash, which joins two lines.
fn garbled_line(file: &SourceFile, family: Family) -> Option<usize> {
    let is_binary = |c: char| matches!(c, '\u{1}'..='\u{8}');
    let text = Some(&file.text).filter(|it| is_garbled(it) && !it.contains(is_binary))?;
    let code = match family {
        Family::Python | Family::Other => text,
        _ => &Lexed::new(text).uncommented(text),
    };
    let matters = |(line, code): (&str, &str)| match line.split_once('#') {
        Some((before, after)) if family == Family::Python => {
            let may_be_quoted = before.contains(['"', '\'']) && after.contains(['"', '\'']);
            is_garbled(if may_be_quoted { line } else { before })
        }
        _ => is_garbled(code) || line.ends_with("\u{fffd}\\"),
    };
    Some(text.lines().zip(code.lines()).position(matters)? + 1)
}
