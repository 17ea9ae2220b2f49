//! Warm starts: a server that has done a program's start-up once, and then runs it many times.
//!
//! All runs share the server's stdin, stdout and stderr, since passing three new files would cost
//! a third of a tiny run. The server greets with a 0 on descriptor 4, and then reads requests on
//! descriptor 3: a password and a count of arguments as 32-bit numbers, then the arguments and
//! any `NAME=VALUE` variables, each ended by a NUL. A fork server replies with the id of a child,
//! which belongs to the supervisor. The JVM replies, when the run is over, with its exit code.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// The fork server of C and C++, to be linked into the program.
pub const FORK_SERVER_STUB: &str = include_str!("fork_server.c");
/// The source of the class that `WarmStart::Jvm` needs.
pub const JVM_SERVER: &str = include_str!("MinijudgeServer.java");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WarmStart {
    /// The program is linked with `FORK_SERVER_STUB`.
    Stub,
    Python,
    /// With the folder of the compiled `JVM_SERVER`.
    Jvm(OsString),
}
