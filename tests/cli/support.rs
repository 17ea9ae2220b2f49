//! A folder to work in, and a way to run the binary there.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_minijudge");

/// A path in the repository.
pub fn repository(relative: &str) -> String {
    format!("{}/{relative}", env!("CARGO_MANIFEST_DIR"))
}

/// Whether a test that needs `tool` can run. If not, it says so; in CI it fails.
pub fn has(tool: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(tool).is_file())
        || skip(&format!("`{tool}` is not installed"))
}

/// `PATH`, with `first` before it. Version managers go last: their tools are slow to start.
pub fn search_path(first: Option<&Path>) -> OsString {
    let mut folders = Vec::from_iter(first.map(Path::to_owned));
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    folders.sort_by_key(|folder| folder.ends_with("shims"));
    std::env::join_paths(folders).unwrap()
}

/// Always false, so that a guard can end in it.
pub fn skip(reason: &str) -> bool {
    assert!(
        std::env::var_os("CI").is_none(),
        "no test may skip in CI, but {reason}"
    );
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // Written directly, because the test harness hides what a passing test prints.
    let line = format!("skipped in {test}: {reason}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    false
}

/// An empty working folder, with a temporary folder and a configuration folder of its own.
/// Builds are cached across tests.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        for part in ["work", "tmp", "config"] {
            fs::create_dir(root.path().join(part)).unwrap();
        }
        Self(root)
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join("work").join(relative)
    }

    /// Makes the file's folders too.
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn write_script(&self, relative: &str, text: &str) {
        self.write("script", text);
        // Written by this process, the script could be held open by another test's child.
        let mut install = self.command_for("install");
        install.args(["-D", "script", relative]);
        assert!(install.status().unwrap().success());
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Writes `tests/NAME.in` and `tests/NAME.out`.
    pub fn test(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.write(format!("tests/{name}.in"), input)
            .write(format!("tests/{name}.out"), answer)
    }

    /// `program`, set up as the judge should be: for a wrapper round it, or a copy of it.
    pub fn command_for(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("PATH", search_path(None))
            .env("TMPDIR", self.0.path().join("tmp"))
            .env("XDG_CONFIG_HOME", self.0.path().join("config"))
            .env(
                "MINIJUDGE_CACHE_DIR",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
            )
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_for(BINARY);
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.command(arguments), "")
    }

    /// Runs with `--json`, and gives the document.
    pub fn json(&self, arguments: &[&str], code: i32) -> Value {
        self.run(&[arguments, &["--json"]].concat())
            .exits(code)
            .json()
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// A run that hangs is killed, and then has no exit code.
    pub fn of(command: Command, stdin: impl Into<Vec<u8>>) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        command
            .write_stdin(stdin)
            .timeout(Duration::from_secs(280))
            .output()
            .unwrap()
            .into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code,
            Some(code),
            "stdout:\n{}\nstderr:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\nstdout:\n{}\nstderr:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|cause| panic!("{cause} in\n{}", self.stdout))
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}
