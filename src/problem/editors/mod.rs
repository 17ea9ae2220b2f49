//! The tests that belong to one source, where nobody has named a problem.

mod cph;
mod for_source;

pub use cph::files as cph_files;
pub use for_source::{ForSource, Wanted, for_source, inputs_here};
