//! What an instrumented build of a C or C++ program says of one run: the blocks that it entered,
//! and what it compared. A trace only guides. Verdicts come from the plain build.

mod lines;
mod table;
mod tracer;

pub use lines::Unreached;
pub use table::{Site, Trace};
pub use tracer::{Instrumented, Purpose};
