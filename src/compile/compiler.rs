//! Builds a source, or finds its build in the cache.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::arguments::CompilerArguments;
use super::attempt::Attempt;
use super::cache::{self, BuildLog, Cache};
use super::driver_errors::{self, DriverError};
use super::flavor::Flavor;
use super::invoke::Invocation;
use super::legacy::LegacyRepairs;
use super::program::{BuildFolder, Program};
use super::repairs::compile_and_repair;
use super::source::Source;
use super::source_set::SourceSet;
use super::standard::Standards;
use super::toolchain::Toolchain;
use super::{encoding, gather, hints};
use crate::error::Result;
use crate::files::scratch;
use crate::language::{Family, Language, Languages, SCRIPTED};
use crate::process::Layers;
use crate::text::Encoding;
use crate::warning::{About, warn};

pub struct Compiler {
    pub languages: Languages,
    pub sandbox: Option<Layers>,
    /// The user's folders of headers and modules.
    pub includes: Vec<PathBuf>,
    /// The folders and zips of other people's work, which `includes` must not open to them.
    pub classes: Vec<PathBuf>,
    pub overrides: CompileOverrides,
    pub cache: Cache,
    pub(super) toolchains: HashMap<String, ToolchainChecks>,
}

/// What the command line sets for C and C++.
#[derive(Debug, Default)]
pub struct CompileOverrides {
    /// As `-std` takes them. Each is for the language that it is a standard of.
    pub standards: Vec<String>,
    /// `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
}

/// Each is made once, when it is first needed.
#[derive(Default)]
pub(super) struct ToolchainChecks {
    found: OnceLock<Result<Arc<Toolchain>>>,
    pub works: OnceLock<Result<()>>,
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

impl Compiler {
    pub fn new(languages: Languages, sandbox: Option<Layers>) -> Self {
        let names = languages
            .all()
            .iter()
            .chain([&*SCRIPTED])
            .map(|it| it.name.clone());
        Self {
            toolchains: names
                .map(|name| (name, ToolchainChecks::default()))
                .collect(),
            languages,
            sandbox,
            includes: Vec::new(),
            classes: Vec::new(),
            overrides: CompileOverrides::default(),
            cache: Cache::locate(),
        }
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>> {
        let found = &self.toolchains[&language.name].found;
        found
            .get_or_init(|| Toolchain::find(language).map(Arc::new))
            .clone()
    }

    pub fn build(&self, source: &Source, flavor: Flavor) -> Result<Build> {
        let language = source.language(&self.languages)?;
        let sources = gather::gather(source, language, self.sandbox.is_some(), &self.classes)?;
        let mut build = match hints::not_a_source(&sources) {
            Some(output) => Build {
                output,
                ..Build::default()
            },
            None => self.build_and_explain(language, source, &sources, flavor)?,
        };
        let is_stated = source.encoding == Some(Encoding::UTF_8);
        let of_encoding = encoding::doubt(&sources).filter(|_| !is_stated);
        build.doubt = build.doubt.or(sources.extras.doubt).or(of_encoding);
        match build.program {
            Some(_) => build.suspicions.extend(build.doubt.clone()),
            None => build.notes.extend(build.doubt.clone()),
        }
        Ok(build)
    }

    fn build_and_explain(
        &self,
        language: &Language,
        source: &Source,
        sources: &SourceSet,
        flavor: Flavor,
    ) -> Result<Build> {
        let is_c_or_cpp = language.family.is_c_or_cpp();
        let flavor = if is_c_or_cpp { flavor } else { Flavor::Plain };
        let mut build = self.build_set(language, source, sources, flavor, true)?;
        if build.program.is_none() {
            self.check_toolchain(language)?;
            self.check_flags(language, source, &build.output)?;
            build.notes.extend(hints::false_blank(sources));
            build.doubt = hints::withheld_source(sources, &build.output);
            match driver_errors::explain(sources, &build.output) {
                Some(DriverError::Broken(cause)) => build.doubt = Some(cause),
                Some(DriverError::Misfit(note)) => build.notes.push(note),
                None => {}
            }
        }
        if is_c_or_cpp {
            let errors = build.program.as_ref().map_or(&*build.output, |_| "");
            let notes = hints::notes(sources, source.legacy_dialect, &build.command, errors);
            build.notes.extend(notes);
        }
        let uses_files = !source.stream_files.is_empty();
        build.suspicions = hints::suspicions(sources, uses_files, &build.command, &build.output);
        Ok(build)
    }

    /// The cache is used only if `is_kept`.
    pub(super) fn build_set(
        &self,
        language: &Language,
        source: &Source,
        sources: &SourceSet,
        flavor: Flavor,
        is_kept: bool,
    ) -> Result<Build> {
        let toolchain = self.toolchain(language)?;
        let (family, given) = (language.family, &self.overrides.standards);
        let is_legacy = source.legacy_dialect && family.is_c_or_cpp();
        let repairs = || LegacyRepairs::new(&sources.main().text, family == Family::Cpp);
        let attempt = Attempt {
            language,
            compiler: Invocation {
                cache: &self.cache,
                toolchain: &toolchain,
                family,
                sandbox: self.sandbox,
                arguments: Vec::new(),
                prebuilt: None,
                is_prebuilding: false,
            },
            sources: sources.clone(),
            arguments: CompilerArguments::new(
                language,
                self.flags(source, language),
                flavor,
                toolchain.is_clang(),
            ),
            flavor,
            standards: Standards::new(given, source, language, &toolchain)?,
            legacy: is_legacy.then(repairs),
            may_use_prebuilt: true,
            prebuilt: None,
            notes: Vec::new(),
        };
        let key = is_kept.then(|| attempt.key());
        let cached = key.as_ref().and_then(|key| self.fetch(key));
        let from_cache = cached.is_some();
        let (folder, log) = match cached {
            Some((folder, log)) => (Some(folder), log),
            None => {
                let compiled = compile_and_repair(attempt)?;
                let folder = compiled
                    .succeeded
                    .then(|| self.keep(key.as_deref(), compiled.folder, &compiled.log));
                (folder, compiled.log)
            }
        };
        Ok(Build {
            command: log.command,
            output: sources.restore_names(&log.output),
            from_cache,
            notes: log
                .notes
                .iter()
                .map(|it| sources.restore_names(it))
                .collect(),
            program: folder.map(|folder| Program {
                language: language.clone(),
                source: source.clone(),
                flavor: if log.is_plain { Flavor::Plain } else { flavor },
                folder,
                sources: sources.clone(),
                is_static: log.is_static,
                toolchain,
                sandbox: self.sandbox,
            }),
            ..Build::default()
        })
    }

    /// Those that follow the language's own.
    fn flags(&self, source: &Source, language: &Language) -> Vec<String> {
        let mut flags = language.pick(&source.problem_flags).to_vec();
        if language.family.is_c_or_cpp() && !source.is_helper {
            let macros = language.defines.iter().chain(&self.overrides.defines);
            flags.extend(macros.map(|it| format!("-D{it}")));
        }
        [flags, source.flags.clone()].concat()
    }

    fn fetch(&self, key: &str) -> Option<(BuildFolder, BuildLog)> {
        if scratch_can_execute() {
            let (copy, log) = self.cache.copy_out(key)?;
            return Some((BuildFolder::Private(copy), log));
        }
        let entry = self.cache.load(key)?;
        let log = entry.log.clone();
        Some((BuildFolder::InCache(entry), log))
    }

    fn keep(&self, key: Option<&str>, built: tempfile::TempDir, log: &BuildLog) -> BuildFolder {
        match key.map(|key| self.cache.store(key, built.path(), log)) {
            Some(Ok(entry)) if !scratch_can_execute() => return BuildFolder::InCache(entry),
            Some(Err(cause)) => warn(
                About::Machine,
                format!(
                    "the cache {} cannot be used ({cause}), so builds are not kept; \
                 set MINIJUDGE_CACHE_DIR to a writable folder with room",
                    self.cache.root.display()
                ),
            ),
            _ => {}
        }
        BuildFolder::Private(built)
    }
}

fn scratch_can_execute() -> bool {
    scratch::root().is_ok_and(|root| cache::can_execute(&root))
}
