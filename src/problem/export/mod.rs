//! Writes a problem for another judge: its tests alone, or all of it as a package.

mod bundle;
mod flat;
mod kattis;

pub use flat::export;
pub use kattis::{Attempt, PackageFormat, export_package};
