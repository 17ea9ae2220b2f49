//! What is compiled once for all builds to share: C++'s precompiled header, Go's standard library,
//! and the small C files that are linked into programs.
//!
//! Each only saves time. A build does without whatever cannot be made or kept.

mod go;
mod header;
mod runtime;

pub use go::go_library;
pub use header::PrecompiledHeader;
pub use runtime::{runtime_files, runtimes};
