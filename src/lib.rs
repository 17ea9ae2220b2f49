//! A local online judge. The public API is the command-line entry point and the built-in solvers.

mod check;
mod cli;
mod compare;
mod compile;
mod doctor;
mod error;
mod event;
mod files;
mod generate;
mod grade;
mod harden;
mod infer;
mod interrupt;
mod judge;
mod language;
mod listen;
mod problem;
mod process;
mod report;
mod rng;
mod roster;
mod run;
mod settings;
mod solve;
pub mod solvers;
mod spec;
mod statement;
mod stress;
mod text;
mod units;
mod verdict;
mod verify;
mod warning;

pub use cli::main;
