//! Follows `#include`. Each header is copied under a flat name, and the line is pointed at it.

use std::os::unix::fs::FileExt;
use std::path::Path;

use super::gathered::{Gathered, plain_path};
use crate::compile::lexer::{Lexed, edited};
use crate::compile::source::HeaderScope;
use crate::compile::source_set::SourceFile;
use crate::error::Result;
use crate::files::Location;

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.files[at].clone();
    let lexed = Lexed::new(&file.text);
    let macros = lexed.included_macros();
    let mut ranges = lexed.includes();
    ranges.extend(lexed.headers_defined_as(&macros));
    let mut edits = Vec::new();
    for range in ranges {
        let written = &file.text[range.clone()];
        let (name, is_quoted) = (&written[1..written.len() - 1], written.starts_with('"'));
        if let Some(header) = find(found, &file, name, is_quoted)? {
            // A source that another includes would otherwise be linked twice.
            if header != 0 && header != at {
                found.files[header].is_compiled = false;
            }
            let way = file.way_to(&found.files[header].name);
            edits.push((range, format!("\"{way}\"")));
        }
    }
    found.files[at].text = edited(&file.text, edits);
    match macros.is_empty() {
        true => Ok(()),
        false => offer_computed(found, &file),
    }
}

/// Adds the header that `from` names, if it is the author's own, and gives its position.
fn find(
    found: &mut Gathered,
    from: &SourceFile,
    written: &str,
    is_quoted: bool,
) -> Result<Option<usize>> {
    let name = written.replace('\\', "/");
    let is_resource = |&at: &usize| {
        let mut resources = found.language.pick(&found.source.resources).iter();
        resources.any(|it| found.files[at].origin.path().starts_with(it.path()))
    };
    if let Some(resource) = found.named(&name).filter(is_resource) {
        return Ok(Some(resource));
    }
    if Path::new(&name).is_absolute() && !found.scope.allows_absolute_paths() {
        return Ok(None);
    }
    let mut places = found.places(&from.origin, &name);
    if let HeaderScope::Within(folder) = &found.source.header_scope {
        places.push(Location::new(folder).join("include").join(&name));
    }
    if !is_quoted {
        places.remove(0);
    }
    for place in places.iter().filter(|it| !is_executable(it)) {
        if let Some(at) = found.add_once(place, |number| format!("header-{number}.h"))? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// What `queue.cpp` was compiled to must not take the place of `<queue>`, nor must a script.
fn is_executable(place: &Location) -> bool {
    let mut start = [0; 4];
    if let Ok((file, _)) = place.open(u64::MAX) {
        let _ = file.read_at(&mut start, 0);
    }
    matches!(
        &start,
        b"\x7fELF" | [b'#', b'!', ..] | [b'M', b'Z', 0x90, 0]
    )
}

/// For `#include MACRO`, where the name may be put together in any way. Each word of a directive
/// that names a file gets a stand-in under that name, which includes the file's copy.
fn offer_computed(found: &mut Gathered, from: &SourceFile) -> Result<()> {
    let lines = found
        .files
        .iter()
        .flat_map(|file| file.text.lines())
        .map(str::trim_start);
    let words: Vec<String> = lines
        .filter(|line| line.starts_with('#'))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || "\"<>(),".contains(c)))
        .filter(|word| word.contains(['.', '/']))
        .map(str::to_owned)
        .collect();
    for word in words {
        let name =
            plain_path(Path::new(&from.beside(&word))).filter(|it| found.named(it).is_none());
        if let Some(name) = name
            && let Some(header) = find(found, from, &word, true)?
        {
            let header = &found.files[header];
            let mut stand_in = SourceFile::with_text(&header.origin, name, String::new());
            stand_in.bytes =
                Some(format!("#include \"{}\"\n", stand_in.way_to(&header.name)).into());
            found.push(stand_in)?;
        }
    }
    Ok(())
}
