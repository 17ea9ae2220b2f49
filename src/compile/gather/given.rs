//! The files that a build starts from: those that were named, and those that the problem adds.

use std::path::Path;

use walkdir::WalkDir;

use super::gathered::{Gathered, plain_path};
use super::java;
use crate::compile::source_set::{Purpose, SourceFile};
use crate::error::{Error, Result};
use crate::files::Location;
use crate::language::Family;

impl Gathered<'_> {
    /// A lone source is called `main`. Several keep their names, and their folders.
    pub(super) fn add_named(&mut self) -> Result<()> {
        let source = self.source;
        let language = self.language;
        if language.is_scripted {
            // A confined script cannot change a file's mode, and need not.
            self.add_resource(&source.location)?;
            let chmod = SourceFile::generated(&source.location, ".tools/chmod", "#!/bin/sh\n");
            return self.push(chmod).map(drop);
        }
        let is_cpp = language.family == Family::Cpp;
        let has_capital_c = |path: &Path| path.extension().is_some_and(|it| it == "C");
        let is_source = |path: &Path| language.reads(path) || (is_cpp && has_capital_c(path));
        let mut origins = source.files(is_source)?;
        origins.retain(|file| *file == source.location || is_source(file.path()));
        let Some(first) = origins.first() else {
            let name = &language.name;
            let message = format!("this folder has no {name} source; name a source file");
            return Err(source.location.error(message));
        };
        let holds_all = |folder: &&Path| origins.iter().all(|it| it.path().starts_with(folder));
        let mut folders = first.path().ancestors().skip(1);
        let root = folders.find(holds_all).unwrap_or(Path::new(""));
        let is_alone =
            origins == [source.location.clone()] && language.pick(&source.resources).is_empty();
        for origin in &origins {
            let relative = origin.path().strip_prefix(root).ok().and_then(plain_path);
            let name = match relative.filter(|_| !is_alone && is_source(origin.path())) {
                Some(name) => name,
                None if origin.extension() == "mjs" => "main.mjs".to_owned(),
                None => format!("main.{}", language.source_extension),
            };
            // A compiler would take a name that starts so for an option.
            let name = name.trim_start_matches(['-', '@']).to_owned();
            let mut file = SourceFile::read(origin, name, source.encoding)?;
            if let Some(text) = source.text.as_ref().filter(|_| *origin == source.location) {
                file.text.clone_from(text);
            }
            if language.family == Family::Java {
                file.name = java::file_name(&file, is_alone);
            }
            if self.set.named(&file.name).is_some() {
                file.name = format!("{}/{}", self.set.files.len(), file.name);
            }
            file.purpose = Purpose::Compiled;
            self.push(file)?;
        }
        Ok(())
    }

    pub(super) fn add_resource(&mut self, resource: &Location) -> Result<()> {
        for entry in WalkDir::new(resource.path()).sort_by_file_name() {
            let entry = entry.map_err(|cause| Error::unreadable(resource, &cause.into()))?;
            let inner = entry.relative_path();
            let (name, origin) = match entry.depth() {
                _ if entry.file_type().is_dir() => continue,
                0 => (entry.file_name(), resource.clone()),
                _ => (inner.as_os_str(), resource.join(inner)),
            };
            let mut file = self.read(&origin, name.to_string_lossy().into_owned())?;
            if self.language.reads(origin.path()) {
                file.purpose = Purpose::Compiled;
            }
            match self.set.named(&file.name) {
                Some(at) => self.set.files[at] = file,
                None => drop(self.push(file)?),
            }
        }
        Ok(())
    }
}
