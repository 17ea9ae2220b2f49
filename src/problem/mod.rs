//! Loads a problem, whichever way it is stored.

mod bundled;
mod create;
mod editors;
mod export;
mod formats;
mod from_statement;
mod limits;
mod model;
mod open;
mod plain;
mod programs;
mod scoring;
mod secrecy;
mod test_files;
#[cfg(test)]
mod tests;
mod unconfigured;

pub use bundled::names as bundled_names;
pub use create::{Starter, create};
pub use editors::{ForSource, Wanted, cph_files, for_source, inputs_here};
pub use export::{Attempt, PackageFormat, export, export_package};
pub use limits::{DEFAULT_MEMORY, DEFAULT_OUTPUT, DEFAULT_TIME, LimitSettings, OwnLimits};
use model::SOME_POINTS;
pub use model::{Helper, KnownSolution, Problem, Protocol, ReferenceSource, Test};
pub use model::{PlannedSource, PlannedTests, UnmadeTest};
pub use open::{all_bundled, bare, open, open_current};
pub use plain::SETTINGS_FILES;
use scoring::{Aggregate, Group, GroupRule, Member, VerdictMode};
pub use scoring::{Credit, SubtaskScore, TestScore};
pub use test_files::{answer_beside, is_named_as_test};
pub use unconfigured::unconfigured_programs;
