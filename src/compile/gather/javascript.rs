//! Follows `require("./…")` and `import … from "./…"`.

use std::sync::LazyLock;

use regex::Regex;

use super::gathered::Gathered;
use crate::compile::lexer::edited;
use crate::error::Result;

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:require|from|import)[ (]*["'](\.\.?/[^"']*)"#).unwrap());

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let mut edits = Vec::new();
    for path in IMPORT.captures_iter(&file.text).filter_map(|it| it.get(1)) {
        for ending in ["", ".js", ".json", "/index.js"] {
            if let Some(way) = found.add_beside(&file, &format!("{}{ending}", path.as_str()))? {
                edits.push((path.range(), way));
                break;
            }
        }
    }
    found.set.files[at].text = edited(&file.text, edits);
    Ok(())
}
