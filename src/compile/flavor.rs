//! The ways to build one C or C++ source.

use crate::process::{FORK_SERVER_STUB, IS_LINUX};

const SANITIZER_FLAGS: &[&str] = &[
    "-g",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// Only C and C++ have more than `Plain`. Every flavor but that one has the fork server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    Plain,
    ForkServer,
    Sanitized,
    Instrumented {
        /// They follow the language's own. With a `-g` among them, the program is not stripped.
        flags: &'static [&'static str],
        /// A C source that is compiled without those flags, and linked before the program.
        runtime: &'static str,
    },
}

impl Flavor {
    pub(super) fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Plain | Self::ForkServer => &[],
            Self::Sanitized => SANITIZER_FLAGS,
            Self::Instrumented { flags, .. } => flags,
        }
    }

    pub(super) fn is_sanitized(self) -> bool {
        self.flags().iter().any(|it| it.starts_with("-fsanitize="))
    }

    /// The C sources to link. The fork server is first, so that its start-up code is too.
    pub(super) fn runtimes(self) -> Vec<&'static str> {
        let server = (IS_LINUX && self != Self::Plain).then_some(FORK_SERVER_STUB);
        let own = match self {
            Self::Instrumented { runtime, .. } if !runtime.is_empty() => Some(runtime),
            _ => None,
        };
        server.into_iter().chain(own).collect()
    }
}
