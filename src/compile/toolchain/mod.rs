//! Finds a language's compiler and runtime, and what they need to read.

mod identify;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::interference;
use crate::error::{Error, Result};
use crate::language::Language;
use crate::process::probe;

/// The parts of a prefix that hold a toolchain. The rest of it (`/usr/src`, a home folder, a
/// project that is also a virtual environment) may hold answers.
#[rustfmt::skip]
const PREFIX_PARTS: &[&str] = &[
    "bin", "lib", "lib64", "libexec", "include", "conf", "jre", "release", "pyvenv.cfg", "lib_pypy",
    "lib-python", "build.txt", "ssl/openssl.cnf",
];
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_FILES: &[&str] = &[
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/fpc.cfg",
    "/etc/ssl/openssl.cnf",
    "/usr/share/java",
    "/usr/share/nodejs",
    "/usr/share/zoneinfo",
    "/sys/devices/system/cpu",
    "/nix/store",
];
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    /// Changes when the tool is replaced, even if it cannot tell its version.
    stamp: String,
    readable: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Toolchain {
    pub compiler: Option<Tool>,
    /// Absent when the build is itself the executable.
    pub runtime: Option<Tool>,
    pub readable: Vec<OsString>,
    /// Whether it builds its self-test, once that has been tried.
    pub works: OnceLock<Result<()>>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let [compiler_name, runtime_name] = tool_names(language);
        let find = |name: Option<&String>| name.map(|name| Tool::find(name, language)).transpose();
        let compiler = find(compiler_name)?;
        let runtime = if runtime_name == compiler_name {
            compiler.clone()
        } else {
            find(runtime_name)?
        };
        let tools = compiler.iter().chain(&runtime);
        let mut paths = Vec::from_iter(tools.flat_map(|tool| tool.readable.clone()));
        paths.extend(SYSTEM_PREFIXES.iter().flat_map(|it| parts_of(it.as_ref())));
        paths.extend(SYSTEM_FILES.iter().map(PathBuf::from));
        paths.extend(java_settings().chain(language.readable.iter().cloned()));
        let real = paths.iter().filter_map(|path| path.canonicalize().ok());
        let mut readable: Vec<OsString> = real.map(Into::into).collect();
        readable.sort();
        readable.dedup();
        Ok(Self {
            compiler,
            runtime,
            readable,
            works: OnceLock::new(),
        })
    }

    pub fn stamp(&self) -> Option<&str> {
        self.compiler.as_ref().map(|tool| tool.stamp.as_str())
    }

    pub fn is_clang(&self) -> bool {
        self.compiler.iter().any(|it| it.version.contains("clang"))
    }

    /// The compiler's `PATH`. Kotlin's looks there for the JVM.
    pub fn search_path(&self) -> OsString {
        let tools = self.compiler.iter().chain(&self.runtime);
        let folders = tools.filter_map(|tool| Some(tool.path.parent()?.as_os_str()));
        Vec::from_iter(folders.chain([SYSTEM_PATH.as_ref()])).join(":".as_ref())
    }

    /// Whether a C or C++ compiler takes `-std=STANDARD`.
    pub fn has_standard(&self, standard: &str) -> Result<bool> {
        let language = if standard.contains("++") { "c++" } else { "c" };
        let words = [
            &*format!("-std={standard}"),
            "-E",
            "-x",
            language,
            "/dev/null",
        ];
        let answer = self.compiler.as_ref().map(|it| probe(&it.path, &words));
        Ok(answer.transpose()?.is_some_and(|it| it.is_ok()))
    }
}

/// Whether the language's tools are installed. It does not run them.
pub fn is_on_path(language: &Language) -> bool {
    let mut names = tool_names(language).into_iter().flatten();
    names.all(|name| on_path(name).is_some())
}

/// The compiler's and the runtime's.
fn tool_names(language: &Language) -> [Option<&String>; 2] {
    let runtime = language.run.first().filter(|name| !name.contains('{'));
    [language.compile.first(), runtime]
}

fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    // conda keeps its C library in a folder named after the target.
    let conda = format!("{}-conda-linux-gnu", std::env::consts::ARCH);
    (PREFIX_PARTS.iter().copied().chain([&*conda]))
        .map(|part| prefix.join(part))
        .collect()
}

/// Distributions move a JDK's settings to `/etc`.
fn java_settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("java"))
        .map(|entry| entry.path())
}

impl Tool {
    fn find(name: &str, language: &Language) -> Result<Self> {
        let missing = |why: &str, advice: &str| {
            Error::judge(format!(
                "{} needs `{name}`, which {why}; {advice}",
                language.name
            ))
        };
        let not_found = || missing("was not found", &language.install);
        let found = identify::identify(&on_path(name).ok_or_else(not_found)?)?.map_err(|said| {
            let advice = interference::advice(&said, language);
            match identify::first_line(&said) {
                "" => missing("fails with no message", &advice),
                line => missing(&format!("does not work ({line})"), &advice),
            }
        })?;
        let (path, version) = (found.path, found.version);
        let metadata = fs::metadata(&path).map_err(|_| not_found())?;
        let real = path.canonicalize()?;
        let prefixes = [&path, &real]
            .into_iter()
            .filter_map(|it| it.ancestors().nth(2));
        let parts = prefixes.chain(found.prefix.as_deref()).flat_map(parts_of);
        Ok(Self {
            stamp: format!("{path:?} {version} {} {}", metadata.len(), metadata.mtime()),
            readable: parts.chain(found.files).chain([path.clone()]).collect(),
            path,
            version,
        })
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.into());
    let here = std::env::current_dir().unwrap_or_default();
    let mut found = which::which_in_all(name, Some(folders), here).ok()?;
    // ccache stands in for the compiler, and would need its own cache.
    let is_ccache = |path: &Path| path.canonicalize().is_ok_and(|it| it.ends_with("ccache"));
    std::path::absolute(found.find(|path| !is_ccache(path))?).ok()
}
