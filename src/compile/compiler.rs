//! Builds a source, or finds its build in the cache.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::cache::{self, BuildLog, Cache};
use super::flavor::Flavor;
use super::job::BuildJob;
use super::program::{BuildFolder, Program};
use super::source::Source;
use super::source_set::SourceSet;
use super::toolchain::Toolchain;
use super::{gather, hints, legacy};
use crate::error::Result;
use crate::files::scratch;
use crate::language::{Language, Languages};
use crate::process::Layers;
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
    /// What was chosen for `Source::as_saved`, if that makes a difference.
    pub as_saved: Option<bool>,
}

impl Compiler {
    pub fn new(languages: Languages, sandbox: Option<Layers>) -> Self {
        let names = languages.all().iter().map(|it| it.name.clone());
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
        if let Some(output) = hints::not_a_source(&sources) {
            return Ok(Build {
                output,
                ..Build::default()
            });
        }
        let is_c_or_cpp = language.family.is_c_or_cpp();
        let flavor = if is_c_or_cpp { flavor } else { Flavor::Plain };
        let mut build = self.build_set(language, source, &sources, flavor, true)?;
        // Unless an error quotes the source, the fork server may be what cannot be built.
        let blames_source = build.output.contains(": error: ")
            && build.output.contains(" | ")
            && !build.output.contains("minijudge-0");
        if build.program.is_none() && flavor == Flavor::ForkServer && !blames_source {
            build = self.build_set(language, source, &sources, Flavor::Plain, true)?;
        }
        if build.program.is_none() && sources.guessed > 0 {
            build = self
                .build_alone(language, source, &sources)?
                .unwrap_or(build);
        }
        if build.program.is_none() {
            self.check_toolchain(language)?;
            self.check_flags(language, source, &build.output)?;
            build.notes.extend(hints::false_blank(&sources));
        }
        if is_c_or_cpp {
            let notes = hints::notes(&sources, language.family, source.legacy_dialect, &build);
            build.notes.extend(notes);
            build.suspicions = hints::suspicions(&sources, &build.output);
        }
        Ok(build)
    }

    /// A neighbour may only share a name with what the program means, as `Stack.java` does with
    /// `java.util.Stack`.
    fn build_alone(
        &self,
        language: &Language,
        source: &Source,
        sources: &SourceSet,
    ) -> Result<Option<Build>> {
        let (alone, guesses) = sources.without_guesses();
        let mut build = self.build_set(language, source, &alone, Flavor::Plain, true)?;
        let names: Vec<_> = guesses.iter().map(|it| it.origin.to_string()).collect();
        let names = names.join(", ");
        build.notes.push(format!(
            "built without {names}, since it compiles only on its own"
        ));
        Ok(build.program.is_some().then_some(build))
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
        let job = BuildJob {
            compiler: self,
            toolchain: &toolchain,
            language,
            source,
            flavor,
        };
        let key = is_kept.then(|| key(&job, sources));
        let cached = key.as_ref().and_then(|key| self.fetch(key));
        let from_cache = cached.is_some();
        let (folder, log) = match cached {
            Some((folder, log)) => (Some(folder), log),
            None => {
                let compiled = job.compile_in_best_standard(sources)?;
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
            notes: log.notes,
            suspicions: Vec::new(),
            as_saved: sources.as_saved,
            program: folder.map(|folder| Program {
                language: language.clone(),
                source: source.clone(),
                flavor,
                folder,
                sources: sources.clone(),
                is_static: log.is_static,
                toolchain,
                sandbox: self.sandbox,
            }),
        })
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

/// Everything that the result of a build depends on.
fn key(job: &BuildJob, sources: &SourceSet) -> String {
    let (source, language) = (job.source, job.language);
    let standard = (
        &job.compiler.overrides.standards,
        &language.standard,
        language.has_own_command,
        source.newest_standard,
        source.standard_fallback,
        source.is_helper,
    );
    let tools = (
        env!("CARGO_PKG_VERSION"),
        job.toolchain.stamp(),
        job.compiler.sandbox,
    );
    let command = (
        language.family,
        job.arguments(sources),
        job.runtimes(sources),
    );
    let terms = format!("{:?}", (tools, command, standard));
    let mut parts = vec![terms.as_bytes()];
    if source.legacy_dialect {
        parts.extend(legacy::VERSION.map(str::as_bytes));
    }
    let files = sources.contents();
    parts.extend(
        files
            .iter()
            .flat_map(|(name, content)| [name.as_bytes(), content]),
    );
    cache::key(parts)
}
