//! What is to be built, on which terms, and in which language.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::toolchain;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::language::{ByLanguage, Language, Languages, SCRIPTED};
use crate::text::Encoding;

/// Where the headers and modules that a source names may come from, besides `--include`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum HeaderScope {
    /// The source is the user's own.
    #[default]
    Anywhere,
    /// Only from the author's folder, and through no symbolic link.
    Within(PathBuf),
    /// Only headers from this folder, which holds other people's sources too.
    Shared(PathBuf),
    Nowhere,
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// A file, or a folder of files in one language.
    pub location: Location,
    /// Built in place of the file's own text. What it includes is still found beside the file.
    pub text: Option<String>,
    /// Further sources of the same program. Which of them all starts it is worked out.
    pub companions: Vec<Location>,
    /// Overrides the extension.
    pub language: Option<String>,
    pub header_scope: HeaderScope,
    /// Folders of further headers and modules.
    pub includes: Vec<PathBuf>,
    /// The problem's inputs and answers, which no source may include.
    pub test_files: Arc<[PathBuf]>,
    /// The problem's files, or folders of them, that join the solution's and replace any of the
    /// same name. Those in its language are compiled with it.
    pub resources: ByLanguage<Location>,
    /// Programs, one a language, that call a solution which is only functions.
    pub drivers: Vec<Location>,
    /// The files that the problem names in place of stdin and stdout.
    pub stream_files: Vec<String>,
    /// The problem's own compiler flags. They follow the language's, and so overrule them.
    pub problem_flags: ByLanguage<String>,
    /// Compiler flags that come last of all.
    pub flags: Vec<String>,
    pub legacy_dialect: bool,
    /// Of its files that are not in UTF-8.
    pub encoding: Option<Encoding>,
    /// Build C++ as Kattis does: with the newest standard that it names and the compiler has.
    pub newest_standard: bool,
    /// If no standard is set and the source needs a newer one, build it with that.
    pub standard_fallback: bool,
    /// A checker, an interactor or a validator. The user's macros are not meant for it, and it
    /// gets the user's standard only if it does not build without.
    pub is_helper: bool,
}

impl Source {
    pub fn new(location: Location) -> Self {
        Self {
            location,
            ..Self::default()
        }
    }

    pub fn language<'a>(&self, languages: &'a Languages) -> Result<&'a Language> {
        if self.has_scripts() {
            return Ok(&SCRIPTED);
        }
        let files = self.files(|path| languages.of_file(path).is_some())?;
        if let Some(name) = &self.language {
            return languages.named(name);
        }
        let of_file = |file: &Location| match file.path().extension() {
            // Kattis takes `.C` for C++. Elsewhere it is C, from a system that capitalised names.
            Some(ending) if ending == "C" && self.newest_standard => languages.named("cpp").ok(),
            _ => languages.of_file(file.path()),
        };
        let mut found: Vec<&Language> = files.iter().filter_map(of_file).collect();
        if found.iter().any(|it| !it.is_optional) {
            // A folder may hold a web page's script, say, beside its program.
            found.retain(|it| !it.is_optional);
        }
        let error = match found.first() {
            Some(first) if found.iter().all(|other| other.name == first.name) => return Ok(first),
            None if !self.location.path().is_dir() => languages.unknown_extension(),
            _ => Error::usage("this folder is not one program in one language; name a source file"),
        };
        Err(error.in_file(&self.location))
    }

    /// Whether it is there, but in no language that is set up.
    pub fn is_in_unknown_language(&self, languages: &Languages) -> bool {
        let is_known = |path: &Path| {
            (languages.of_file(path)).is_some_and(|it| !it.is_optional || toolchain::is_on_path(it))
        };
        let has_none = |files: Vec<Location>| !files.iter().any(|file| is_known(file.path()));
        self.language.is_none() && !self.has_scripts() && self.files(is_known).is_ok_and(has_none)
    }

    /// Scripts may start processes, so a solution's are never run.
    fn has_scripts(&self) -> bool {
        let has = |name| self.location.path().join(name).is_file();
        self.is_helper && (has("build") || has("run"))
    }

    /// The files that were named. For a folder, the sources in it or, if it has none, below it.
    pub(super) fn files(&self, is_source: impl Fn(&Path) -> bool) -> Result<Vec<Location>> {
        let folder = self.location.path();
        let unreadable = |cause| Error::unreadable(&self.location, &cause);
        if !fs::metadata(folder).map_err(unreadable)?.is_dir() {
            return Ok([std::slice::from_ref(&self.location), &self.companions].concat());
        }
        fs::read_dir(folder).map_err(unreadable)?;
        let down_to = |depth: usize| {
            let walk = WalkDir::new(folder).min_depth(1).max_depth(depth);
            (walk.sort_by_file_name().into_iter())
                .filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
                .flatten()
                .filter(|it| is_source(it.path()))
                .map(|it| self.location.join(it.relative_path()))
        };
        let mut files = Vec::from_iter(down_to(1));
        if files.is_empty() {
            // Java keeps its sources in the folders of their packages.
            files.extend(down_to(usize::MAX).filter(|file| file.extension() == "java"));
        }
        Ok(files)
    }
}
