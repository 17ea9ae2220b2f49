//! Runs a compiler once, in a fresh folder, under its limits.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::cache::{self, BuildLog, Cache, CacheEntry, Compiled};
use super::go_cache;
use super::interference::{self, LIMITS};
use super::toolchain::{Tool, Toolchain};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::language::Family;
use crate::process::{Launch, Layers, Limits, Request, Role, Session, Stop, Usage};
use crate::units::{KB, show_size, show_time};
use crate::{interrupt, text};

/// Set for compilers and for programs, as contest judges do.
pub const ONLINE_JUDGE: (&str, &str) = ("ONLINE_JUDGE", "1");
/// For what all builds share, such as Go's standard library.
const SHARED_TIME: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub struct Invocation<'a> {
    pub cache: &'a Cache,
    pub toolchain: &'a Toolchain,
    pub family: Family,
    pub sandbox: Option<Layers>,
    pub arguments: Vec<String>,
    /// A precompiled header's folder, or Go's standard library. The compiler can only read it.
    pub prebuilt: Option<&'a Path>,
}

impl Invocation<'_> {
    /// The same, with these arguments after its own.
    pub fn with(&self, more: impl IntoIterator<Item: Into<String>>) -> Self {
        let mut longer = self.clone();
        longer.arguments.extend(more.into_iter().map(Into::into));
        longer
    }

    /// All that a result depends on, besides the files.
    pub fn identity(&self) -> String {
        let terms = (&self.toolchain.stamp, self.sandbox, &self.arguments);
        format!("{terms:?}")
    }

    pub fn key(&self, files: &[(&str, &str)]) -> String {
        cache::key([format!("{} {files:?}", self.identity()).as_bytes()])
    }

    /// What this makes of the files, made once for all builds. `None` if it cannot be kept.
    pub fn run_once(&self, files: &[(&str, &str)]) -> Result<Option<Arc<CacheEntry>>> {
        let entry = self.cache.shared(&self.key(files), || {
            let (compiled, _) = self.run_in_new_folder(files, SHARED_TIME).ok()?;
            compiled.succeeded.then_some(compiled.folder)
        });
        interrupt::check().map(|()| entry)
    }

    /// Compiles these files, each a name and its content. A failure is the source's: any other is
    /// an `Err`, after a second try if it may have been bad luck.
    pub fn run(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<Compiled> {
        let mut may_retry = true;
        loop {
            let (mut compiled, usage) = self.run_in_new_folder(files, LIMITS.time)?;
            let output = &mut compiled.log.output;
            if compiled.succeeded {
                return Ok(compiled);
            } else if let Some(limit) = limit_reached(&usage) {
                *output += &format!("the compiler was stopped at its limit of {limit}\n");
                return Ok(compiled);
            }
            match interference::find(&usage, output, compiled.folder.path()) {
                None => return Ok(compiled),
                Some(_) if may_retry && usage.stopped.is_none() => may_retry = false,
                Some(cause) => return Err(Error::judge(cause)),
            }
        }
    }

    fn run_in_new_folder(
        &self,
        files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
        time: Duration,
    ) -> Result<(Compiled, Usage)> {
        let mut folder = self.cache.work_folder()?;
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            fs::write(&path, content)?;
            // A program's own `build` script is started from here.
            fs::set_permissions(path, Permissions::from_mode(0o700))?;
        }
        let mut usage = Usage::default();
        let mut log = BuildLog::default();
        if let Some(compiler) = &self.toolchain.compiler {
            let launch = self.launch(compiler, folder.path(), time)?;
            let mut session = Session::start_in(folder, &launch, &[])?;
            let stdout;
            (usage, stdout) = session.run(&Request::default(), &Content::default())?;
            folder = session.folder;
            log.output = stdout.preview(16 * KB)?.0 + &usage.stderr;
            let words = launch.command.iter().take(1 + self.arguments.len());
            let words = words.map(|it| text::shell_word(&it.to_string_lossy()));
            log.command = Vec::from_iter(words).join(" ");
        }
        let compiled = Compiled {
            succeeded: usage.ending.is_success(),
            log,
            folder,
        };
        Ok((compiled, usage))
    }

    fn launch(&self, compiler: &Tool, folder: &Path, time: Duration) -> io::Result<Launch> {
        let mut command = vec![compiler.path.clone().into_os_string()];
        command.extend(self.arguments.iter().map(OsString::from));
        let mut environment = vec![
            ("PATH".into(), self.toolchain.search_path()),
            (ONLINE_JUDGE.0.into(), ONLINE_JUDGE.1.into()),
        ];
        if self.family == Family::Go {
            environment.extend(go_cache::set_up(folder, self.prebuilt)?);
        } else if let Some(headers) = self.prebuilt {
            command.extend(["-I".into(), headers.into()]);
        }
        let mut readable = Vec::from_iter(self.toolchain.readable.iter().cloned());
        readable.extend(self.prebuilt.map(OsString::from));
        Ok(Launch {
            command,
            environment,
            limits: Limits { time, ..LIMITS },
            role: Role::Compiler,
            sandbox: self.sandbox,
            readable,
        })
    }
}

fn limit_reached(usage: &Usage) -> Option<String> {
    match usage.stopped {
        Some(Stop::Idle) => None,
        Some(Stop::Memory) => Some(show_size(LIMITS.memory)),
        Some(Stop::Output) => Some(show_size(LIMITS.output)),
        // The kernel's count, which ends a compiler's child, runs a little ahead of this one.
        None if usage.cpu < LIMITS.time.mul_f64(0.95) => None,
        _ => Some(show_time(LIMITS.time)),
    }
}
