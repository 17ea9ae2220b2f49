//! Builds a source, or finds its build in the cache.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::arguments::CompilerArguments;
use super::attempt::Attempt;
use super::cache::Cache;
use super::flavor::Flavor;
use super::gather;
use super::hints::driver::{self, DriverError};
use super::hints::{encoding, errors, failures};
use super::invoke::Invocation;
use super::legacy::LegacyRepairs;
use super::program::Program;
use super::repairs::compile_and_repair;
use super::source::Source;
use super::source_set::SourceSet;
use super::standard::Standards;
use super::toolchain::Toolchain;
use crate::error::Result;
use crate::language::{Language, Languages};
use crate::process::Layers;

#[derive(Default)]
pub struct Compiler {
    pub languages: Languages,
    pub sandbox: Option<Layers>,
    /// The user's folders of headers and modules.
    pub includes: Vec<PathBuf>,
    /// The folders and zips of other people's work, which `includes` must not open to them.
    pub classes: Vec<PathBuf>,
    /// As `-std` takes them. Each is for the language that it is a standard of.
    pub standards: Vec<String>,
    /// Macros of C and C++: `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub cache: Cache,
    /// By the name of the language. Each is found when it is first needed.
    toolchains: Mutex<HashMap<String, Result<Arc<Toolchain>>>>,
}

#[derive(Default)]
pub struct Build {
    /// Absent after a compile error.
    pub program: Option<Program>,
    pub command: String,
    pub output: String,
    pub from_cache: bool,
    /// Repairs made, and constructs that a real judge may not take.
    pub notes: Vec<String>,
    /// Likely causes, worth showing if the program then fails.
    pub suspicions: Vec<String>,
    /// Why a failure may be no fault of the source. This is among the notes or suspicions too.
    pub doubt: Option<String>,
}

impl Build {
    fn explain(&mut self, source: &Source, sources: &SourceSet) {
        let errors = self.program.as_ref().map_or(&*self.output, |_| "");
        let notes = &mut self.notes;
        notes.extend(errors::notes(source, sources, &self.command, errors));
        self.suspicions = failures::suspicions(source, sources, &self.command, &self.output);
        self.doubt = (errors::withheld_source(sources, errors).or(sources.doubt.clone()))
            .or_else(|| encoding::doubt(source, sources));
        match driver::explain(sources, errors) {
            Some(DriverError::Broken(cause)) => self.doubt = Some(cause),
            Some(DriverError::Misfit(note)) => notes.push(note),
            None => {}
        }
        match self.program {
            Some(_) => self.suspicions.extend(self.doubt.clone()),
            None => notes.extend(self.doubt.clone()),
        }
    }
}

impl Compiler {
    pub fn new(languages: Languages, sandbox: Option<Layers>) -> Self {
        Self {
            languages,
            sandbox,
            cache: Cache::locate(),
            ..Self::default()
        }
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>> {
        let mut all = (self.toolchains.lock()).unwrap_or_else(PoisonError::into_inner);
        let find = || Toolchain::find(language).map(Arc::new);
        let found = all.entry(language.name.clone()).or_insert_with(find);
        found.clone()
    }

    pub fn build(&self, source: &Source, flavor: Flavor) -> Result<Build> {
        let language = source.language(&self.languages)?;
        let sources = gather::gather(source, language, self.sandbox.is_some(), &self.classes)?;
        let mut build = Build::default();
        if let Some(output) = errors::not_a_source(&sources) {
            build.output = output;
        } else {
            let has_flavors = language.family.is_c_or_cpp();
            let flavor = if has_flavors { flavor } else { Flavor::Plain };
            build = self.build_set(language, source, &sources, flavor, true)?;
            if build.program.is_none() {
                self.check_toolchain(language)?;
                self.check_flags(language, source, &build.output)?;
            }
        }
        build.explain(source, &sources);
        Ok(build)
    }

    pub(super) fn build_set(
        &self,
        language: &Language,
        source: &Source,
        sources: &SourceSet,
        flavor: Flavor,
        uses_cache: bool,
    ) -> Result<Build> {
        let toolchain = self.toolchain(language)?;
        let family = language.family;
        let is_legacy = source.legacy_dialect && family.is_c_or_cpp();
        let mut flags = language.pick(&source.problem_flags).to_vec();
        if family.is_c_or_cpp() && !source.is_helper {
            let macros = language.defines.iter().chain(&self.defines);
            flags.extend(macros.map(|it| format!("-D{it}")));
        }
        flags.extend_from_slice(&source.flags);
        let attempt = Attempt {
            language,
            compiler: Invocation {
                cache: &self.cache,
                toolchain: &toolchain,
                family,
                sandbox: self.sandbox,
                arguments: Vec::new(),
                prebuilt: None,
            },
            sources: sources.clone(),
            arguments: CompilerArguments::new(language, flags, flavor, toolchain.is_clang()),
            flavor,
            standards: Standards::new(&self.standards, source, language, &toolchain)?,
            legacy: is_legacy.then(|| LegacyRepairs::new(sources)),
            may_use_prebuilt: true,
            prebuilt: None,
            notes: Vec::new(),
        };
        let key = uses_cache.then(|| attempt.key());
        let cached = key.as_ref().and_then(|key| self.cache.fetch(key));
        let from_cache = cached.is_some();
        let compiled = cached.map_or_else(|| compile_and_repair(attempt), Ok)?;
        if let Some(key) = key.filter(|_| compiled.succeeded && !from_cache) {
            self.cache.keep(&key, &compiled);
        }
        let log = compiled.log;
        Ok(Build {
            command: log.command,
            output: sources.restore_names(&log.output),
            from_cache,
            notes: Vec::from_iter(log.notes.iter().map(|it| sources.restore_names(it))),
            program: compiled.succeeded.then(|| Program {
                language: language.clone(),
                source: source.clone(),
                flavor: if log.is_plain { Flavor::Plain } else { flavor },
                folder: compiled.folder,
                sources: sources.clone(),
                is_static: log.is_static,
                toolchain,
                sandbox: self.sandbox,
            }),
            ..Build::default()
        })
    }
}
