//! What is wrong with a source, where the compiler's own words do not say.

use crate::compile::legacy;
use crate::compile::lexer::Lexed;
use crate::compile::source::Source;
use crate::compile::source_set::{SourceFile, SourceSet};
use crate::language::Family;
use crate::text::mentions;

/// How compilers complain of what came after C++17, without the quotes.
const NEWER_CPP: [&str; 6] = [
    "c++2",
    "ranges has not been declared",
    "views has not been declared",
    "no member named contains",
    "no member named starts_with",
    "error: popcount",
];

// For a header that is not found.
const NO_ATCODER: &str = "the AtCoder Library does not come with the compiler: download \
    ac-library, and give --include with the folder that holds atcoder/";
const NO_EXTENSIONS: &str = "`ext/pb_ds` and the like come only with GCC's library; install GCC, \
    and name it under [languages.cpp] in the configuration file";
const NO_OWN_HEADER: &str = "the compiler sees only headers and other files of your own, named by \
    a relative path or found through --include, and never a test";

/// How linkers say that a function was declared and not defined.
pub const UNDEFINED: [&str; 3] = [
    "undefined reference to",
    "undefined symbol:",
    "Undefined symbols",
];
/// How compilers say that a name is not known.
#[rustfmt::skip]
pub const UNDECLARED: [&str; 9] = [
    "was not declared", "has not been declared", "undeclared", "implicit declaration",
    "does not name a type", "unknown type name", "no template named", "no member named",
    "cannot find symbol",
];

/// Some languages would accept an empty file, and compilers drown a binary one in errors.
pub fn not_a_source(sources: &SourceSet) -> Option<String> {
    let main = sources.main();
    let is_empty = |it: &SourceFile| it.bytes.is_none() && it.text.trim().is_empty();
    let cause = match main.text.trim_end_matches('\0').contains('\0') {
        true => "this is a binary file, not source code",
        false if sources.files.iter().all(is_empty) => "the file is empty",
        false => return None,
    };
    Some(format!("{}: {cause}\n", main.origin))
}

/// For a source that does not link.
pub fn withheld_source(sources: &SourceSet, errors: &str) -> Option<String> {
    let file = sources.withheld.as_ref()?;
    mentions(errors, &UNDEFINED).then(|| {
        format!("{file} is not linked; put it and its header in an --include folder that holds no tests and no submissions")
    })
}

/// `errors` is empty if the source compiles.
pub fn notes(source: &Source, sources: &SourceSet, command: &str, errors: &str) -> Vec<String> {
    let text = &sources.main().text;
    let mut notes = Vec::new();
    // Code pasted from a page often has blanks that are not.
    let has_false_blank = |line: &str| line.contains(['\u{a0}', '\u{200b}', '\u{3000}']);
    if !errors.is_empty()
        && let Some(at) = Lexed::new(text).code.lines().position(has_false_blank)
    {
        let line = at + 1;
        notes.push(format!(
            "line {line} has a non-breaking or other special space; retype it as a plain one"
        ));
    }
    if sources.family.is_c_or_cpp() && !source.legacy_dialect {
        let found = legacy::repairs(text, sources.family == Family::Cpp, errors);
        for repair in found.iter().filter(|it| it.compiles || !errors.is_empty()) {
            notes.push(format!(
                "{} needs an old compiler: {}, or give --dialect legacy",
                repair.construct, repair.remedy
            ));
        }
    }
    match missing_header(sources, errors).map(|it| it.split_at(1)) {
        Some((_, name)) if name.starts_with("atcoder/") => notes.push(NO_ATCODER.to_owned()),
        Some((_, name)) if name.starts_with("ext/") => notes.push(NO_EXTENSIONS.to_owned()),
        Some(("\"", _)) => notes.push(NO_OWN_HEADER.to_owned()),
        _ => {}
    }
    let errors = errors.to_lowercase().replace(['‘', '’', '\''], "");
    if command.contains("++17") && mentions(&errors, &NEWER_CPP) {
        notes.push("this is built as C++17; for a newer standard, give --std c++20".to_owned());
    }
    notes
}

/// The first header that the compiler could not find, with its quotes or angle brackets.
fn missing_header<'a>(sources: &'a SourceSet, errors: &str) -> Option<&'a str> {
    let is_missing = |header: &&str| {
        let name = &header[1..header.len() - 1];
        let endings = [": No such file", ": Permission denied", "' file not found"];
        (endings.iter()).any(|it| errors.contains(&format!("{name}{it}")))
    };
    sources.files.iter().find_map(|file| {
        let ranges = Lexed::new(&file.text).includes().into_iter();
        ranges.map(|range| &file.text[range]).find(is_missing)
    })
}
