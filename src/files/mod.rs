//! Files: naming them, reading them in bounded memory, and writing them whole.

pub mod archive;
mod content;
mod draft;
#[cfg(test)]
pub mod fixture;
pub mod listing;
mod location;
pub mod scratch;
mod whole;

pub use content::{Content, LARGEST_TEST, Spool};
pub use listing::Child;
pub use location::Location;
pub use whole::{check_target, unwritable, write_folder, write_pair, write_whole};
