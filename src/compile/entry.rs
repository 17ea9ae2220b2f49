//! Tells which of several sources could start a program, from their text alone.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::java;
use super::lexer::Lexed;
use super::source_set::SourceFile;
use crate::files::Location;
use crate::language::{Family, Language};

/// The positions of the files that could start a program. One that cannot be read might.
pub fn entry_points(files: &[Location], language: &Language) -> Vec<usize> {
    let read = |file: &Location| SourceFile::read(file, file.path().display().to_string(), None);
    let files = Vec::from_iter(files.iter().map(|it| read(it).unwrap_or_default()));
    let is_unreadable = |at: usize| files[at].name.is_empty();
    let starts = can_start(&files, language.family);
    Vec::from_iter((0..files.len()).filter(|&at| starts[at] || is_unreadable(at)))
}

/// Of the files that could start the program, `__main__.py` does, or `main`, or else the first.
pub(super) fn put_first(files: &mut [SourceFile], family: Family) {
    if files.len() == 1 {
        return;
    }
    let starts = can_start(files, family);
    let is_script = matches!(family, Family::Python | Family::JavaScript);
    let rank = |&at: &usize| {
        let file = &files[at];
        let is_main = file.stem().eq_ignore_ascii_case("main");
        let starts = starts[at] || (is_main && is_script);
        let is_package = file.stem() == "__main__";
        Reverse([file.is_compiled(), is_package, starts, is_main])
    };
    let entry = (0..files.len()).min_by_key(rank).unwrap_or(0);
    files[..=entry].rotate_right(1);
}

/// For each file: whether it defines `main` or, for a script, whether no other imports it.
fn can_start(files: &[SourceFile], family: Family) -> Vec<bool> {
    let imports = Vec::from_iter(files.iter().map(|file| imported_words(&file.text)));
    let starts = |(at, file): (usize, &SourceFile)| match family {
        Family::Java => java::names(&file.text, "").main_class.is_some(),
        Family::Python | Family::JavaScript => {
            let mut others = imports.iter().enumerate().filter(|(other, _)| *other != at);
            file.stem() != "__init__" && !others.any(|(_, words)| words.contains(file.stem()))
        }
        Family::Other => true,
        _ => (Lexed::new(&file.text).tokens().windows(2))
            .any(|it| [it[0].1, it[1].1] == ["main", "("]),
    };
    files.iter().enumerate().map(starts).collect()
}

fn imported_words(text: &str) -> HashSet<&str> {
    let imports = |line: &&str| {
        let line = line.trim_start();
        line.starts_with("import ") || line.starts_with("from ") || line.contains("require(")
    };
    (text.lines().filter(imports))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-'))
        .collect()
}
