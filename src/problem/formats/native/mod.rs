//! A folder with `problem.toml`.

mod keys;
mod limits;
mod plan;
mod subtasks;
mod values;

pub use keys::{PATH_KEYS, READER, add_unconfigured};
pub use values::FILE;
