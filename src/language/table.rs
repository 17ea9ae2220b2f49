//! What is known about a language, and which language a file is in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::family::Family;
use crate::error::{Error, Result};
use crate::text;

/// For a problem's own program, which the user may not be free to rename.
pub const UNKNOWN_LANGUAGE: &str =
    "its language is not set up; add it to the configuration file that `minijudge doctor` names";
/// Of C and C++.
pub const HEADER_EXTENSIONS: [&str; 5] = ["h", "hpp", "hh", "hxx", "inc"];

/// Lists, each under the name of a language or of a family.
pub type ByLanguage<T> = BTreeMap<String, Vec<T>>;

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub family: Family,
    /// In lower case, without the dot. The first is the usual one.
    pub extensions: Vec<String>,
    /// What the copy of a source ends in, whatever the source did.
    pub source_extension: String,
    /// Built in, but few systems have it. Where its tools are missing, it counts as not set up.
    pub is_optional: bool,
    /// The program brings its own `build` and `run` scripts, which may start processes.
    pub is_scripted: bool,
    /// Empty if there is nothing to compile.
    pub compile: Vec<String>,
    /// The user wrote `compile`, so its standard is a choice and not a default.
    pub has_own_command: bool,
    pub run: Vec<String>,
    /// Variables for `run`, with its placeholders.
    pub environment: Vec<(String, String)>,
    /// The standard of C or C++, if the user has set one.
    pub standard: Option<String>,
    /// Macros of C or C++: `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub time_factor: f64,
    pub extra_memory: u64,
    /// What the runtime prints when it dies for lack of memory.
    pub out_of_memory: Option<String>,
    /// How a line starts when the runtime reports an uncaught exception.
    pub uncaught: Option<String>,
    /// What the toolchain reads outside its own prefix and the system's.
    pub readable: Vec<PathBuf>,
    /// The way out when the toolchain is missing or broken.
    pub install: String,
    /// A program that reads a number and prints twice that.
    pub self_test: Option<String>,
}

/// For a package's own program that is a folder with a `build` or a `run` script.
pub static SCRIPTED: LazyLock<Language> = LazyLock::new(|| {
    let shell = |words: &[&str]| {
        let words = ["bash", "-c"].iter().chain(words);
        words.map(|&it| it.into()).collect()
    };
    Language {
        name: "build and run scripts".into(),
        is_scripted: true,
        compile: shell(&["if [ -e build ]; then PATH=$PWD/.tools:$PATH ./build; fi && ls ./run"]),
        run: shell(&[r#"exec "$0" "$@""#, "{folder}/run"]),
        time_factor: 1.0,
        install: "install bash".into(),
        ..Language::default()
    }
});

impl Language {
    /// The list under this language's name or, failing that, its family's, or the empty name.
    pub fn pick<'a, T>(&self, lists: &'a ByLanguage<T>) -> &'a [T] {
        let names = [Some(self.name.as_str()), self.family.name(), Some("")];
        let found = names.into_iter().find_map(|name| lists.get(name?));
        found.map_or(&[], Vec::as_slice)
    }

    /// Whether a file can be part of a program in this language, as `.py` can of one for PyPy.
    pub fn reads(&self, path: &Path) -> bool {
        self.owns(path) || path.extension() == Some(self.source_extension.as_ref())
    }

    pub fn owns(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        self.extensions.contains(&extension.to_lowercase())
    }
}

#[derive(Default)]
pub struct Languages(pub(super) Vec<Language>);

impl Languages {
    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.0.iter().map(|it| it.name.as_str()).collect()
    }

    pub fn named(&self, name: &str) -> Result<&Language> {
        if let Some(language) = self.0.iter().find(|it| it.name == name) {
            return Ok(language);
        }
        let near = text::nearest(name, self.names());
        let slip = near.map_or(String::new(), |it| format!(" (did you mean {it}?)"));
        let known = self.names().join(", ");
        let message = format!("unknown language {name:?}{slip}; the languages are {known}");
        Err(Error::usage(message))
    }

    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        self.0.iter().find(|language| language.owns(path))
    }

    pub fn unknown_extension(&self) -> Error {
        let extensions = self.0.iter().flat_map(|it| &it.extensions);
        let known = Vec::from_iter(extensions.map(|it| format!(".{it}"))).join(" ");
        Error::usage(format!(
            "cannot tell the language from the extension; rename the file ({known}), or give --language"
        ))
    }
}
