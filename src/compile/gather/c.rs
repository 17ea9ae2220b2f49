//! Follows `#include`. Each header is copied under a flat name, and the line is pointed at it.

use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::driver::set_main_aside;
use super::gathered::{Gathered, in_any_case, plain_path};
use crate::compile::lexer::{Lexed, edited};
use crate::compile::source::HeaderScope;
use crate::compile::source_set::{Purpose, SourceFile};
use crate::error::Result;
use crate::files::Location;

/// Those that a class's own header is named after, as `String.h` is.
const STANDARD_HEADERS: [&str; 5] = ["complex.h", "math.h", "memory.h", "string.h", "time.h"];

pub fn follow(found: &mut Gathered, at: usize) -> Result<()> {
    let file = found.set.files[at].clone();
    let lexed = Lexed::new(&file.text);
    let macros = lexed.included_macros();
    let mut ranges = lexed.includes();
    ranges.extend(lexed.headers_defined_as(&macros));
    // The real judge has the libraries, but not what lies beside the source, such as `debug.h`.
    ranges.extend(lexed.tested_includes().into_iter().filter(|range| {
        let name = &file.text[range.start + 1..range.end - 1];
        (found.source.includes.iter()).any(|library| library.join(name).is_file())
    }));
    let mut edits = Vec::new();
    for range in ranges {
        let written = &file.text[range.clone()];
        let name = &written[1..written.len() - 1];
        let is_quoted = written.starts_with('"');
        if let Some(header) = find(found, &file, name, is_quoted)? {
            // A source that another includes would otherwise be linked twice.
            if header != at && (header != 0 || found.set.driver == Some(at)) {
                found.set.files[header].purpose = Purpose::Offered;
            }
            let way = file.way_to(&found.set.files[header].name);
            edits.push((range, format!("\"{way}\"")));
        }
    }
    found.set.files[at].text = edited(&file.text, edits);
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
        resources.any(|it| found.set.files[at].origin.path().starts_with(it.path()))
    };
    if let Some(resource) = found.set.named(&name).filter(is_resource) {
        return Ok(Some(resource));
    }
    let path = Path::new(&name);
    if path.is_absolute() && found.scope.confined {
        return Ok(None);
    }
    let is_driver = found.source.drivers.contains(&from.origin);
    let means_solution =
        found.language.reads(path) || path.file_stem() == Some("solution".as_ref());
    if is_driver && is_quoted && means_solution {
        return Ok(Some(0));
    }
    let includer = if is_driver { &found.set.files[0] } else { from };
    let mut places = found.places(&includer.origin, &name);
    if let HeaderScope::Within(folder) = &found.source.header_scope {
        places.push(Location::new(folder).join("include").join(&name));
    }
    places.extend(found.source.drivers.iter().map(|it| it.beside(path)));
    if !is_quoted {
        // `<name>` is not looked for beside the source.
        places.remove(0);
    } else if !STANDARD_HEADERS.contains(&name.as_str()) && path.extension().is_some() {
        places.extend(Vec::from_iter(places.iter().map(in_any_case)));
    }
    for place in places.iter().filter(|it| !is_executable(it)) {
        let number = found.set.files.len();
        if let Some(at) = found.add_once(place, format!("header-{number}.h"))? {
            if at == number {
                add_source_of(found, place)?;
            }
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// Adds `intro.c` for `intro.h`, unless the program has a file of that name itself.
fn add_source_of(found: &mut Gathered, header: &Location) -> Result<()> {
    let is_library = |folder: &PathBuf| header.path().starts_with(folder);
    let is_in_library = found.source.includes.iter().any(is_library);
    let stem = header.path().file_stem();
    let is_namesake = |it: &SourceFile| it.is_compiled() && it.origin.path().file_stem() == stem;
    // With a driver, what lies beside a header may be the very work that was set.
    if found.set.files.iter().any(is_namesake) || (found.set.driver.is_some() && !is_in_library) {
        return Ok(());
    }
    let language = found.language;
    let endings = language.extensions.iter().map(String::as_str).chain(["c"]);
    let name = Path::new(header.path().file_name().unwrap_or_default());
    let mut sources = endings.map(|ending| header.beside(&name.with_extension(ending)));
    let Some(source) = sources.find(|it| it.path().is_file()) else {
        return Ok(());
    };
    let number = found.set.files.len();
    let name = format!("header-{number}.{}", language.source_extension);
    match found.add_once(&source, name)? {
        Some(at) if at == number => {
            set_main_aside(&mut found.set.files[at]);
            found.set.files[at].purpose = Purpose::Spare;
        }
        None if is_in_library => found.set.withheld = Some(source),
        _ => {}
    }
    Ok(())
}

/// What `queue.cpp` was compiled to must not take the place of `<queue>`, nor must a script.
fn is_executable(place: &Location) -> bool {
    let mut start = [0; 4];
    if let Ok((file, _)) = place.open(u64::MAX) {
        let _ = file.read_at(&mut start, 0);
    }
    let formats: [&[u8]; 4] = [b"\x7fELF", b"#!", b"MZ\x90\0", b"\xcf\xfa\xed\xfe"];
    formats.iter().any(|magic| start.starts_with(magic))
}

/// For `#include MACRO`, where the name may be put together in any way. Each word of a directive
/// that names a file gets a stand-in under that name, which includes the file's copy.
fn offer_computed(found: &mut Gathered, from: &SourceFile) -> Result<()> {
    let lines = found.set.files.iter().flat_map(|file| file.text.lines());
    let directives = lines.filter(|line| line.trim_start().starts_with('#'));
    let ends_word = |c: char| c.is_whitespace() || "\"<>(),".contains(c);
    let words = directives.flat_map(|line| line.split(ends_word).map(str::to_owned));
    for word in Vec::from_iter(words.filter(|it| it.contains(['.', '/']))) {
        if let Some(name) = plain_path(from.beside(&word))
            && found.set.named(&name).is_none()
            && let Some(header) = find(found, from, &word, true)?
        {
            let header = &found.set.files[header];
            let up = "../".repeat(name.matches('/').count());
            let line = format!("#include \"{up}{}\"\n", header.name);
            found.push(SourceFile::generated(&header.origin, &name, line))?;
        }
    }
    Ok(())
}
