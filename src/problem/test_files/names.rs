//! What a file's name says: whether it is an input or an answer, and of which test.

use crate::files::listing;

/// An `Answer` is preferred to an `Output`, which a program may have written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Input,
    Answer,
    Output,
}

/// Keeps `1.in`, `input1.txt` and `in1.txt` apart. Of two tests with one name, the lesser keeps it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Extension,
    Prefix,
    Loose,
}

const WORDS: [(FileRole, &[&str]); 3] = [
    (FileRole::Input, &["in", "inp", "input", "inputs"]),
    (FileRole::Answer, &["ans", "answer", "answers", "expected"]),
    (FileRole::Output, &["out", "ou", "output", "outputs"]),
];
/// Anywhere else in a name, these mean other things.
const ANSWER_EXTENSIONS: [&str; 4] = ["ok", "sol", "res", "exp"];
const DATA_EXTENSIONS: [&str; 3] = ["", "txt", "dat"];
const COMPRESSED_EXTENSIONS: [&str; 4] = ["gz", "xz", "bz2", "zst"];

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// The role, test and style of a name that judges use. Such a file is a test even without its
/// other half.
pub fn strict(path: &str) -> Option<(FileRole, String, Style)> {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = listing::split_extension(file);
    let (role, stem, style) = match extension.to_ascii_lowercase().as_str() {
        "in" | "inp" => (FileRole::Input, stem, Style::Extension),
        "out" | "ans" => (FileRole::Answer, stem, Style::Extension),
        "a" if is_number(stem) => (FileRole::Answer, stem, Style::Extension),
        "txt" => match after(stem, "input") {
            Some(rest) => (FileRole::Input, rest, Style::Prefix),
            None => (FileRole::Answer, after(stem, "output")?, Style::Prefix),
        },
        _ => return None,
    };
    // `input/` and `output/` are two halves of one folder.
    let (parent, last) = folder.rsplit_once('/').unwrap_or(("", folder));
    let is_half = matches!(&*last.to_ascii_lowercase(), "input" | "output");
    let folder = if is_half { parent } else { folder };
    Some((role, test_name(folder, stem), style))
}

/// A path, taken apart into words: `in1.txt`, `sum.out.3`, `in/a.txt`. Two files belong together if
/// only the words that give their roles tell them apart.
pub struct LooseName {
    pub role: Option<FileRole>,
    /// With `*` for each word that gives a role.
    pub template: String,
    /// Without those words, or `.txt`: the name of the test.
    pub bare: String,
}

impl LooseName {
    pub fn read(path: &str) -> Self {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (parent, last) = folder.rsplit_once('/').unwrap_or(("", folder));
        let of_folder = role_of(last);
        let extension = listing::split_extension(file).1.to_lowercase();
        let mut words: Vec<_> = words(file).map(|word| (word, role_of(word))).collect();
        if let Some((_, role)) = words.last_mut()
            && ANSWER_EXTENSIONS.contains(&&*extension)
        {
            *role = Some(FileRole::Answer);
        }
        let roles = || words.iter().filter_map(|(_, role)| *role);
        let is_test_file = is_data(&extension)
            || ANSWER_EXTENSIONS.contains(&&*extension)
            || role_of(extension.trim_end_matches(|c: char| c.is_ascii_digit())).is_some();
        // `expected_output` is an answer, and `check_in_1.out` no input.
        let has_answer = roles().any(|it| it == FileRole::Answer);
        let role = match roles().next_back() {
            Some(FileRole::Output) if has_answer => Some(FileRole::Answer),
            last => last.or(of_folder),
        };

        let folder = if of_folder.is_some() { parent } else { folder };
        let mut template = format!("{folder}/");
        let mut stem = String::new();
        for (word, role) in &words {
            template += if role.is_some() { "*" } else { word };
            let repeats = word.starts_with(SEPARATORS) && !stem.ends_with(char::is_alphanumeric);
            if role.is_none() && !repeats && !word.eq_ignore_ascii_case("txt") {
                stem += word;
            }
        }
        Self {
            role: role.filter(|_| is_test_file),
            template,
            bare: test_name(folder, stem.trim_end_matches(SEPARATORS)),
        }
    }
}

pub fn has_role(path: &str) -> bool {
    LooseName::read(path).role.is_some()
}

pub fn may_be_data(path: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, extension) = listing::split_extension(&file);
    has_role(path)
        || is_data(extension) && file.contains(|c: char| c.is_ascii_digit())
        || COMPRESSED_EXTENSIONS.contains(&extension) && has_role(stem)
}

fn test_name(folder: &str, stem: &str) -> String {
    match (folder, stem) {
        ("", "") => "input".to_owned(),
        ("", name) | (name, "") => name.to_owned(),
        (folder, stem) => format!("{folder}/{stem}"),
    }
}

/// The `7` of `input7` and `Input_7`; nothing for `inputs`.
fn after<'a>(stem: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = stem.split_at_checked(prefix.len())?;
    let fits = start.eq_ignore_ascii_case(prefix) && !rest.starts_with(char::is_alphabetic);
    fits.then(|| rest.trim_start_matches(SEPARATORS))
}

pub fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// `sample`, `Input`, `_`, `12`, `.` and `txt`.
fn words(file: &str) -> impl Iterator<Item = &str> {
    let mut rest = file;
    std::iter::from_fn(move || {
        let goes_on = |a: char, b: char| {
            a.is_ascii_digit() && b.is_ascii_digit()
                || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
        };
        let mut steps = rest.chars().zip(rest.char_indices().skip(1));
        let end = steps.find(|&(a, (_, b))| !goes_on(a, b));
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(_, (at, _))| at));
        Some(word).filter(|word| !word.is_empty())
    })
}

fn role_of(word: &str) -> Option<FileRole> {
    let has_word = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    (WORDS.into_iter()).find_map(|(role, words)| has_word(words).then_some(role))
}

/// In `sum.in.3a`, the extension is the test's number.
fn is_data(extension: &str) -> bool {
    DATA_EXTENSIONS.contains(&extension)
        || extension.starts_with(|c: char| c.is_ascii_digit()) && extension != "7z"
}
