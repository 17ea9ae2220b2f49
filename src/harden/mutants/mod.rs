//! Makes mutants of a solution: copies with one small mistake each.
//!
//! Compiling is what mutants cost, so `schemata` puts nearly all of them into one program, which
//! reads from its environment which to be. Nothing here knows types for certain. A change that
//! does not compile is found by the compiler, and `Schemata::blame` says which it was.

mod build;
mod changes;
mod mutant;
mod schemata;
mod syntax;
#[cfg(test)]
mod tests;

pub use build::{Holder, build_mutants};
pub use changes::mutants_of;
pub use mutant::{ChangedLine, Mistake};
pub use schemata::MUTANT_VARIABLE;
