//! What to tell the author about a source, beyond the compiler's own words.

use super::legacy;
use super::lexer::Lexed;
use super::source_set::SourceSet;
use crate::language::Family;

/// How GCC complains of what came after C++17.
const NEWER_CPP: [&str; 7] = [
    "C++2",
    "-std=c++2",
    "ranges’ has not been declared",
    "views’ has not been declared",
    "no member named ‘contains’",
    "no member named ‘starts_with’",
    "error: ‘popcount’",
];

const NO_ATCODER: &str = "the AtCoder Library does not come with the compiler: download \
    ac-library, and give --include with the folder that holds atcoder/";
const NO_OWN_HEADER: &str = "the compiler sees only headers and other files of your own, named by \
    a relative path or found through --include, and never a test";
pub const FREOPEN: &str = "`freopen` takes the place of stdin or stdout: put it inside \
    `#ifndef ONLINE_JUDGE`, or name the files under [files] in problem.toml";

/// Some languages would accept an empty file, and compilers drown a binary one in errors.
pub fn not_a_source(sources: &SourceSet) -> Option<String> {
    let main = sources.main();
    if sources.files.iter().all(|file| file.text.trim().is_empty()) {
        Some(format!("{}: the file is empty\n", main.origin))
    } else if main.text.trim_end_matches('\0').contains('\0') {
        Some(format!(
            "{}: this is a binary file, not source code\n",
            main.origin
        ))
    } else {
        None
    }
}

/// For a source that does not compile. Code pasted from a page often has blanks that are not.
pub fn false_blank(sources: &SourceSet) -> Option<String> {
    let is_false_blank = |c: char| matches!(c, '\u{a0}' | '\u{200b}' | '\u{3000}');
    let code = Lexed::new(&sources.main().text).code;
    let line = code
        .lines()
        .position(|line| line.contains(is_false_blank))?
        + 1;
    Some(format!(
        "line {line} has a non-breaking or other special space; retype it as a plain one"
    ))
}

/// For C and C++. `errors` is empty if the source compiles.
pub fn notes(sources: &SourceSet, is_legacy: bool, command: &str, errors: &str) -> Vec<String> {
    let (family, has_failed) = (sources.family, !errors.is_empty());
    let mut notes = Vec::new();
    if !is_legacy {
        for repair in legacy::repairs(&sources.main().text, family == Family::Cpp, errors) {
            if repair.compiles || has_failed {
                let (construct, remedy) = (repair.construct, repair.remedy);
                notes.push(format!(
                    "{construct} needs an old compiler: {remedy}, or give --dialect legacy"
                ));
            }
        }
    }
    match missing_header(sources, errors) {
        Some(header) if header[1..].starts_with("atcoder/") => notes.push(NO_ATCODER.to_owned()),
        Some(header) if header.starts_with('"') => notes.push(NO_OWN_HEADER.to_owned()),
        _ => {}
    }
    if command.contains("++17") && NEWER_CPP.iter().any(|it| errors.contains(it)) {
        notes.push("this is built as C++17; for a newer standard, give --std c++20".to_owned());
    }
    notes
}

/// The first header that the compiler could not find, with its quotes or angle brackets.
fn missing_header<'a>(sources: &'a SourceSet, errors: &str) -> Option<&'a str> {
    let is_missing = |header: &&str| {
        let name = &header[1..header.len() - 1];
        let endings = [": No such file", ": Permission denied", "' file not found"];
        endings
            .iter()
            .any(|it| errors.contains(&format!("{name}{it}")))
    };
    sources.files.iter().find_map(|file| {
        let ranges = Lexed::new(&file.text).includes().into_iter();
        ranges.map(|range| &file.text[range]).find(is_missing)
    })
}

/// For C and C++.
pub fn suspicions(sources: &SourceSet, warnings: &str) -> Vec<String> {
    let telling = warnings.lines().filter(|line| {
        (line.contains("[-Wreturn-type]") && line.contains("non-void"))
            || line.ends_with("uninitialized]")
            || line.contains("[-Wimplicit-function-declaration]")
    });
    let mut found: Vec<String> = telling.take(3).map(str::to_owned).collect();
    if has_unguarded_freopen(&sources.main().text) {
        found.push(FREOPEN.to_owned());
    }
    found
}

/// Whether `freopen` is called outside every `#if`.
fn has_unguarded_freopen(source: &str) -> bool {
    let mut depth = 0;
    Lexed::new(source).code.lines().any(|line| {
        match line.trim_start().strip_prefix('#').map(str::trim_start) {
            Some(directive) if directive.starts_with("if") => depth += 1,
            Some(directive) if directive.starts_with("endif") => depth -= 1,
            _ => {}
        }
        depth == 0 && line.contains("freopen")
    })
}
