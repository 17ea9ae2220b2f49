//! Finds what the stored tests let through, and tests that fail it.
//!
//! `search` finds inputs for the wrong solutions at hand, and `inputs` more for the `mutants` of the
//! right ones. One `table` says which input fails which program, and `cover` chooses the tests.

mod command;
mod cover;
mod hardening;
mod inputs;
mod kinds;
mod mutants;
mod new_tests;
mod original;
mod search;
mod suspects;
mod table;

pub use command::harden;
pub use hardening::{Fate, Hardening, Proposal, TriedMutant};
pub use new_tests::{add_tests, home_of_new_tests};
pub use suspects::{Finding, suspects};
