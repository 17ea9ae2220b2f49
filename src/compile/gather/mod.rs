//! Reads a submission into the files that its compiler will see, and nothing else.
//!
//! From the files that were named, each language's own rules lead to further ones: headers,
//! modules, classes. Those rules are only approximated, so they err towards copying too much;
//! `scope` alone decides what must stay out.

mod c;
mod given;
mod java;
mod javascript;
mod python;
mod rust;
mod scope;
mod siblings;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use scope::FileScope;
pub use scope::HeaderScope;
use walkdir::WalkDir;

use super::source::Source;
use super::source_set::{SourceFile, SourceSet};
use super::{encoding, entry};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::language::{Family, Language};
use crate::units::{MB, show_size};

const MOST_FILES: usize = 2000;
const LARGEST_TOTAL: u64 = 64 * MB;

/// `classes` are the folders and zips that hold other people's work.
pub fn gather(
    source: &Source,
    language: &Language,
    confined: bool,
    classes: &[PathBuf],
) -> Result<SourceSet> {
    let mut found = Gathered {
        source,
        language,
        scope: FileScope::new(source, language, confined, classes),
        files: Vec::new(),
        by_real_path: HashMap::new(),
    };
    found.add_named()?;
    for resource in language.pick(&source.resources) {
        found.add_resource(resource)?;
    }
    entry::put_first(&mut found.files, language.family);
    for (at, file) in found.files.iter().enumerate() {
        if let Ok(real) = file.origin.path().canonicalize() {
            found.by_real_path.insert(real, at);
        }
    }
    let follow = match language.family {
        Family::C | Family::Cpp => c::follow,
        Family::Java => java::follow,
        Family::JavaScript => javascript::follow,
        Family::Python => python::follow,
        Family::Rust => rust::follow,
        Family::Go | Family::Kotlin => siblings::follow_declarations,
        Family::Other => siblings::follow_names,
    };
    let given = found.files.len();
    let mut next = 0;
    while next < found.files.len() {
        follow(&mut found, next)?;
        next += 1;
    }
    found.add_mentioned_data()?;
    if language.family == Family::Python {
        python::finish(&mut found);
    }
    let main_class = java::main_class(&found);
    let guessed = match language.family {
        Family::Java | Family::Go | Family::Kotlin => found.files.len() - given,
        _ => 0,
    };
    Ok(SourceSet {
        as_saved: encoding::runs_as_saved(source, language.family, &found.files),
        files: found.files,
        guessed,
        main_class,
        family: language.family,
    })
}

struct Gathered<'a> {
    source: &'a Source,
    language: &'a Language,
    scope: FileScope<'a>,
    files: Vec<SourceFile>,
    by_real_path: HashMap<PathBuf, usize>,
}

impl Gathered<'_> {
    fn named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    /// Where `relative` is looked for: beside `from`, and then in each `--include` folder.
    fn places(&self, from: &Location, relative: impl AsRef<Path>) -> Vec<Location> {
        let libraries = self
            .source
            .includes
            .iter()
            .map(|it| Location::new(it).join(&relative));
        std::iter::once(from.beside(relative.as_ref()))
            .chain(libraries)
            .collect()
    }

    /// Adds a file that is found by its name, if it is there and may be read.
    /// Says whether the build now has a file of that name.
    fn add_as(&mut self, origin: &Location, name: String) -> Result<bool> {
        if self.named(&name).is_none() {
            if self.scope.real_path(origin.path()).is_none() {
                return Ok(false);
            }
            self.push(self.read(origin, name)?)?;
        }
        Ok(true)
    }

    /// Adds a file that is found by a path, which the caller can rewrite. However it is reached,
    /// it is added once, under the name that `name_for` makes of a fresh number.
    fn add_once(
        &mut self,
        origin: &Location,
        name_for: impl FnOnce(usize) -> String,
    ) -> Result<Option<usize>> {
        let known = |real: PathBuf| self.by_real_path.get(&real).copied();
        if let Some(at) = origin.path().canonicalize().ok().and_then(known) {
            return Ok(Some(at));
        }
        let Some(real) = self.scope.real_path(origin.path()) else {
            return Ok(None);
        };
        let at = self.push(self.read(origin, name_for(self.files.len()))?)?;
        self.by_real_path.insert(real, at);
        Ok(Some(at))
    }

    fn read(&self, origin: &Location, name: String) -> Result<SourceFile> {
        match self.language.reads(origin.path()) || self.language.family.is_c_or_cpp() {
            true => SourceFile::read(origin, name),
            false => SourceFile::read_data(origin, name),
        }
    }

    fn push(&mut self, file: SourceFile) -> Result<usize> {
        self.files.push(file);
        let total: usize = self.files.iter().map(|file| file.size()).sum();
        if self.files.len() > MOST_FILES + 1 || total as u64 > LARGEST_TOTAL {
            let size = show_size(LARGEST_TOTAL);
            let message = format!(
                "it needs over {MOST_FILES} local headers or modules, or over {size} of them; use fewer"
            );
            return Err(Error::usage(message).in_file(&self.source.location));
        }
        Ok(self.files.len() - 1)
    }
}

/// A relative path without `.` or `..`, unless it leaves the folder that it starts in.
fn plain_path(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    (!parts.is_empty()).then(|| parts.join("/"))
}

/// The sources of `language` that lie in `folder`, in order, each with the stem of its name.
fn sources_in(folder: &Location, language: &Language) -> Vec<(String, Location)> {
    let entries = WalkDir::new(Path::new(".").join(folder.path()))
        .min_depth(1)
        .max_depth(1);
    (entries.sort_by_file_name().into_iter().flatten())
        .filter(|entry| language.reads(entry.path()))
        .filter_map(|entry| {
            Some((
                entry.path().file_stem()?.to_str()?.to_owned(),
                folder.join(entry.file_name()),
            ))
        })
        .collect()
}
