//! Files: naming them, reading them in bounded memory, and writing them whole.

pub mod archive;
mod content;
mod draft;
pub mod listing;
mod location;
pub mod scratch;
#[cfg(test)]
mod tests;
mod whole;

pub use content::{Content, LARGEST_TEST, Spool};
pub use listing::Child;
pub use location::Location;
#[cfg(test)]
pub use tests::fixture;
pub use whole::{check_target, unwritable, write_folder, write_pair, write_whole};
