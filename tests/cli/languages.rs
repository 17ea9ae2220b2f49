//! Each language as its toolchain really builds it.

mod added;
mod dialects;
mod drivers;
mod interference;
mod libraries;
mod own_files;
mod standards;

/// The desk's configuration file.
pub const CONFIG: &str = "../config/minijudge/config.toml";
