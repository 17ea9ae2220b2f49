//! Finds each student's program for each problem, and accounts for every other file.
//!
//! It goes in three steps: `layout` tells whose each thing in the download is, `belongings` lists
//! one student's files, and `choice` picks the programs among them. Where a step cannot tell, it
//! says why, and the mark is left to the teacher.

mod belongings;
mod choice;
mod class;
mod handed_in;
mod labels;
mod layout;
mod loose;
mod names;
mod renamed;
mod typed;

pub use class::{Enrolment, Leftover, Unmatched, read};
pub use handed_in::{HandedIn, Obstacle, StudentProgram};
pub use labels::{CourseId, Person};

#[cfg(test)]
mod tests;
