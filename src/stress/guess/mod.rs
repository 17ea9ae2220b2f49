//! The search when bounds are a guess. Inputs lie in rings around the samples, and the further out
//! one is, the likelier that the statement forbids it, and the less a failure on it proves.
//!
//! `rings` knows what each input assumes, `stages` spends the budget from the inside out, `lead`
//! moves a failure inward, and `breaking` says where one that stays far out begins.

mod breaking;
mod lead;
mod rings;
mod stages;

pub use breaking::{BreakingPoint, Guesswork};
pub use stages::search_rings;
