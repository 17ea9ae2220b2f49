//! What to tell the author about a source, beyond the compiler's own words.

pub mod driver;
pub mod encoding;
pub mod errors;
pub mod failures;
