//! Finds a language's compiler and runtime, and what they need to read.

mod identify;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use self::identify::Tool;
use self::identify::{first_line, identify};
use super::interference;
use crate::error::{Error, Result};
use crate::language::{Family, Language};
use crate::process::probe;

/// The parts of a prefix that hold a toolchain. The rest of it (`/usr/src`, a home folder, a
/// project that is also a virtual environment) may hold answers.
#[rustfmt::skip]
const PREFIX_PARTS: &[&str] = &[
    "bin", "lib", "lib64", "libexec", "include", "conf", "jre", "release", "pyvenv.cfg", "lib_pypy",
    "lib-python", "build.txt", "ssl/openssl.cnf",
];
/// Distributions make each of these parts of Go's root a link to somewhere else.
const GO_PARTS: [&str; 5] = ["src", "pkg", "pkg/include", "VERSION", "go.env"];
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

#[derive(Debug)]
pub struct Toolchain {
    pub compiler: Option<Tool>,
    /// Absent when the build is itself the executable.
    pub runtime: Option<Tool>,
    /// Changes when the compiler is replaced, even if it cannot tell its version.
    pub stamp: String,
    pub readable: BTreeSet<OsString>,
    /// Whether it builds its self-test, once that has been tried.
    pub works: OnceLock<Result<()>>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let [compiler_name, runtime_name] = tool_names(language);
        let find = |name: Option<&String>| name.map(|name| find_tool(name, language)).transpose();
        let compiler = find(compiler_name)?;
        let runtime = match runtime_name == compiler_name {
            true => compiler.clone(),
            false => find(runtime_name)?,
        };
        let mut paths = Vec::from_iter(compiler.iter().chain(&runtime).flat_map(read_by));
        paths.extend(SYSTEM_PREFIXES.iter().flat_map(|it| parts_of(it.as_ref())));
        paths.extend(SYSTEM_FILES.iter().map(PathBuf::from));
        // Distributions move these runtimes' settings to `/etc`.
        for settings in ["/etc/java*", "/etc/python*"] {
            paths.extend(glob::glob(settings).into_iter().flatten().flatten());
        }
        paths.extend_from_slice(&language.readable);
        let real = paths.iter().filter_map(|path| path.canonicalize().ok());
        let file = compiler.as_ref().and_then(|it| it.path.metadata().ok());
        Ok(Self {
            stamp: format!("{compiler:?} {:?}", file.map(|it| (it.len(), it.mtime()))),
            compiler,
            runtime,
            readable: real.map(Into::into).collect(),
            works: OnceLock::new(),
        })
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

    /// The position of the first that the compiler has. It lacks only standards of C and C++.
    pub fn first_standard(&self, standards: &[impl AsRef<str>]) -> Result<Option<usize>> {
        for (at, standard) in standards.iter().map(AsRef::as_ref).enumerate() {
            let language = if standard.contains("++") { "c++" } else { "c" };
            let flag = format!("-std={standard}");
            let words = [&flag, "-E", "-x", language, "/dev/null"];
            match (Family::of_standard(standard), &self.compiler) {
                (Some(_), Some(tool)) if probe(&tool.path, &words)?.is_err() => {}
                _ => return Ok(Some(at)),
            }
        }
        Ok(None)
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

fn find_tool(name: &str, language: &Language) -> Result<Tool> {
    let (why, advice) = match on_path(name).map(|it| identify(&it)).transpose()? {
        Some(Ok(tool)) => return Ok(tool),
        None => ("was not found".to_owned(), language.install.clone()),
        Some(Err(said)) => {
            let why = match first_line(&said) {
                "" => "fails with no message".to_owned(),
                line => format!("does not work ({line})"),
            };
            (why, interference::advice(&said, language))
        }
    };
    let message = format!("{} needs `{name}`, which {why}; {advice}", language.name);
    Err(Error::judge(message))
}

fn read_by(tool: &Tool) -> Vec<PathBuf> {
    let real = tool.path.canonicalize().unwrap_or_default();
    let [prefix, real_prefix] = [&tool.path, &real].map(|it| it.ancestors().nth(2));
    let prefixes = [prefix, real_prefix, tool.base.as_deref()];
    let mut paths = Vec::from_iter(prefixes.into_iter().flatten().flat_map(parts_of));
    // Not for a `go` that did not tell its root: `/usr/src` is no part of it.
    if let Some(root) = prefix.filter(|it| tool.path.ends_with("go") && it.join("pkg").exists()) {
        paths.extend(GO_PARTS.map(|part| root.join(part)));
    }
    paths.push(tool.path.clone());
    paths
}

fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    // conda keeps its C library in a folder named after the target.
    let conda = format!("{}-conda-linux-gnu", std::env::consts::ARCH);
    let parts = PREFIX_PARTS.iter().copied().chain([&*conda]);
    parts.map(|part| prefix.join(part)).collect()
}

fn on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.into());
    let here = std::env::current_dir().unwrap_or_default();
    let mut found = which::which_in_all(name, Some(folders), here).ok()?;
    // ccache stands in for the compiler, and would need its own cache.
    let is_ccache = |path: &Path| path.canonicalize().is_ok_and(|it| it.ends_with("ccache"));
    std::path::absolute(found.find(|path| !is_ccache(path))?).ok()
}
