//! Loads a problem, whichever way it is stored.

mod bundled;
mod create;
mod export;
mod foreign;
mod kattis;
mod limits;
mod model;
mod native;
mod new_folder;
mod open;
mod patterns;
mod plain;
mod plan;
mod programs;
mod refusal;
mod scoring;
mod secrecy;
mod test_files;
#[cfg(test)]
mod tests;

pub use bundled::names as bundled_names;
pub use create::create;
pub use export::{Attempt, export, export_kattis};
pub use limits::*;
pub use model::*;
pub use open::{SETTINGS_FILES, all_bundled, bare, open, open_current};
pub use plain::*;
pub use plan::{PlannedSource, PlannedTests};
pub use scoring::{SubtaskScore, TestScore};
pub use test_files::answer_beside;
