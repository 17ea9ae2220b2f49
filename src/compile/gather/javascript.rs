//! Follows `require("./…")` and `import … from "./…"`.

use std::path::Path;

use super::gathered::{Gathered, in_any_case, plain_path};
use crate::compile::lexer::edited;
use crate::error::Result;

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let mut edits = Vec::new();
    for (start, quote) in file.text.match_indices(['"', '\'']) {
        let before = file.text[..start].trim_end_matches([' ', '(']);
        let rest = &file.text[start + 1..];
        if !["require", "from", "import"]
            .iter()
            .any(|it| before.ends_with(it))
            || !(rest.starts_with("./") || rest.starts_with("../"))
        {
            continue;
        }
        let written = rest.split(quote).next().unwrap_or_default();
        for ending in ["", ".js", ".json", "/index.js"] {
            let relative = format!("{written}{ending}");
            let own_name = plain_path(Path::new(&file.beside(&relative)))
                .filter(|it| found.set.named(it).is_none());
            let last_part = relative.rsplit('/').next().unwrap_or_default();
            let name_for = |number| own_name.unwrap_or_else(|| format!("{number}/{last_part}"));
            if let Some(other) = found.add_once(
                &in_any_case(&file.origin.beside(Path::new(&relative))),
                name_for,
            )? {
                let way = format!("./{}", file.way_to(&found.set.files[other].name));
                edits.push((start + 1..start + 1 + written.len(), way));
                break;
            }
        }
    }
    found.set.files[at].text = edited(&file.text, edits);
    Ok(())
}
