//! A linker complains of the compiler's temporary files. This names their sources instead.

use std::path::Path;

use super::source_set::SourceSet;

/// The `output` of a compile in `folder`, with no path into that folder left in it.
pub fn name_sources(output: &str, folder: &Path, sources: &SourceSet) -> String {
    let names = Vec::from_iter(sources.compiled().map(|it| it.name.as_str()));
    let folder = format!("{}/", folder.display());
    let mut pieces = output.split(&folder);
    let start = pieces.next().unwrap_or_default().to_owned();
    start + &String::from_iter(pieces.map(|it| with_source(it, &names).unwrap_or(it.to_owned())))
}

/// `None` unless the message starts with a temporary file.
fn with_source(message: &str, names: &[&str]) -> Option<String> {
    let (file, complaint) = message.split_once(':')?;
    if file.contains(char::is_whitespace) || !(file.ends_with(".o") || file.ends_with(".s")) {
        return None;
    }
    let source_in = |line: &str| names.iter().find(|&&it| line.split(':').next() == Some(it));
    if source_in(complaint).is_some() {
        return Some(complaint.to_owned());
    }
    // The linker knows the source of a function, and not that of a variable.
    let source = match complaint.lines().nth(1).and_then(source_in) {
        Some(name) if complaint.starts_with(" in function") => name.to_string(),
        _ => names.join(" or "),
    };
    Some(format!("{source}:{complaint}"))
}
