//! Ways to show an output wrong that need no reference, and so work beyond a brute force's reach.
//!
//! Each compares the program with itself. That can mislead, so wherever the reference does answer,
//! the witness is on trial too.

mod cases;
mod hearing;

pub use cases::Cases;
pub use hearing::{explain, hear};
