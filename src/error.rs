//! Why a command could not finish. A contestant's failure is a verdict, never an `Error`.

use std::fmt::Display;
use std::io;

use rustix::io::Errno;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Ordered by precedence: of two errors, the greater kind decides the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// Bad usage or a bad file.
    Usage,
    /// The judge, or a program that it relies on, failed.
    Judge,
    Interrupted,
}

/// `message` gives the cause and the way out; the file and line are printed before it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{message}", self.place())]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub path: Option<String>,
    pub line: Option<u64>,
    pub column: Option<u64>,
}

impl Error {
    pub fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn judge(message: impl Display) -> Self {
        Self::new(ErrorKind::Judge, message)
    }

    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
            path: None,
            line: None,
            column: None,
        }
    }

    pub fn unreadable(path: impl Display, cause: &io::Error) -> Self {
        if let Some(message) = shortage(cause) {
            return Self::judge(message);
        }
        let cause = innermost(cause);
        let message = match cause.kind() {
            io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
            io::ErrorKind::IsADirectory => "this is a folder; give a file".to_owned(),
            _ => format!("cannot be read: {cause}; check the file and its permissions"),
        };
        Self::usage(message).in_file(path)
    }

    pub fn unwritable(path: impl Display, cause: &io::Error) -> Self {
        if let Some(message) = shortage(cause) {
            return Self::judge(format!("cannot be written: {message}")).in_file(path);
        }
        let advice = "choose a place that exists, is writable and has room";
        Self::usage(format!("cannot be written: {cause}; {advice}")).in_file(path)
    }

    /// Names the file, unless the error already names a more specific one.
    pub fn in_file(mut self, path: impl Display) -> Self {
        self.path.get_or_insert_with(|| path.to_string());
        self
    }

    pub fn at_line(mut self, line: u64) -> Self {
        self.line = Some(line);
        self
    }

    pub fn at(mut self, line: u64, column: u64) -> Self {
        self.column = Some(column);
        self.at_line(line)
    }

    fn place(&self) -> String {
        match (&self.path, self.line, self.column) {
            (Some(path), Some(line), Some(column)) => format!("{path}:{line}:{column}: "),
            (Some(path), Some(line), None) => format!("{path}:{line}: "),
            (Some(path), None, _) => format!("{path}: "),
            (None, Some(line), _) => format!("line {line}: "),
            (None, None, _) => String::new(),
        }
    }
}

/// The cause and the way out, if the system ran short of something that a shell can limit.
pub fn shortage(cause: &io::Error) -> Option<&'static str> {
    Some(match Errno::from_io_error(innermost(cause))? {
        Errno::MFILE | Errno::NFILE => {
            "too many files are open; raise `ulimit -n` to 64 for each job"
        }
        Errno::AGAIN => "no more processes may be started; raise `ulimit -u`",
        Errno::NOMEM => "memory ran out; close other programs, or raise `ulimit -v`",
        Errno::FBIG => "a file grew past this shell's limit; raise `ulimit -f`",
        _ => return None,
    })
}

/// Some libraries wrap the system's error in one that says less.
fn innermost(cause: &io::Error) -> &io::Error {
    let inner = cause.get_ref().and_then(|it| it.source()?.downcast_ref());
    inner.map_or(cause, innermost)
}

/// For the judge's own pipes and work files. A user's file gets `unreadable` or `unwritable`.
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        if let Some(message) = shortage(&cause) {
            return Self::judge(message);
        }
        match cause.downcast::<Self>() {
            Ok(error) => error,
            Err(cause) => Self::judge(format!(
                "the judge could not use its work files: {cause}; \
                 check that the temporary folder (TMPDIR) is writable and has room"
            )),
        }
    }
}
