//! From a program, a case and limits to a verdict.
//!
//! One `Runner` runs every program, and `decide` holds the order of the verdicts. Each role only says
//! what to pass to the runner, and how to read the `Run`. The roles are `SolutionRunner`, `Reference`,
//! `Generator`, `Validator` and `Referee`, which is a checker or an interactor.
//!
//! A role belongs to one worker, and is cheap to make: `Judge` builds its program once, and no
//! process starts before the first run.

mod case;
mod checker;
mod checker_trial;
mod decide;
mod diagnosis;
mod evidence;
mod generator;
mod interactor;
mod judgement;
mod limits;
mod machine;
mod missing_tests;
mod outcome;
pub mod pool;
mod prepared;
mod referee;
mod reference;
mod reference_trial;
mod ruling;
mod runner;
mod solution;
mod suite;
mod test_maker;
mod transcript;
mod validator;
mod variety;

pub use case::{Case, Input};
pub use checker::Checker;
pub use diagnosis::{Diagnosis, FaultKind, build_sanitized, diagnose, sanitizer_findings};
pub use generator::{Generator, GeneratorProgram, InputSpace};
pub use judgement::{Judgement, Status, TestResult};
pub use machine::Machine;
pub use outcome::Outcome;
pub use prepared::Judge;
pub use reference::{Answer, Reference, with_input};
pub use reference_trial::{Agreement, ReferenceTrial};
pub use runner::Start;
pub use solution::{SolutionRunner, Trial};
pub use suite::Suite;
pub use test_maker::{NewTest, Origin, TestMaker};
pub use validator::Validator;
pub use variety::Variety;
