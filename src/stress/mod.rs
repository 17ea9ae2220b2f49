//! Runs a solution on input after input until one fails it, and makes that input small.
//!
//! There is one loop, in `search`. A hunt proposes rounds, a `Player` runs each, and the hunt hears
//! the results. `command` is the `stress` command, and `batch` serves `harden` and `grade`.

mod batch;
mod builds;
mod command;
mod constants;
mod counterexample;
pub mod dissent;
mod findings;
mod guess;
mod hunt;
mod kept_files;
mod options;
mod plan;
mod player;
mod reach;
mod round;
mod runners;
mod schedule;
mod search;
mod setup;
mod shrinker;
mod steps;
mod trace;
mod witness;
mod worst_case;

use builds::{Build, Variant};
use constants::Constants;
use reach::Reach;
use runners::Runners;

pub use batch::StressTest;
pub use builds::Builds;
pub use command::{Stressed, guess_spec, stress};
pub use counterexample::Counterexample;
pub use findings::{Findings, Tally};
pub use guess::{BreakingPoint, Guesswork};
pub use hunt::{Given, Hunt};
pub use kept_files::home_of_kept_tests;
pub use options::StressOptions;
pub use plan::{Budget, Checks, DEFAULT_ROUNDS, DEFAULT_TIME, HuntKind, Plan, Run};
pub use player::Player;
pub use round::{Draft, Fate, Played, Round};
pub use search::{search, search_with};
pub use setup::Setup;
pub use shrinker::shrink;
pub use worst_case::{Resource, WorstCase};
