//! Asks a tool where it really is, and which version.
//!
//! Version managers put a shim on the path, which could not start the real tool once confined.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::process::probe;

const ASK_PYTHON: &str = "import sys; print('tool = %s\\nversion = %s %s\\nbase = %s' % (sys.executable, \
    'PyPy for Python' if 'PyPy' in sys.version else 'Python', sys.version.split()[0], \
    getattr(sys, 'base_prefix', sys.prefix)))";
const ASK_NODE: &str = "`tool = ${process.execPath}\nversion = Node.js ${process.version}`";
/// Distributions make each of these a link to somewhere else.
const GO_PARTS: [&str; 5] = ["src", "pkg", "pkg/include", "VERSION", "go.env"];

#[derive(Default)]
pub struct Identity {
    pub path: PathBuf,
    pub version: String,
    /// A further prefix that it reads.
    pub prefix: Option<PathBuf>,
    /// And further files and folders.
    pub files: Vec<PathBuf>,
}

/// The inner `Err` is what a tool that does not work printed.
pub fn identify(tool: &Path) -> Result<Result<Identity, String>> {
    let name = tool.file_name().unwrap_or_default().to_string_lossy();
    let in_home = |home: &str| {
        Path::new(home.trim_end_matches("/jre"))
            .join("bin")
            .join(&*name)
    };
    let answer = match &*name {
        "java" | "javac" => {
            let to_jvm = if name == "javac" { "-J" } else { "" };
            let options =
                ["-XX:-UsePerfData", "-XshowSettings:properties"].map(|it| format!("{to_jvm}{it}"));
            probe(tool, &[&options[0], &options[1], "-version"])?.map(|said| Identity {
                path: in_home(value(&said, "java.home")),
                version: format!("Java {}", value(&said, "java.version")),
                ..Identity::default()
            })
        }
        "rustc" => match probe(tool, &["--print", "sysroot"])? {
            Ok(said) => Ok(versioned(&in_home(
                said.lines().last().unwrap_or_default(),
            ))?),
            Err(said) => Err(said),
        },
        "go" => probe(tool, &["env", "GOVERSION", "GOROOT"])?.map(|said| {
            let root = said.lines().last().unwrap_or_default();
            Identity {
                path: in_home(root),
                version: first_line(&said).to_owned(),
                files: GO_PARTS.map(|part| Path::new(root).join(part)).into(),
                prefix: None,
            }
        }),
        "kotlinc" => Ok(kotlin(tool)),
        "node" | "nodejs" => probe(tool, &["-p", ASK_NODE])?.map(|said| as_told(&said)),
        _ if name.starts_with("python") || name.starts_with("pypy") => {
            probe(tool, &["-c", ASK_PYTHON])?.map(|said| as_told(&said))
        }
        _ => Ok(versioned(tool)?),
    };
    Ok(answer.map(|mut found| {
        if !found.path.is_absolute() || !found.path.is_file() {
            found.path = tool.to_owned();
        }
        found
    }))
}

/// Not every tool has `--version`, so that may stay blank.
fn versioned(tool: &Path) -> Result<Identity> {
    let said = probe(tool, &["--version"])?.unwrap_or_default();
    Ok(Identity {
        path: tool.to_owned(),
        version: first_line(&said).to_owned(),
        ..Identity::default()
    })
}

fn as_told(said: &str) -> Identity {
    Identity {
        path: value(said, "tool").into(),
        version: value(said, "version").to_owned(),
        prefix: Some(value(said, "base").into()).filter(|it: &PathBuf| it.is_absolute()),
        files: Vec::new(),
    }
}

/// `kotlinc` takes seconds to start, so its version is read from its library.
fn kotlin(tool: &Path) -> Identity {
    // conda and Homebrew wrap the real script, and snap starts it through a daemon.
    let real = tool.canonicalize().unwrap_or_default();
    let prefix = real.ancestors().nth(2).unwrap_or(&real);
    let homes = [
        prefix.to_owned(),
        prefix.join("libexec/kotlin"),
        prefix.join("libexec"),
        "/snap/kotlin/current".into(),
    ];
    let version_in = |home: &Path| {
        let mut jar =
            zip::ZipArchive::new(File::open(home.join("lib/kotlin-stdlib.jar")).ok()?).ok()?;
        let mut manifest = String::new();
        jar.by_name("META-INF/MANIFEST.MF")
            .ok()?
            .read_to_string(&mut manifest)
            .ok()?;
        let version = manifest
            .lines()
            .find_map(|line| line.strip_prefix("Implementation-Version:"));
        Some(format!("Kotlin{}", version.unwrap_or_default()))
    };
    let found = homes
        .iter()
        .find_map(|home| Some((home.join("bin/kotlinc"), version_in(home)?)));
    let (path, version) = found.unwrap_or_default();
    Identity {
        path,
        version,
        ..Identity::default()
    }
}

/// From a line `KEY = VALUE`.
fn value<'a>(said: &'a str, key: &str) -> &'a str {
    let found = said
        .lines()
        .find_map(|line| line.trim().strip_prefix(key)?.strip_prefix(" = "));
    found.unwrap_or_default()
}

pub fn first_line(text: &str) -> &str {
    text.trim().lines().next().unwrap_or_default()
}
