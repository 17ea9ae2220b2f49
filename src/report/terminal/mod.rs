//! Results as text for a person: the verdict, then the evidence, then what to type next.
//!
//! Whatever came from a program or a file goes through `printable` on its way in.

pub mod check;
pub mod doctor;
pub mod grade;
pub mod harden;
mod layout;
pub mod problem;
mod replay;
pub mod stress;
pub(super) mod style;
pub mod verify;
