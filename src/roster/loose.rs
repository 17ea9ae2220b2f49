//! Tells whether a class's loose sources are a student each, or the files of a course system whose
//! names we cannot read.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::names::{KnownNames, is_file_of, pattern};
use crate::files::listing::Child;
use crate::language::HEADER_EXTENSIONS;

/// What tells one upload of a file from the next: a count, or a date and a time.
static VERSION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r" ?\([0-9]+\)$| - Copy$|20[0-9]{2}([-_. T][0-9]{2}){2,5}(?-u:\b|_)"));

/// The names of the files that name nobody, as `main(2).c` does, or that seem to be one person's
/// together with another, as `ana-17-main.c` does with `ana-17-util.c`.
pub fn doubtful<'a>(children: &'a [Child], names: &KnownNames) -> HashSet<&'a str> {
    let is_header = |it: &Child| is_file_of(it, &HEADER_EXTENSIONS);
    let is_code = |it: &&Child| names.is_source(it) || is_header(it);
    let with_stem = |file: &'a Child| {
        let stem = VERSION.replace_all(file.stem(), "_");
        (file, stem.trim_end_matches('_').to_owned())
    };
    let files = Vec::from_iter(children.iter().filter(is_code).map(with_stem));
    let last_word_start = |stem: &str| stem.rfind([' ', '_', '-']).map_or(0, |at| at + 1);

    let mut versions = HashMap::<&str, HashSet<&str>>::new();
    let mut last_words = HashMap::<&str, usize>::new();
    for (file, stem) in &files {
        versions.entry(stem).or_default().insert(file.stem());
        let last_word = &stem[last_word_start(stem)..];
        *last_words.entry(last_word).or_default() += 1;
    }
    // What stands before a file's own name is its owner.
    let owners = files.iter().filter_map(|(file, stem)| {
        let (owner, last_word) = stem.split_at(last_word_start(stem));
        // More than a third of the class end their names so, after what may be an id.
        let is_usual = last_words[last_word] > (files.len() / 3).max(1)
            && owner.contains(|it: char| it.is_ascii_digit());
        let is_own_name = is_header(file) || names.is_impersonal(last_word) || is_usual;
        (is_own_name && !owner.is_empty()).then_some(owner)
    });
    let mut owners = Vec::from_iter(owners);
    owners.retain(|owner| files.iter().filter(|it| it.1.starts_with(owner)).count() > 1);

    let is_doubtful = |stem: &str| {
        names.is_impersonal(stem)
            || versions[stem].len() > 1
            || owners.iter().any(|owner| stem.starts_with(owner))
    };
    let doubtful = files.iter().filter(|(_, stem)| is_doubtful(stem));
    doubtful.map(|(file, _)| file.name.as_str()).collect()
}
