//! Pairs files by the words in their names: `in1.txt` and `ans1.txt`, `sum.in.3` and `sum.out.3`,
//! `in/a.txt` and `out/a.txt`. Two files belong together if only those words tell them apart.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::strict::{Files, PairKey, Style};
use crate::files::listing;

/// An `Answer` is preferred to an `Output`, which a program may have written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileRole {
    Input,
    Answer,
    Output,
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

/// A file that waits for its other half.
struct Half {
    role: FileRole,
    /// `None` unless the name is strict.
    group: Option<PairKey>,
    path: PathBuf,
    name: Name,
}

/// A path, taken apart.
struct Name {
    role: Option<FileRole>,
    /// With `*` for each word that gives a role.
    template: String,
    /// Without those words, or `.txt`: the name of the test.
    bare: String,
}

pub fn has_role(path: &str) -> bool {
    Name::read(path).role.is_some()
}

pub fn may_be_data(path: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, extension) = listing::split_extension(&file);
    has_role(path)
        || is_data(extension) && file.contains(|c: char| c.is_ascii_digit())
        || COMPRESSED_EXTENSIONS.contains(&extension) && has_role(stem)
}

/// Makes tests of `others`, and of the groups that lack a half. Returns what is left of `others`.
pub fn complete(groups: &mut BTreeMap<PairKey, Files>, others: Vec<PathBuf>) -> Vec<PathBuf> {
    let name_of = |path: &PathBuf| Name::read(&listing::decode(path.as_os_str()));
    let (mut halves, mut strays) = (Vec::new(), Vec::new());
    for (key, files) in groups.iter() {
        let (role, path) = match (&files.inputs[..], &files.answers[..]) {
            ([input, ..], []) => (FileRole::Input, input.clone()),
            ([], [answer, ..]) => (FileRole::Answer, answer.clone()),
            _ => continue,
        };
        let (group, name) = (Some(key.clone()), name_of(&path));
        halves.push(Half {
            role,
            group,
            path,
            name,
        });
    }
    for path in others {
        let (group, name) = (None, name_of(&path));
        match name.role {
            Some(role) => halves.push(Half {
                role,
                group,
                path,
                name,
            }),
            None => strays.push(path),
        }
    }
    halves = join(groups, halves, |name| &name.template);
    halves = join(groups, halves, |name| &name.bare);
    let unpaired = halves.into_iter().filter(|half| half.group.is_none());
    strays.extend(unpaired.map(|half| half.path));
    strays.sort();
    strays
}

/// Pairs the halves that have the same `likeness`, in any case, and returns the rest.
fn join(
    groups: &mut BTreeMap<PairKey, Files>,
    halves: Vec<Half>,
    likeness: fn(&Name) -> &str,
) -> Vec<Half> {
    let mut alike = BTreeMap::<String, Vec<Half>>::new();
    for half in halves {
        let key = likeness(&half.name).to_lowercase();
        alike.entry(key).or_default().push(half);
    }
    let mut rest = Vec::new();
    for mut halves in alike.into_values() {
        halves.sort_by_key(|half| (half.role, half.group.is_none()));
        if let Some(at @ 1..) = halves.iter().position(|half| half.role != FileRole::Input) {
            let (answer, input) = (halves.remove(at), halves.remove(0));
            let strict = answer.group.and_then(|key| groups.remove(&key));
            let key = input.group.unwrap_or_else(|| PairKey {
                name: input.name.bare,
                style: Style::Loose(listing::decode(input.path.as_os_str())),
            });
            let files = groups.entry(key).or_default();
            files
                .inputs
                .extend(files.inputs.is_empty().then_some(input.path));
            files.answers = strict.map_or_else(|| vec![answer.path], |it| it.answers);
        }
        rest.append(&mut halves);
    }
    rest
}

impl Name {
    fn read(path: &str) -> Self {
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
        let role = match roles().next_back() {
            Some(FileRole::Output) if roles().any(|it| it == FileRole::Answer) => {
                Some(FileRole::Answer)
            }
            last => last.or(of_folder),
        };

        let folder = if of_folder.is_some() { parent } else { folder };
        let mut template = format!("{folder}/");
        let mut stem = String::new();
        for (word, role) in &words {
            template += if role.is_some() { "*" } else { word };
            let repeats =
                is_separator(word) && stem.chars().last().is_none_or(|c| !c.is_alphanumeric());
            if role.is_none() && !repeats && !word.eq_ignore_ascii_case("txt") {
                stem += word;
            }
        }
        let bare = match (folder, stem.trim_end_matches(SEPARATORS)) {
            ("", "") => "input".to_owned(),
            ("", name) | (name, "") => name.to_owned(),
            (folder, stem) => format!("{folder}/{stem}"),
        };
        Self {
            role: role.filter(|_| is_test_file),
            template,
            bare,
        }
    }
}

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

fn is_separator(word: &str) -> bool {
    word.starts_with(SEPARATORS)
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
