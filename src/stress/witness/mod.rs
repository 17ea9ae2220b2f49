//! Ways to show an output wrong that need no reference, and so work beyond a brute force's reach.
//!
//! Each compares the program with itself. That can mislead, so wherever the reference does answer,
//! the witness is on trial too.

mod apart;
mod testimony;
mod undefined;

pub use apart::{Cases, run_apart};
pub use testimony::{Hearing, Testimony};
pub use undefined::{debug, explain, watch};
