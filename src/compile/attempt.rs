//! One way to compile a program: the files, the flags, and all else that a repair may change.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use super::arguments::{BINARY, CompilerArguments};
use super::cache::{self, CacheEntry, Compiled};
use super::flavor::Flavor;
use super::invoke::Invocation;
use super::legacy::{self, LegacyRepairs};
use super::prebuilt::{PrecompiledHeader, go_library, runtime_files, runtimes};
use super::source_set::SourceSet;
use super::standard::Standards;
use super::{go_cache, linker};
use crate::error::Result;
use crate::language::{Family, Language, names_binary};

pub struct Attempt<'a> {
    pub language: &'a Language,
    /// The compiler, with no arguments yet.
    pub compiler: Invocation<'a>,
    pub sources: SourceSet,
    pub arguments: CompilerArguments,
    pub flavor: Flavor,
    pub standards: Standards,
    /// Absent under the standard dialect.
    pub legacy: Option<LegacyRepairs>,
    pub may_use_prebuilt: bool,
    /// The precompiled header or library that the last compile read.
    pub prebuilt: Option<Arc<CacheEntry>>,
    /// What the author should know of how the sources were changed.
    pub notes: Vec<String>,
}

impl Attempt<'_> {
    /// Of everything that the result of a build depends on.
    pub fn key(&self) -> String {
        let runtimes = runtimes(self.flavor, &self.sources);
        let arguments = self.arguments.filled_in(&self.sources);
        let command = (self.language.family, arguments, &self.standards);
        let terms = (env!("CARGO_PKG_VERSION"), command, runtimes);
        let terms = format!("{:?}", (self.compiler.identity(), terms));
        let files = self.sources.contents();
        let dialect = self.legacy.iter().flat_map(|_| legacy::VERSION);
        let texts = dialect.chain([&*terms]).map(str::as_bytes);
        cache::key(texts.chain(files.iter().flat_map(|it| [it.0.as_bytes(), &it.1])))
    }

    /// What the legacy dialect has learnt holds only for one text, and one way to compile it.
    pub fn restart_legacy(&mut self) {
        self.legacy = (self.legacy.as_ref()).map(|_| LegacyRepairs::new(&self.sources));
    }

    pub fn compile(&mut self) -> Result<Compiled> {
        let arguments = self.arguments.with_standard(self.standards.current());
        let mut sources = self.sources.clone();
        if let Some(legacy) = &self.legacy {
            sources.files[0].text = legacy.text();
        }
        let flagged = self.compiler.with(arguments.flags());
        let header = PrecompiledHeader::of(&flagged, &sources);
        self.prebuilt = match &header {
            _ if !self.may_use_prebuilt => None,
            Some(header) => header.kept()?,
            None if sources.family == Family::Go => go_library(&flagged)?,
            None => None,
        };
        if let (Some(header), Some(_)) = (&header, &self.prebuilt) {
            sources.files[0].text.clone_from(&header.main_text);
        }
        let mut compiled = self.run_compiler(&arguments, &sources)?;
        if let Some(header) = header.filter(|_| compiled.succeeded && self.prebuilt.is_none()) {
            header.make(self.flavor)?;
        }
        self.make_runnable(&mut compiled)?;

        let log = &mut compiled.log;
        log.output = linker::name_sources(&log.output, compiled.folder.path(), &sources);
        log.is_static = arguments.is_static();
        log.is_plain = self.flavor == Flavor::Plain;
        log.notes = self.legacy.iter().flat_map(LegacyRepairs::notes).collect();
        log.notes.extend(self.standards.note());
        log.notes.extend_from_slice(&self.notes);
        Ok(compiled)
    }

    fn run_compiler(&self, arguments: &CompilerArguments, sources: &SourceSet) -> Result<Compiled> {
        let linked = runtime_files(&self.compiler, arguments, runtimes(self.flavor, sources))?;
        let names = linked.iter().map(|(name, _)| name.clone());
        let words = names.chain(arguments.filled_in(sources));
        let mut invocation = self.compiler.with(words);
        invocation.prebuilt = self.prebuilt.as_ref().map(|entry| entry.files.as_path());
        let compiled = invocation.run(&[sources.contents(), linked].concat())?;
        if sources.family == Family::Go {
            let _ = fs::remove_dir_all(compiled.folder.path().join(go_cache::CACHE));
        }
        Ok(compiled)
    }

    /// A confined compiler cannot make a file executable. One that made none has failed.
    fn make_runnable(&self, compiled: &mut Compiled) -> Result<()> {
        let folder = compiled.folder.path();
        let made = WalkDir::new(folder).into_iter().flatten();
        let is_started = |path: &Path| self.language.is_scripted || path == folder.join(BINARY);
        let mut has_binary = false;
        for file in made.filter(|it| it.file_type().is_file() && is_started(it.path())) {
            fs::set_permissions(file.path(), Permissions::from_mode(0o700))?;
            has_binary = true;
        }
        if compiled.succeeded && !has_binary && names_binary(&self.language.run) {
            compiled.succeeded = false;
            compiled.log.output += "the compiler made no executable\n";
        }
        Ok(())
    }
}
