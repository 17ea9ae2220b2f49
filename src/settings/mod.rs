//! Settings files in TOML, YAML or XML, as one kind of tree.
//!
//! A tree stands here in place of derived structs because most mistakes show only later: a path
//! that is missing, a subtask that is unknown. Each value keeps its place, so any reader can
//! name it.

mod parse;
mod setting;

pub use parse::{parse_toml, parse_yaml, read_xml, read_yaml};
pub use setting::{LARGEST_SETTINGS, Setting, Value};
