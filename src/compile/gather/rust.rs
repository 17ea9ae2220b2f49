//! Follows `mod NAME;`, `#[path = "…"]` and the `include!` macros.

use std::path::Path;

use super::gathered::{Gathered, in_any_case, plain_path};
use crate::compile::lexer::{Lexed, edited};
use crate::error::Result;

const BEFORE_A_PATH: [&str; 4] = ["[path=", "include!(", "include_str!(", "include_bytes!("];

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let lexed = Lexed::new(&file.text);
    let tokens: Vec<&str> = lexed.tokens().into_iter().map(|(_, token)| token).collect();
    let modules = |ending: &'static str| {
        let declarations = tokens
            .windows(3)
            .filter(move |it| it[0] == "mod" && it[2] == ending);
        declarations.map(|it| it[1])
    };
    // A module's file lies beside this one, or in the folder of this or of an inline module.
    let own_stem = Path::new(&file.name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let folders: Vec<&str> = [".", &own_stem]
        .into_iter()
        .chain(modules("{").take(100))
        .collect();
    for module in modules(";") {
        for folder in &folders {
            for relative in [
                format!("{folder}/{module}.rs"),
                format!("{folder}/{module}/mod.rs"),
            ] {
                let name = plain_path(Path::new(&file.beside(&relative))).unwrap_or_default();
                for place in found.places(&file.origin, &relative) {
                    found.add_as(&in_any_case(&place), name.clone())?;
                }
            }
        }
    }
    let mut edits = Vec::new();
    for string in &lexed.strings {
        let written = Path::new(&file.text[string.clone()]);
        let nearby = lexed.code[..string.start - 1].chars().rev().take(40);
        let backwards: Vec<char> = nearby.filter(|c| !c.is_whitespace()).collect();
        let before: String = backwards.into_iter().rev().collect();
        if written.is_relative() && BEFORE_A_PATH.iter().any(|it| before.ends_with(it)) {
            let name = written.file_name().unwrap_or_default().to_string_lossy();
            let name_for = |number| format!("{number}/{name}");
            if let Some(other) =
                found.add_once(&in_any_case(&file.origin.beside(written)), name_for)?
            {
                edits.push((string.clone(), file.way_to(&found.set.files[other].name)));
            }
        }
    }
    found.set.files[at].text = edited(&file.text, edits);
    Ok(())
}
