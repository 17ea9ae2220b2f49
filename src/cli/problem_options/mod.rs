//! The options that say which problem a command is about, and those that replace its settings.

mod choice;
mod compiling;
mod output;
mod overrides;
mod statement;

pub use choice::{OneProblem, SomeProblems, find, no_problem};
pub use statement::{StatementOption, pasted_statement, statement_file};
