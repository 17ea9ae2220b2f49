//! Settings files in TOML, YAML or XML, as one kind of tree.
//!
//! A tree stands here in place of derived structs because most mistakes show only later: a path
//! that is missing, a subtask that is unknown. Each value keeps its place, so any reader can name it.

mod from_toml;
mod from_xml;
mod from_yaml;
mod tree;
mod values;

pub use from_toml::parse as parse_toml;
pub use from_xml::read as read_xml;
pub use from_yaml::{read as read_yaml, read_if_any as read_yaml_if_any};
pub use tree::{LARGEST_SETTINGS, Setting, Value};
