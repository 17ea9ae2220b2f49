//! The one vocabulary of patterns, for the generator and for every search. A pattern fits any
//! length and any range, and knows none of a spec's rules: the walk keeps those.
//!
//! A new one is an entry in `CURVES` (`values.rs`) for arrays, words and columns, or in `TREES` or
//! `MORE_EDGES` (`graphs.rs`). Every search then draws it. The generator's own odds never change,
//! so that a stored plan rebuilds the same tests.

mod chance;
mod graphs;
mod odds;
mod recipe;
mod sampler;
mod special;
mod values;

pub use chance::{Level, Trend, magnitude, uniform, up_to};
pub use graphs::{Edge, GraphShape, generated_parents};
pub use odds::Sampled;
pub use recipe::{Part, Recipe};
pub use sampler::Sampler;
pub use special::{Memory, NumberFamily, WIDE};
pub use values::Pattern;
