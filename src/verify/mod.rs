//! Checks a problem: its inputs, its answers, and the verdicts and scores of its solutions.
//!
//! A fault or a surprise fails the problem. What only makes it weaker or harder to keep, such as a
//! bound that no test reaches or a tight time limit, is a warning or advice, and fails nothing.

pub mod bounds;
mod command;
mod inputs;
mod solutions;
mod timing;
mod upkeep;

pub use command::{Verification, verify};
pub use solutions::Verified;
pub use timing::{Advice, Timed, Timing};
