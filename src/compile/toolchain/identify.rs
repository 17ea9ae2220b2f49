//! Asks a tool where it really is, and which version.
//!
//! Version managers put a shim on the path, which could not start the real tool once confined.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::process::probe;

const ASK_PYTHON: &str = "import sys; print('tool = %s\\nversion = %s %s\\nbase = %s' % (sys.executable, \
    'PyPy for Python' if 'PyPy' in sys.version else 'Python', sys.version.split()[0], \
    getattr(sys, 'base_prefix', sys.prefix)))";
const ASK_NODE: &str = "`tool = ${process.execPath}\nversion = Node.js ${process.version}`";

#[derive(Clone, Debug, Default)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    /// A prefix that it reads, besides the one that it lies in.
    pub base: Option<PathBuf>,
}

/// The inner `Err` is what a tool that does not work printed.
pub fn identify(found: &Path) -> Result<Result<Tool, String>> {
    let name = &*found.file_name().unwrap_or_default().to_string_lossy();
    let question: &[&str] = match name {
        "java" => &["-XX:-UsePerfData", "-XshowSettings:properties", "-version"],
        // The JVM answers, and the compiler is never loaded.
        "javac" => &[
            "-J-XX:-UsePerfData",
            "-J-XshowSettings:properties",
            "-J-version",
        ],
        "rustc" => &["--print", "sysroot"],
        "go" => &["env", "GOVERSION", "GOROOT"],
        "node" | "nodejs" => &["-p", ASK_NODE],
        _ if name.starts_with("python") || name.starts_with("pypy") => &["-S", "-c", ASK_PYTHON],
        _ => &[],
    };
    let answer = (!question.is_empty()).then(|| probe(found, question));
    let said = match answer.transpose()? {
        Some(Err(said)) => return Ok(Err(said)),
        Some(Ok(said)) => said,
        None => String::new(),
    };
    // From a line `KEY = VALUE`.
    let value = |key: &str| {
        let mut pairs = said.lines().filter_map(|it| it.trim().split_once(" = "));
        pairs.find(|it| it.0 == key).map_or("", |it| it.1)
    };
    let in_home = |home: &str| Path::new(home).join("bin").join(name);
    let last_line = said.lines().last().unwrap_or_default();
    let (path, version) = match name {
        "java" | "javac" => {
            let home = value("java.home").trim_end_matches("/jre");
            (in_home(home), format!("Java {}", value("java.version")))
        }
        "rustc" => (in_home(last_line), version_of(&in_home(last_line))?),
        "go" => (in_home(last_line), first_line(&said).to_owned()),
        "kotlinc" => kotlin(found).unwrap_or_default(),
        _ if question.is_empty() => (found.to_owned(), version_of(found)?),
        _ => (value("tool").into(), value("version").to_owned()),
    };
    let is_real = path.is_absolute() && path.is_file();
    Ok(Ok(Tool {
        path: if is_real { path } else { found.to_owned() },
        version,
        base: Some(PathBuf::from(value("base"))).filter(|it| it.is_absolute()),
    }))
}

/// Not every tool has `--version`, so it may stay blank.
fn version_of(tool: &Path) -> Result<String> {
    Ok(first_line(&probe(tool, &["--version"])?.unwrap_or_default()).to_owned())
}

/// `kotlinc` takes seconds to start, so its version is read from its library.
fn kotlin(found: &Path) -> Option<(PathBuf, String)> {
    // conda and Homebrew wrap the real script, and snap starts it through a daemon.
    let real = found.canonicalize().ok()?;
    let prefix = real.ancestors().nth(2)?;
    let homes = ["", "libexec/kotlin", "libexec", "/snap/kotlin/current"];
    homes.map(|it| prefix.join(it)).iter().find_map(|home| {
        let library = File::open(home.join("lib/kotlin-stdlib.jar")).ok()?;
        let mut jar = zip::ZipArchive::new(library).ok()?;
        let manifest = io::read_to_string(jar.by_name("META-INF/MANIFEST.MF").ok()?).ok()?;
        let version = manifest.split("Implementation-Version:").nth(1);
        let version = format!("Kotlin {}", first_line(version.unwrap_or_default()));
        Some((home.join("bin/kotlinc"), version))
    })
}

pub fn first_line(text: &str) -> &str {
    text.trim().lines().next().unwrap_or_default()
}
