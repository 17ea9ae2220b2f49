//! The `answers` rule: what a program prints alike from test to test is its wording, and what
//! varies must be the answer.
//!
//! No output can be judged alone. `key` finds what counts in the stored answers, and `reading`
//! finds the same in all of one program's outputs.

mod key;
mod reading;
mod words;

pub use key::AnswerKey;
pub use reading::{Printed, faults};

#[cfg(test)]
mod tests;
