//! The names that judges give test files. Such a file is a test even without its other half.

use std::path::PathBuf;

use crate::files::listing;

/// Those of one test.
#[derive(Default)]
pub struct Files {
    pub inputs: Vec<PathBuf>,
    pub answers: Vec<PathBuf>,
}

/// What a file's name says about it.
pub struct TestFile {
    pub key: PairKey,
    pub is_input: bool,
}

/// The files of one test share this. Of two tests with one name, the lesser keeps it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PairKey {
    pub name: String,
    pub style: Style,
}

/// Keeps `input1.txt` and `1.in` apart.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Style {
    Extension,
    Prefix,
    /// With the input's path.
    Loose(String),
}

pub fn classify(path: &str) -> Option<TestFile> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = listing::split_extension(file);
    let (is_input, stem, style) = match extension.to_ascii_lowercase().as_str() {
        "in" | "inp" => (true, stem, Style::Extension),
        "out" | "ans" => (false, stem, Style::Extension),
        "a" if is_number(stem) => (false, stem, Style::Extension),
        "txt" => match (after(stem, "input"), after(stem, "output")) {
            (Some(rest), _) => (true, rest, Style::Prefix),
            (_, Some(rest)) => (false, rest, Style::Prefix),
            _ => return None,
        },
        _ => return None,
    };
    // `input/` and `output/` are two halves of one folder.
    let (parent, last) = folder.rsplit_once('/').unwrap_or(("", folder));
    let is_half = ["input", "output"]
        .iter()
        .any(|it| last.eq_ignore_ascii_case(it));
    let name = match (if is_half { parent } else { folder }, stem) {
        ("", "") => "input".to_owned(),
        ("", name) | (name, "") => name.to_owned(),
        (folder, stem) => format!("{folder}/{stem}"),
    };
    let key = PairKey { name, style };
    Some(TestFile { key, is_input })
}

/// The `7` of `input7` and `Input_7`; nothing for `inputs`.
fn after<'a>(stem: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = stem.split_at_checked(prefix.len())?;
    let fits = start.eq_ignore_ascii_case(prefix) && !rest.starts_with(char::is_alphabetic);
    fits.then(|| rest.trim_start_matches(['_', '-', '.', ' ']))
}

pub fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}
