//! One build's compiles. A failure that is the toolchain's and not the source's, such as a missing
//! static library, is mended here by compiling again with other flags.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::arguments::{BINARY, CompilerArguments};
use super::cache::CacheEntry;
use super::compiler::Compiler;
use super::flavor::Flavor;
use super::invoke::{Compiled, Invocation};
use super::source::Source;
use super::source_set::SourceSet;
use super::toolchain::Toolchain;
use crate::error::Result;
use crate::language::{Family, Language};

/// What old C does, and GCC only warned of until version 14.
const ONCE_WARNINGS: [&str; 6] = [
    "declaration-missing-parameter-type",
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-pointer-types",
    "int-conversion",
    "return-mismatch",
];

/// Lets globals lie beyond 2 GB. Such a program then gets MLE, which is the verdict that it earns.
const LARGE_DATA: &[&str] = match cfg!(target_arch = "x86_64") {
    true => &["-mcmodel=medium"],
    false => &["-mcmodel=large", "-fno-pic", "-no-pie"],
};

pub struct BuildJob<'a> {
    pub compiler: &'a Compiler,
    pub toolchain: &'a Toolchain,
    pub language: &'a Language,
    pub source: &'a Source,
    pub flavor: Flavor,
}

impl BuildJob<'_> {
    pub fn arguments(&self, sources: &SourceSet) -> CompilerArguments {
        let Self {
            language, source, ..
        } = *self;
        let takes_macros = language.family.is_c_or_cpp() && !source.is_helper;
        let macros = language
            .defines
            .iter()
            .chain(&self.compiler.overrides.defines)
            .filter(|_| takes_macros);
        let flags: Vec<String> = (language.pick(&source.problem_flags).iter().cloned())
            .chain(macros.map(|it| format!("-D{it}")))
            .chain(source.flags.iter().cloned())
            .collect();
        CompilerArguments::new(language, sources, &flags, self.flavor)
    }

    /// Compiles, and again with other flags for as long as those are what it fails for.
    pub fn compile(&self, sources: &SourceSet, arguments: &CompilerArguments) -> Result<Compiled> {
        let mut arguments = arguments.clone();
        let mut compiled = self.compile_once(sources, &arguments)?;
        while !compiled.succeeded
            && let Some(mended) = self.mended(&arguments, &compiled.log.output)
        {
            arguments = mended;
            compiled = self.compile_once(sources, &arguments)?;
        }
        compiled.log.is_static = arguments.is_static();
        let runs_binary = self.language.run.iter().any(|it| it.contains("{binary}"));
        if compiled.succeeded && runs_binary && !make_executable(compiled.folder.path()) {
            compiled.succeeded = false;
            compiled.log.output += "the compiler made no executable\n";
        }
        Ok(compiled)
    }

    /// The arguments with what these errors call for, if that changes them.
    fn mended(&self, arguments: &CompilerArguments, errors: &str) -> Option<CompilerArguments> {
        let mut mended = arguments.clone();
        if errors.contains("cannot find -l") || errors.contains("unable to find library") {
            mended.link_dynamically();
        }
        let mut flags: Vec<String> = Vec::new();
        let is_too_far = errors.contains("relocation truncated to fit")
            || errors.contains("relocation overflow");
        if self.language.family.is_c_or_cpp() && is_too_far {
            // The static C library cannot reach past them.
            mended.link_dynamically();
            flags.extend(LARGE_DATA.iter().map(|&flag| flag.to_owned()));
        }
        let is_pedantic = arguments.0.iter().any(|it| it == "-pedantic-errors");
        if self.language.family == Family::C && !is_pedantic {
            // One that `-Werror` made an error is tagged otherwise, and stays one.
            let is_error = |name: &&str| {
                let tag = format!("[-W{name}]");
                errors
                    .lines()
                    .any(|it| it.contains("error: ") && it.ends_with(&tag))
            };
            let names = ONCE_WARNINGS.into_iter().filter(is_error);
            flags.extend(names.map(|name| format!("-Wno-error={name}")));
        }
        flags.retain(|flag| !arguments.0.contains(flag));
        mended.0.extend(flags);
        (mended != *arguments).then_some(mended)
    }

    /// The prebuilt parts only save time. If they may be why it fails, it is done without them.
    fn compile_once(&self, sources: &SourceSet, arguments: &CompilerArguments) -> Result<Compiled> {
        let (prebuilt, rearranged) = match self.language.family {
            Family::Cpp => self.precompiled_header(sources, arguments)?.unzip(),
            Family::Go => (self.go_library(sources, arguments)?, None),
            _ => (None, None),
        };
        if let Some(entry) = prebuilt {
            let sources = rearranged.as_ref().unwrap_or(sources);
            let compiled = self.run(sources, arguments, Some(&entry))?;
            let output = &compiled.log.output;
            if compiled.succeeded || (entry.is_intact() && !output.contains("PCH")) {
                return Ok(compiled);
            }
        }
        self.run(sources, arguments, None)
    }

    fn run(
        &self,
        sources: &SourceSet,
        arguments: &CompilerArguments,
        prebuilt: Option<&CacheEntry>,
    ) -> Result<Compiled> {
        let linked = self.runtime_files(sources, arguments)?;
        let names = linked.iter().map(|(name, _)| name);
        let invocation = Invocation {
            prebuilt: prebuilt.map(|entry| entry.files.as_path()),
            ..self.invocation(names.chain(&arguments.0).cloned().collect())
        };
        invocation.run(&[sources.contents(), linked].concat())
    }

    pub fn invocation(&self, arguments: Vec<String>) -> Invocation<'_> {
        Invocation {
            toolchain: self.toolchain,
            family: self.language.family,
            sandbox: self.compiler.sandbox,
            arguments,
            prebuilt: None,
            is_prebuilding: false,
        }
    }
}

/// A confined linker cannot do this itself. Returns whether there is such a file.
fn make_executable(folder: &Path) -> bool {
    let binary = folder.join(BINARY);
    !binary.is_symlink() && fs::set_permissions(binary, Permissions::from_mode(0o700)).is_ok()
}
