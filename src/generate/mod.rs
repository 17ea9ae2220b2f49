//! Makes tests with their answers: a number of them at random, or all that a problem plans.

mod held;
pub mod plan;
mod random;

pub use held::{clean_digest, hold};
pub use random::{DEFAULT_COUNT, RandomTests, tests_besides};
