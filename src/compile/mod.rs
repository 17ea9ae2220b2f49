//! Turns a source into a program that can be run: confined, and at most once for one content.
//!
//! A compiler never sees the source's own folder, which may hold answers or other people's work.
//! `gather` copies what the source needs, and `cache` keeps the result. In between,
//! `repairs` compiles an `attempt`, and changes it for as long as that may help.

mod arguments;
mod attempt;
mod cache;
mod compiler;
mod entry;
mod flavor;
mod gather;
mod go_cache;
mod hints;
mod interference;
mod invoke;
mod java;
mod legacy;
mod lexer;
mod linker;
mod prebuilt;
mod program;
mod repairs;
mod self_test;
mod source;
mod source_set;
mod standard;
mod toolchain;

pub use cache::CACHE_LIMIT;
pub use compiler::{Build, Compiler};
pub use entry::entry_points;
pub use flavor::Flavor;
pub use hints::encoding::unknown_encoding;
pub use lexer::{edited, words};
pub use program::Program;
pub use source::{HeaderScope, Source};
pub use source_set::LARGEST_SOURCE;
