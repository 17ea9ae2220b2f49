//! The files that have been found so far, and the ways to add one.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::scope::FileScope;
use crate::compile::source::Source;
use crate::compile::source_set::{Extras, SourceFile};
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
    pub files: Vec<SourceFile>,
    pub by_real_path: HashMap<PathBuf, usize>,
    pub driver: Option<usize>,
    pub extras: Extras,
}

impl Gathered<'_> {
    pub fn named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    /// Where `relative` is looked for: beside `from`, and then in each `--include` folder.
    /// Beside a driver lies the teacher's own solution, which must not stand in for this one.
    pub fn places(&self, from: &Location, relative: impl AsRef<Path>) -> Vec<Location> {
        let own = (!self.source.drivers.contains(from)).then(|| from.beside(relative.as_ref()));
        let libraries = self.source.includes.iter().map(Location::new);
        (own.into_iter()
            .chain(libraries.map(|it| it.join(&relative))))
        .collect()
    }

    /// As `FileScope::real_path`. What the judge itself may not open is no fault of the program.
    pub fn real_path(&mut self, file: &Location) -> Option<PathBuf> {
        if let Err(cause) = file.path().metadata()
            && cause.kind() == io::ErrorKind::PermissionDenied
        {
            self.extras.doubt = Some(Error::unreadable(file, &cause).to_string());
        }
        self.scope.real_path(file.path())
    }

    /// Adds a file that is found by its name, if it is there and may be read.
    /// Says whether the build now has a file of that name.
    pub fn add_as(&mut self, origin: &Location, name: String) -> Result<bool> {
        if self.named(&name).is_none() {
            if self.real_path(origin).is_none() {
                return Ok(false);
            }
            self.push(self.read(origin, name)?)?;
        }
        Ok(true)
    }

    /// Adds a file that is found by a path, which the caller can rewrite. However it is reached,
    /// it is added once, under the name that `name_for` makes of a fresh number.
    pub fn add_once(
        &mut self,
        origin: &Location,
        name_for: impl FnOnce(usize) -> String,
    ) -> Result<Option<usize>> {
        let known = |real: PathBuf| self.by_real_path.get(&real).copied();
        if let Some(at) = origin.path().canonicalize().ok().and_then(known) {
            return Ok(Some(at));
        }
        let Some(real) = self.real_path(origin) else {
            return Ok(None);
        };
        let at = self.push(self.read(origin, name_for(self.files.len()))?)?;
        self.by_real_path.insert(real, at);
        Ok(Some(at))
    }

    pub fn read(&self, origin: &Location, name: String) -> Result<SourceFile> {
        match self.language.reads(origin.path()) || self.language.family.is_c_or_cpp() {
            true => SourceFile::read(origin, name, self.source.encoding),
            false => SourceFile::read_data(origin, name),
        }
    }

    pub fn push(&mut self, file: SourceFile) -> Result<usize> {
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

/// The file that Windows and macOS would open, where the case of a name does not count.
pub fn in_any_case(file: &Location) -> Location {
    let Some(name) = file.path().file_name().filter(|_| !file.path().exists()) else {
        return file.clone();
    };
    let folder = in_any_case(&file.beside(Path::new("")));
    let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let entries = fs::read_dir(Path::new(".").join(folder.path()))
        .into_iter()
        .flatten();
    let names = entries.flatten().map(|entry| entry.file_name());
    let alike = names.filter(|it| lower(it) == lower(name)).min();
    alike.map_or_else(|| file.clone(), |name| folder.join(name))
}

/// A relative path without `.` or `..`, unless it leaves the folder that it starts in.
pub fn plain_path(path: &Path) -> Option<String> {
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
pub fn sources_in(folder: &Location, language: &Language) -> Vec<(String, Location)> {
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
