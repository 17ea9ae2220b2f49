//! Runs a solution on input after input until one fails it, and makes that input small.
//!
//! There is one loop, in `search`. It takes its inputs from an `InputSource` and tells the source
//! how each went, so that a new way to hunt is a new source.

mod command;
mod counterexample;
pub mod dissent;
mod findings;
mod hunt;
mod kept_files;
mod programs;
mod round;
mod schedule;
mod search;
mod shrinker;
mod sizes;
mod source;
mod stress_test;
mod tester;

pub use command::{Method, StressOptions, Stressed, guess_spec, stress};
pub use counterexample::Counterexample;
pub use findings::Findings;
pub use hunt::{Resource, WorstCase};
pub use stress_test::{DEFAULT_ROUNDS, Extent, Plan, StressTest};
pub use tester::Checks;
