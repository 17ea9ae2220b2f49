//! From arguments to calls: one file for each command.

mod arguments;
mod browse;
mod check;
mod context;
mod doctor;
mod entry;
mod export;
mod generate;
mod grade;
mod harden;
mod listen;
mod new;
mod options;
mod problem_options;
mod run;
mod solve;
mod spec;
mod stream;
mod stress;
mod verify;
mod watch;

pub use entry::main;
