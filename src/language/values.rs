//! Reads the value of each key of a language's table, and says what is wrong with one.
//! The command line gives standards and macros too.

use std::fmt::Display;
use std::path::PathBuf;

use super::family::Family;
use crate::error::Result;
use crate::settings::Setting;
use crate::text;

const COMPILE_PLACEHOLDERS: [&str; 3] = ["{source}", "{sources}", "{binary}"];
const RUN_PLACEHOLDERS: [&str; 7] = [
    "{source}",
    "{binary}",
    "{folder}",
    "{class}",
    "{memory_mb}",
    "{stack_mb}",
    "{encoding}",
];

pub fn parsed<T, E: Display>(setting: &Setting, parse: impl Fn(&str) -> Result<T, E>) -> Result<T> {
    parse(setting.text()?).map_err(|cause| setting.error(cause))
}

pub fn each<T>(settings: &[Setting], read: impl Fn(&Setting) -> Result<T>) -> Result<Vec<T>> {
    settings.iter().map(read).collect()
}

pub fn variable(setting: &Setting) -> Result<(String, String)> {
    if setting.name.is_empty() || setting.name.contains('=') {
        return Err(setting.error("this is not the name of a variable"));
    }
    check_placeholders(setting, &RUN_PLACEHOLDERS)?;
    Ok((setting.name.clone(), setting.string()?))
}

pub fn extensions(setting: &Setting) -> Result<Vec<String>> {
    let bare = |extension: &String| extension.trim_start_matches('.').to_lowercase();
    let extensions: Vec<String> = setting.strings()?.iter().map(bare).collect();
    let odd = |it: &String| it.is_empty() || it.contains(['/', '.', '*', ' ', ',']);
    if extensions.is_empty() || extensions.iter().any(odd) {
        return Err(setting.error(r#"expected the endings of file names, as in ["js", "mjs"]"#));
    }
    Ok(extensions)
}

pub fn compile_command(setting: &Setting) -> Result<Vec<String>> {
    let words = command(setting, &COMPILE_PLACEHOLDERS)?;
    let is_partly_sources = |word: &String| word.contains("{sources}") && word != "{sources}";
    if words.iter().any(is_partly_sources) {
        return Err(setting.error("{sources} stands for several words; give it one of its own"));
    }
    if !words.is_empty() && !words.iter().any(|word| word.contains("{source")) {
        return Err(setting.error(
            r#"this is the whole command, so it must name the source, as in ["g++", "-O2", "{sources}", "-o", "{binary}"]"#,
        ));
    }
    Ok(words)
}

pub fn run_command(setting: &Setting) -> Result<Vec<String>> {
    let words = command(setting, &RUN_PLACEHOLDERS)?;
    let program = ["{source}", "{binary}", "{folder}"];
    if !words.iter().any(|word| text::mentions(word, &program)) {
        return Err(setting.error(
            r#"this is the whole command, so it must name the program, as in ["node", "{source}"] or ["{binary}"]"#,
        ));
    }
    Ok(words)
}

pub fn names_binary(command: &[String]) -> bool {
    command.iter().any(|word| word.contains("{binary}"))
}

fn command(setting: &Setting, placeholders: &[&str]) -> Result<Vec<String>> {
    let words = setting.strings()?;
    if matches!(&words[..], [line] if line.contains(' ')) {
        return Err(setting
            .error(r#"no shell reads this; give a list of words, as in ["node", "{source}"]"#));
    }
    for item in setting.items() {
        check_placeholders(item, placeholders)?;
    }
    Ok(words)
}

fn check_placeholders(word: &Setting, known: &[&str]) -> Result<()> {
    let Some(unknown) = placeholders_in(word.text()?).find(|it| !known.contains(it)) else {
        return Ok(());
    };
    let advice = match text::nearest(unknown, known.iter().copied()) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("use one of {}", known.join(", ")),
    };
    Err(word.error(format!("{unknown} means nothing here; {advice}")))
}

/// Each `{name}`. Other braces, and a shell's `${name}`, are plain text.
fn placeholders_in(word: &str) -> impl Iterator<Item = &str> {
    word.match_indices('{').filter_map(|(start, _)| {
        let (name, _) = word[start + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphabetic() || c == '_');
        (is_name && !word[..start].ends_with('$')).then(|| &word[start..start + name.len() + 2])
    })
}

/// An empty marker would be found in every message.
pub fn marker(setting: &Setting) -> Result<Option<String>> {
    Ok(Some(setting.string()?).filter(|it| !it.is_empty()))
}

pub fn path(setting: &Setting) -> Result<PathBuf> {
    let path = PathBuf::from(setting.text()?);
    match path.is_absolute() {
        true => Ok(path),
        false => Err(setting.error("write the whole path, starting with /")),
    }
}

pub fn parse_standard(written: &str) -> Result<String, String> {
    let name = written.to_lowercase();
    match Family::of_standard(&name) {
        Some(_) => Ok(name),
        None => Err("expected a standard of C or C++, as in c++20, gnu++23 or c17".to_owned()),
    }
}

pub fn parse_define(written: &str) -> Result<String, String> {
    let name = written.split(['=', '(']).next().unwrap_or_default();
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match is_name && !written.contains(['\n', '\0']) {
        true => Ok(written.to_owned()),
        false => Err("expected NAME or NAME=VALUE, as in LOCAL or N=100".to_owned()),
    }
}
