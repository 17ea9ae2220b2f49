//! Clears Markdown of what sites and converters leave in it.

use crate::files::Location;
use crate::units::MB;

pub fn tidied(text: &str) -> String {
    let tag = |line: &str| {
        let name = line.trim().strip_prefix('<')?.strip_suffix('>')?;
        let is_name = |it: char| it.is_ascii_lowercase() || it == '/';
        (name.len() > 1 || name == "p")
            .then(|| name.to_owned())
            .filter(|it| it.chars().all(is_name))
    };
    let (mut lines, mut open_div, mut is_wanted) = (Vec::new(), None, true);
    for line in text.lines() {
        if let Some(language) = line.strip_prefix("@{lang.") {
            is_wanted = !language.starts_with("ja");
            continue;
        }
        let tag = tag(line);
        // A division with nothing else in it was a preformatted block.
        let line = match (tag.as_deref(), open_div) {
            (None, _) => line,
            (Some("/div"), Some(start)) => {
                lines[start] = "```";
                "```"
            }
            _ => "",
        };
        if let Some(tag) = tag {
            open_div = (tag == "div" && is_wanted).then_some(lines.len());
        }
        lines.extend(is_wanted.then_some(line));
    }
    let without_address = |(at, text): (usize, &str)| match text.split_once(')') {
        Some((_, rest)) if at > 0 => rest.to_owned(),
        _ => text.to_owned(),
    };
    lines
        .join("\n")
        .split("](http")
        .enumerate()
        .map(without_address)
        .collect()
}

/// Library Checker keeps a statement's numbers in a file beside it.
pub fn with_parameters(mut text: String, statement: &Location) -> String {
    let parameters = || {
        let file = statement.beside("info.toml".as_ref());
        let mut settings: toml::Table = file.read_text(MB).ok()?.parse().ok()?;
        settings.remove("params")?.try_into::<toml::Table>().ok()
    };
    let parameters = text.contains("@{param.").then(parameters).flatten();
    for (name, value) in parameters.iter().flatten().take(100) {
        if let Some(number) = value.as_integer() {
            text = text.replace(&format!("@{{param.{name}}}"), &number.to_string());
        }
    }
    text
}
