//! Fills in the teacher's own sheet: Moodle's grading worksheet, or Canvas's gradebook export.
//!
//! `table` reads and writes the cells, `form` finds in them the students and where their marks go,
//! and `fill` matches the students with the class.

mod fill;
mod form;
mod table;

pub use fill::{Filling, Sheet};
