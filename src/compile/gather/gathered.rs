//! The files that have been found so far, and the ways to add one.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path};
use std::{fs, io};

use super::scope::FileScope;
use crate::compile::source::Source;
use crate::compile::source_set::{LARGEST_SOURCE, SourceFile, SourceSet};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::language::Language;
use crate::units::{MB, show_size};

pub const MOST_FILES: usize = 2000;
const LARGEST_TOTAL: u64 = 64 * MB;

pub struct Gathered<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    pub scope: FileScope<'a>,
    pub set: SourceSet,
}

impl Gathered<'_> {
    /// Where `relative` is looked for: beside `from`, and then in each `--include` folder.
    /// Beside a driver lies the teacher's own solution, which must not stand in for this one.
    pub fn places(&self, from: &Location, relative: impl AsRef<Path>) -> Vec<Location> {
        let own = (!self.source.drivers.contains(from)).then(|| from.beside(relative.as_ref()));
        let libraries = self.source.includes.iter().map(Location::new);
        let in_libraries = libraries.map(|it| it.join(&relative));
        own.into_iter().chain(in_libraries).collect()
    }

    /// What the judge itself may not open is no fault of the program.
    fn may_read(&mut self, file: &Location) -> bool {
        if let Err(cause) = file.path().metadata()
            && cause.kind() == io::ErrorKind::PermissionDenied
        {
            self.set.doubt = Some(Error::unreadable(file, &cause).to_string());
        }
        self.scope.allows(file.path())
    }

    /// Adds a file that is found by its name, if it is there and may be read.
    /// Says whether the build now has a file of that name.
    pub fn add_as(&mut self, origin: &Location, name: String) -> Result<bool> {
        if self.set.named(&name).is_none() && self.may_read(origin) {
            self.push(self.read(origin, name.clone())?)?;
        }
        Ok(self.set.named(&name).is_some())
    }

    /// Adds a file that is found by a path, which the caller can rewrite. However it is reached,
    /// it is added once. Gives its position.
    pub fn add_once(&mut self, origin: &Location, name: String) -> Result<Option<usize>> {
        let real = origin.path().canonicalize().ok();
        let known = (self.set.files.iter()).position(|it| real.is_some() && it.real == real);
        match known.is_none() && self.may_read(origin) {
            true => self.push(self.read(origin, name)?).map(Some),
            false => Ok(known),
        }
    }

    /// Adds the file that lies at `relative` beside `from`, and gives the path to its copy.
    pub fn add_beside(&mut self, from: &SourceFile, relative: &str) -> Result<Option<String>> {
        let last_part = relative.rsplit('/').next().unwrap_or_default();
        let name = plain_path(from.beside(relative)).filter(|it| self.set.named(it).is_none());
        let name = name.unwrap_or(format!("{}/{last_part}", self.set.files.len()));
        let added = self.add_once(&in_any_case(&from.origin.beside(relative.as_ref())), name)?;
        Ok(added.map(|at| format!("./{}", from.way_to(&self.set.files[at].name))))
    }

    pub fn read(&self, origin: &Location, name: String) -> Result<SourceFile> {
        if self.language.reads(origin.path()) || self.language.family.is_c_or_cpp() {
            return SourceFile::read(origin, name, self.source.encoding);
        }
        let bytes = origin.read(LARGEST_SOURCE)?;
        Ok(SourceFile::generated(origin, &name, bytes))
    }

    /// Gives the file's position.
    pub fn push(&mut self, file: SourceFile) -> Result<usize> {
        self.set.files.push(file);
        let size = |it: &SourceFile| it.bytes.as_ref().map_or(it.text.len(), Vec::len);
        let total: usize = self.set.files.iter().map(size).sum();
        if self.set.files.len() > MOST_FILES + 1 || total as u64 > LARGEST_TOTAL {
            let size = show_size(LARGEST_TOTAL);
            let message = format!(
                "it needs over {MOST_FILES} local headers or modules, or over {size} of them; use fewer"
            );
            return Err(self.source.location.error(message));
        }
        Ok(self.set.files.len() - 1)
    }
}

/// The file that Windows and macOS would open, where the case of a name does not count.
pub fn in_any_case(file: &Location) -> Location {
    let Some(name) = file.path().file_name().filter(|_| !file.path().exists()) else {
        return file.clone();
    };
    let folder = in_any_case(&file.beside(Path::new("")));
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let mut names = names_in(&folder).into_iter();
    let alike = names.find(|it| lower(it) == lower(name));
    alike.map_or_else(|| file.clone(), |name| folder.join(name))
}

/// In order. A folder that cannot be read has none.
fn names_in(folder: &Location) -> BTreeSet<OsString> {
    let entries = fs::read_dir(Path::new(".").join(folder.path()));
    let entries = entries.into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).collect()
}

/// A relative path without `.` or `..`, unless it leaves the folder that it starts in.
pub fn plain_path(path: impl AsRef<Path>) -> Option<String> {
    let mut parts = Vec::new();
    for component in path.as_ref().components() {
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
pub fn sources_in(folder: &Location, language: &Language) -> Vec<(String, Location)> {
    let files = names_in(folder).into_iter().map(|name| folder.join(name));
    let with_stem = |file: Location| Some((file.path().file_stem()?.to_str()?.to_owned(), file));
    let sources = files.filter(|file| language.reads(file.path()));
    sources.filter_map(with_stem).collect()
}
