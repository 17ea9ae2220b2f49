//! The words of one compile command: the language's template, filled in and added to.

use super::flavor::Flavor;
use super::source_set::SourceSet;
use crate::language::{Family, Language};

pub const BINARY: &str = "program";
const STATIC_FLAGS: [&str; 2] = ["-static", "-Ctarget-feature=+crt-static"];

/// All but the compiler's own name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompilerArguments(pub Vec<String>);

impl CompilerArguments {
    /// `flags` follow the template's own, and so overrule them.
    pub fn new(language: &Language, sources: &SourceSet, flags: &[String], flavor: Flavor) -> Self {
        let mut words: Vec<String> = Vec::new();
        let mut flags = flags;
        for word in language.compile.iter().skip(1) {
            if word.starts_with("{source") && language.family == Family::Go {
                // `go build` takes no flag after its first file.
                words.extend_from_slice(std::mem::take(&mut flags));
            }
            match word.as_str() {
                "{sources}" => words.extend(sources.compiled().map(|file| file.name.clone())),
                _ => words.push(
                    word.replace("{source}", &sources.main().name)
                        .replace("{binary}", BINARY),
                ),
            }
        }
        words.extend_from_slice(flags);
        if flavor.flags().iter().any(|flag| flag.starts_with("-g")) {
            words.retain(|word| word != "-s");
        }
        words.extend(flavor.flags().iter().map(|&flag| flag.to_owned()));
        let mut arguments = Self(words);
        if flavor == Flavor::Sanitized {
            arguments.link_dynamically();
        }
        arguments
    }

    pub fn is_static(&self) -> bool {
        self.0
            .iter()
            .any(|word| STATIC_FLAGS.contains(&word.as_str()))
    }

    pub fn link_dynamically(&mut self) {
        self.0.retain(|word| !STATIC_FLAGS.contains(&word.as_str()));
    }

    /// With this C or C++ standard, or this edition of Rust, in place of any other.
    pub fn with_standard(&self, standard: &str) -> Self {
        let mut words = self.0.clone();
        if let Some(at) = words.iter().position(|word| word == "--edition") {
            words.splice(at + 1..words.len().min(at + 2), [standard.to_owned()]);
        } else {
            let at = words
                .iter()
                .position(|word| word.starts_with("-std="))
                .unwrap_or(0);
            words.retain(|word| !word.starts_with("-std="));
            words.insert(at, format!("-std={standard}"));
        }
        Self(words)
    }

    /// Without the files that go in and the one that comes out.
    pub fn flags<'a>(&'a self, sources: &'a SourceSet) -> impl Iterator<Item = String> + 'a {
        let is_file = move |word: &str| {
            word == "-o"
                || word.ends_with(BINARY)
                || sources.compiled().any(|file| file.name == word)
        };
        self.0.iter().filter(move |word| !is_file(word)).cloned()
    }
}
