//! Makes tests with their answers: a number of them at random, or all that a problem plans.

mod draw;
mod held;
mod ledger;
pub mod plan;
mod random;

pub use held::hold;
pub use ledger::clean_digest;
pub use random::{DEFAULT_COUNT, RandomTests, tests_besides};
