//! What an instrumented build of a C or C++ program says of one run: the blocks that it entered,
//! and what it compared. A trace only guides. Verdicts come from the plain build.

mod flavors;
mod lines;
mod table;

pub use flavors::{COST, COVERAGE};
pub use lines::{SourceLines, Unreached};
pub use table::{Site, Trace};
