//! The inputs that all mutants share: many small ones, and a few large.

mod gathering;
mod growth;
pub mod profile;
mod random;

pub use gathering::{Inputs, gather};
