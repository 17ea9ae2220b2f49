//! Which files a source may draw in: its author's own, and never a test or a classmate's work.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::compile::source::{HeaderScope, Source};
use crate::files::Location;
use crate::language::{HEADER_EXTENSIONS, Language};

/// What C and C++ include, besides headers.
const INCLUDED_EXTENSIONS: [&str; 9] = ["c", "cc", "cpp", "cxx", "c++", "h++", "inl", "ipp", "tpp"];
/// A file that ends so is taken for a test, even if it is another problem's.
const TEST_EXTENSIONS: [&str; 4] = ["in", "out", "ans", "a"];

pub struct FileScope<'a> {
    source: &'a Source,
    language: &'a Language,
    pub confined: bool,
    classes: Vec<PathBuf>,
    tests: OnceCell<Vec<PathBuf>>,
}

impl<'a> FileScope<'a> {
    pub fn new(
        source: &'a Source,
        language: &'a Language,
        confined: bool,
        classes: &[PathBuf],
    ) -> Self {
        Self {
            source,
            language,
            confined,
            // A zip is often unpacked beside itself.
            classes: real_paths(classes.iter().flat_map(|it| [it.clone(), unzipped(it)])),
            tests: OnceCell::new(),
        }
    }

    /// Whether the file is there, and may be read.
    pub fn allows(&self, path: &Path) -> bool {
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
            return false;
        };
        let mut libraries = real_paths(&self.source.includes);
        libraries.retain(|it| real.starts_with(it));
        let is_header = has_extension(&real, &HEADER_EXTENSIONS);
        let drivers = real_paths(self.source.drivers.iter().map(Location::path));
        let is_drivers = is_header && drivers.iter().any(|it| it.parent() == real.parent());
        // Named by itself, it is a submission like those in a class's folder.
        let is_submission = !libraries.is_empty() && self.classes.contains(&real);
        let is_offered = libraries.iter().any(|it| self.library_offers(it, &real));
        !is_submission && (is_drivers || is_offered || self.is_own(path, &real))
    }

    fn is_own(&self, path: &Path, real: &Path) -> bool {
        let inside = |folder: &Path| {
            let mut steps = path.ancestors().take_while(|it| *it != folder);
            let real_folder = folder.canonicalize().ok();
            real_folder.filter(|it| real.starts_with(it) && !steps.any(Path::is_symlink))
        };
        match &self.source.header_scope {
            HeaderScope::Anywhere => {
                !self.confined
                    || self.is_code(real)
                    || self.own_folder().is_some_and(|it| self.is_data(&it, real))
            }
            HeaderScope::Within(folder) => {
                inside(folder).is_some_and(|it| self.is_code(real) || self.is_data(&it, real))
            }
            HeaderScope::Shared(folder) => {
                inside(folder).is_some() && has_extension(real, &HEADER_EXTENSIONS)
            }
            HeaderScope::Nowhere => false,
        }
    }

    fn library_offers(&self, library: &Path, real: &Path) -> bool {
        if self.source.header_scope != HeaderScope::Anywhere {
            // With `--include .`, the class's work and the problem's solutions may be in there too.
            let classes = self.classes_within(library);
            let is_in_class =
                |class: &PathBuf| real.starts_with(class) && real.parent() != Some(library);
            if classes.iter().any(is_in_class) {
                return false;
            }
            if !classes.is_empty() || self.tests().iter().any(|test| test.starts_with(library)) {
                let is_bare = real.extension().is_none() && self.is_data(library, real);
                return is_bare || has_extension(real, &HEADER_EXTENSIONS);
            }
        }
        self.is_code(real) || self.is_data(library, real)
    }

    /// Where other people's work lies in `library`. If no class is known to, it is taken to be the
    /// entry of the library that leads to this source.
    fn classes_within(&self, library: &Path) -> Vec<PathBuf> {
        let mut classes = self.classes.clone();
        classes.retain(|it| it.starts_with(library) || library.starts_with(it));
        let own_entry = || {
            let name = self.source.location.path().file_name()?;
            let own = self.own_folder()?.join(name);
            Some(library.join(own.strip_prefix(library).ok()?.iter().next()?))
        };
        if classes.is_empty() {
            classes.extend(own_entry());
        }
        classes
    }

    pub fn is_code(&self, real: &Path) -> bool {
        let is_included =
            has_extension(real, &HEADER_EXTENSIONS) || has_extension(real, &INCLUDED_EXTENSIONS);
        self.language.reads(real) || (self.language.family.is_c_or_cpp() && is_included)
    }

    /// Any other file under `folder` that is not hidden, and cannot be a test.
    fn is_data(&self, folder: &Path, real: &Path) -> bool {
        let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
        // Tests may be stored that this command does not list, so a file beside one is barred too.
        // The exception is a header with no extension, at the top of the folder.
        let may_lie_among_tests = real.extension().is_none() && real.parent() == Some(folder);
        let is_like = |test: &PathBuf| {
            test == real || (test.parent() == real.parent() && !may_lie_among_tests)
        };
        real.strip_prefix(folder)
            .is_ok_and(|inner| !inner.iter().any(is_hidden))
            && !has_extension(real, &TEST_EXTENSIONS)
            && !self.tests().iter().any(is_like)
    }

    pub fn own_folder(&self) -> Option<PathBuf> {
        let path = std::path::absolute(self.source.location.path()).ok()?;
        let folder = if path.is_dir() { &path } else { path.parent()? };
        folder.canonicalize().ok()
    }

    fn tests(&self) -> &[PathBuf] {
        self.tests
            .get_or_init(|| real_paths(&*self.source.test_files))
    }
}

fn real_paths(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<PathBuf> {
    let real = paths.into_iter().map(|it| it.as_ref().canonicalize());
    real.flatten().collect()
}

fn unzipped(class: &Path) -> PathBuf {
    match has_extension(class, &["zip"]) {
        true => class.with_extension(""),
        false => class.to_owned(),
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}
