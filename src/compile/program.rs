//! A built program, and how to start it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::arguments::BINARY;
use super::flavor::Flavor;
use super::hints::failures;
use super::invoke::ONLINE_JUDGE;
use super::source::Source;
use super::source_set::{LAUNCHER, SourceSet};
use super::toolchain::Toolchain;
use crate::files::{Content, Location};
use crate::language::Language;
use crate::process::{Launch, Layers, Limits, Role, largest_reservation, probe};
use crate::units::MB;

/// Even a static program loads these, and C++ throws if `std::locale("")` cannot.
const LOCALES: &str = "/usr/lib/locale";
const ASAN: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:halt_on_error=0";
const UBSAN: &str = "print_stacktrace=1";
const SMALLEST_HEAP: u64 = 8 * MB;
const LARGEST_STACK_MB: u64 = 256;

pub struct Program {
    pub language: Language,
    pub source: Source,
    pub flavor: Flavor,
    pub(super) folder: TempDir,
    pub(super) sources: SourceSet,
    pub(super) is_static: bool,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) sandbox: Option<Layers>,
}

impl Program {
    /// What a runtime is told that it may use. A limit set for the language itself may leave
    /// less than the runtime's allowance.
    pub fn heap(&self, limits: Limits) -> u64 {
        let left = limits.memory.saturating_sub(self.language.extra_memory);
        let least = SMALLEST_HEAP.max(limits.memory / 4);
        left.max(least).min(largest_reservation())
    }

    /// Holds the sources, and all that the compiler made.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The files that it expects in the folder where it runs.
    pub fn data(&self) -> &[(String, Content)] {
        &self.sources.data
    }

    /// A likely cause of the crash that it reported.
    pub fn hint(&self, stderr: &str) -> Option<&'static str> {
        failures::crash(&self.sources, stderr)
    }

    /// What `Source::text` would replace.
    pub fn main_text(&self) -> &str {
        &self.sources.as_written
    }

    /// The text of every source and header, the main one first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.files.iter().map(|file| file.text.as_str())
    }

    /// Each file's name in `folder`, the user's file that it stands for, and its text.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &Location, &str)> {
        (self.sources.files.iter()).map(|file| (&*file.name, &file.origin, &*file.text))
    }

    /// Puts the names of the user's files, in place of their copies', in what it printed.
    pub fn restore_names(&self, message: &str) -> String {
        let placed = self.with_source_lines(message);
        (self.sources).restore_names(placed.as_deref().unwrap_or(message))
    }

    /// Clang's sanitizers leave a stack's lines to another process, which a confined program
    /// cannot start.
    fn with_source_lines(&self, report: &str) -> Option<String> {
        let marker = format!("/{BINARY}+0x");
        let is_clang = self.toolchain.is_clang();
        let (start, rest) = report.split_once(&marker).filter(|_| is_clang)?;
        // Each is an address, and what follows it.
        let frames = Vec::from_iter(rest.split(&marker).filter_map(|it| it.split_once(')')));
        let binary = self.binary();
        let mut words = vec!["-pie", binary.to_str()?];
        words.extend(frames.iter().map(|frame| frame.0));
        let places = probe("addr2line".as_ref(), &words).ok()?.ok()?;
        let places = places.replace("\n (inlined by)", "");
        let places = places.lines().filter(|it| !it.starts_with("addr2line"));
        let placed = (places.zip(frames)).map(|(place, it)| format!(") {place}{}", it.1));
        Some(start.to_owned() + &String::from_iter(placed))
    }

    /// The executable, in a language that has one.
    pub fn binary(&self) -> PathBuf {
        self.folder().join(BINARY)
    }

    pub fn launch(&self, limits: Limits) -> Launch {
        let folder = self.folder();
        let heap_mb = self.heap(limits) / MB;
        let stack_mb = heap_mb.min(LARGEST_STACK_MB);
        let script = &self.sources.files[self.sources.named(LAUNCHER).unwrap_or(0)];
        let values: [(&str, OsString); 7] = [
            ("{encoding}", "UTF-8".into()),
            ("{binary}", self.binary().into()),
            ("{source}", folder.join(&script.name).into()),
            ("{folder}", folder.into()),
            ("{class}", (&self.sources.main_class).into()),
            ("{memory_mb}", heap_mb.to_string().into()),
            ("{stack_mb}", stack_mb.to_string().into()),
        ];
        let mut command = Vec::from_iter(self.language.run.iter().map(|word| fill(word, &values)));
        if let Some(runtime) = &self.toolchain.runtime {
            command[0] = runtime.path.clone().into();
        }
        let mut readable = vec![folder.into(), LOCALES.into()];
        if !self.is_static || self.toolchain.runtime.is_some() {
            readable.extend(self.toolchain.readable.iter().cloned());
        }
        let mut variables = vec![ONLINE_JUDGE];
        variables.extend(self.language.environment.iter().map(|it| (&*it.0, &*it.1)));
        let role = if self.flavor.is_sanitized() {
            variables.extend([("ASAN_OPTIONS", ASAN), ("UBSAN_OPTIONS", UBSAN)]);
            Role::Sanitized
        } else if self.language.is_scripted {
            Role::Compiler
        } else {
            Role::Program
        };
        let filled = |(name, value): (&str, &str)| (name.into(), fill(value, &values));
        Launch {
            command,
            environment: variables.into_iter().map(filled).collect(),
            limits,
            role,
            sandbox: self.sandbox,
            readable,
        }
    }
}

/// Replaces each placeholder. A value is not searched in turn, since a path may hold braces.
fn fill(word: &str, values: &[(&str, OsString)]) -> OsString {
    for (placeholder, value) in values {
        if let Some((before, after)) = word.split_once(placeholder) {
            return [fill(before, values), value.clone(), fill(after, values)].join("".as_ref());
        }
    }
    word.into()
}
