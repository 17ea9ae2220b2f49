//! Looks for the valid input that takes the most time or memory.

mod climb;
mod finals;
mod meter;

pub use finals::Worst;
