//! What a file's or a folder's name says: a problem, a language, an archive.

use std::collections::HashMap;
use std::path::Path;

use regex::Regex;

use crate::error::{Error, Result};
use crate::files::Location;
use crate::files::listing::{Child, split_extension};
use crate::language::Languages;
use crate::problem::Problem;

const OTHER_ARCHIVES: [&str; 9] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst", "zipx"];

pub struct KnownNames<'a> {
    /// Each name and alias in lower case, and its problem.
    problems: HashMap<String, usize>,
    pub problem_count: usize,
    pub languages: &'a Languages,
}

impl<'a> KnownNames<'a> {
    pub fn new(problems: &[&Problem], languages: &'a Languages) -> Result<Self> {
        let mut by_name = HashMap::new();
        for (index, problem) in problems.iter().enumerate() {
            for name in problem.names() {
                if *by_name.entry(name.clone()).or_insert(index) != index {
                    return Err(Error::usage(format!(
                        "two of the problems are called {name:?}, so a file of that name could \
                         be for either; rename one, or give it only once"
                    )));
                }
            }
        }
        Ok(Self {
            problems: by_name,
            problem_count: problems.len(),
            languages,
        })
    }

    pub fn problem_called(&self, name: &str) -> Option<usize> {
        self.problems.get(&name.to_lowercase()).copied()
    }

    pub fn is_source(&self, child: &Child) -> bool {
        is_plain_file(child) && self.languages.of_file(Path::new(&child.name)).is_some()
    }

    /// Whether it is a name for a program, and not for a person.
    pub fn is_impersonal(&self, name: &str) -> bool {
        self.problem_called(name).is_some() || is_among(name, &["main", "solution"])
    }

    pub fn is_test(&self, name: &str) -> bool {
        let is_marked = name.starts_with("test_") || name.ends_with("_test");
        (is_marked || is_among(name, &["test", "tests"])) && self.problem_called(name).is_none()
    }

    /// `j.li` for `j.li.rar`, `j.li.tar.gz` and `j.li.c.txt`.
    pub fn unwrapped_stem<'c>(&self, wrapper: &'c Child) -> &'c str {
        match split_extension(wrapper.stem()) {
            (stem, inner) if is_among(inner, &["tar"]) || self.wraps_source(wrapper) => stem,
            _ => wrapper.stem(),
        }
    }

    fn wraps_source(&self, child: &Child) -> bool {
        self.languages.of_file(Path::new(child.stem())).is_some()
    }

    /// For a file that is likely to hold a program, in a form that we do not read.
    pub fn how_to_open(&self, child: &Child) -> Option<&'static str> {
        if is_file_of(child, &["txt"]) && self.wraps_source(child) {
            return Some("this seems to be a source; take .txt off its name, and grade again");
        }
        is_file_of(child, &OTHER_ARCHIVES)
            .then_some("only zips are opened; unpack this in its place, and grade again")
    }
}

pub fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid pattern")
}

pub fn is_open_folder(child: &Child) -> bool {
    child.kind.is_dir() && !child.is_hidden()
}

pub fn is_plain_file(child: &Child) -> bool {
    child.kind.is_file() && !child.is_hidden()
}

/// Whether it is a plain file with one of these extensions.
pub fn is_file_of(child: &Child, extensions: &[&str]) -> bool {
    is_plain_file(child) && is_among(split_extension(&child.name).1, extensions)
}

pub fn is_zip(child: &Child) -> bool {
    is_file_of(child, &["zip"])
}

pub fn is_under_git(folder: &Location) -> bool {
    folder.has(".git") || folder.has(".github") || folder.has(".gitignore")
}

pub fn is_among(name: &str, known: &[&str]) -> bool {
    known.iter().any(|it| name.eq_ignore_ascii_case(it))
}
