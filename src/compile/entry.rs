//! Tells which of several sources could start a program, from their text alone.

use std::collections::HashSet;
use std::path::Path;

use super::java;
use super::lexer::Lexed;
use super::source_set::{LARGEST_SOURCE, SourceFile};
use crate::files::Location;
use crate::language::{Family, Language};

/// The positions of the files that could start a program. One that cannot be read might.
pub fn entry_points(files: &[Location], language: &Language) -> Vec<usize> {
    let texts = Vec::from_iter(files.iter().map(|it| it.read_text(LARGEST_SOURCE).ok()));
    let sources: Vec<(&Path, &str)> = (files.iter().zip(&texts))
        .map(|(file, text)| (file.path(), text.as_deref().unwrap_or_default()))
        .collect();
    let starts = can_start(&sources, language.family);
    (0..files.len())
        .filter(|&at| starts[at] || texts[at].is_none())
        .collect()
}

/// Of the files that could start the program, `__main__.py` does, or `main`, or else the first.
pub(super) fn put_first(files: &mut [SourceFile], family: Family) {
    if files.len() == 1 {
        return;
    }
    let sources: Vec<_> = files
        .iter()
        .map(|it| (Path::new(&it.name), it.text.as_str()))
        .collect();
    let starts = can_start(&sources, family);
    let is_script = matches!(family, Family::Python | Family::JavaScript);
    let rank = |&at: &usize| {
        let stem = sources[at].0.file_stem().unwrap_or_default();
        let is_main = stem.eq_ignore_ascii_case("main");
        [
            files[at].is_compiled(),
            stem == "__main__",
            starts[at] || (is_main && is_script),
            is_main,
        ]
        .map(|holds| !holds)
    };
    let entry = (0..files.len()).min_by_key(rank).unwrap_or(0);
    files[..=entry].rotate_right(1);
}

/// For each name and text: whether it defines `main` or, for a script, whether no other imports it.
fn can_start(sources: &[(&Path, &str)], family: Family) -> Vec<bool> {
    let imports = Vec::from_iter(sources.iter().map(|(_, text)| imported_words(text)));
    let starts = |(at, &(path, text)): (usize, &(&Path, &str))| match family {
        Family::Java => java::names(text, "").main_class.is_some(),
        Family::C | Family::Cpp | Family::Go | Family::Kotlin | Family::Rust => defines_main(text),
        Family::Python | Family::JavaScript => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let mut others = imports.iter().enumerate().filter(|(other, _)| *other != at);
            stem != "__init__" && !others.any(|(_, words)| words.contains(&*stem))
        }
        Family::Other => true,
    };
    sources.iter().enumerate().map(starts).collect()
}

fn defines_main(text: &str) -> bool {
    let lexed = Lexed::new(text);
    let tokens = lexed.tokens();
    tokens
        .windows(2)
        .any(|pair| matches!(pair, [(_, "main"), (_, "(")]))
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
