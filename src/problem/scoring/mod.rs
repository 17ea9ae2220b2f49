//! From each test's result to a submission's score. Every format's subtasks and groups are one
//! kind of tree.

mod choice;
mod group;
mod score;

pub use choice::choose_tests;
pub use group::{Aggregate, Credit, Group, GroupRule, Member, Scoring, VerdictMode};
pub use score::{SubtaskScore, TestScore};
