//! Follows `mod NAME;`, `#[path = "…"]` and the `include!` macros.

use std::sync::LazyLock;

use regex::Regex;

use super::gathered::{Gathered, in_any_case, plain_path};
use crate::compile::lexer::{Lexed, edited};
use crate::error::Result;

/// The string after `#[path =` or `include!(`.
const PATH: &str = r#"(?:\[\s*path\s*=|include(?:_str|_bytes)?!\s*\()\s*"([^"]*)""#;
static PATHS: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATH).unwrap());
const MOST_INLINE_MODULES: usize = 100;

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let lexed = Lexed::new(&file.text);
    let tokens = lexed.tokens();
    let modules = |ending: &'static str| {
        let triples = tokens.windows(3).map(|it| [it[0].1, it[1].1, it[2].1]);
        triples.filter_map(move |[a, name, b]| ([a, b] == ["mod", ending]).then_some(name))
    };
    // A module's file lies beside this one, or in the folder of this or of an inline module.
    let inline = modules("{").take(MOST_INLINE_MODULES);
    for folder in [".", file.stem()].into_iter().chain(inline) {
        let stems = modules(";").map(|module| format!("{folder}/{module}"));
        for relative in stems.flat_map(|it| [format!("{it}.rs"), format!("{it}/mod.rs")]) {
            let name = plain_path(file.beside(&relative)).unwrap_or_default();
            for place in found.places(&file.origin, &relative) {
                found.add_as(&in_any_case(&place), name.clone())?;
            }
        }
    }
    let mut edits = Vec::new();
    for path in PATHS.captures_iter(&lexed.code).filter_map(|it| it.get(1)) {
        let written = &file.text[path.range()];
        if !written.starts_with('/') {
            edits.extend((found.add_beside(&file, written)?).map(|way| (path.range(), way)));
        }
    }
    found.set.files[at].text = edited(&file.text, edits);
    Ok(())
}
