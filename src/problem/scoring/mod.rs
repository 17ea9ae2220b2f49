//! From each test's result to a submission's score. Every format's subtasks and groups are one
//! kind of tree.

mod choice;
mod grading;
mod group;
mod score;

pub use choice::choose_tests;
pub use grading::{Credit, Scoring, TestScore};
pub use group::{Aggregate, Group, GroupRule, Member, VerdictMode};
pub use score::SubtaskScore;
