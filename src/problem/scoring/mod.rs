//! From each test's result to a submission's score. Every format's subtasks and groups are one
//! kind of tree.

mod choice;
mod grading;
mod group;
mod score;

pub use choice::choose_tests;
pub use grading::TestScore;
pub use group::{
    Aggregate, Credit, Group, GroupRule, Member, ROUNDING, Scoring, VerdictMode, is_within,
};
pub use score::SubtaskScore;
