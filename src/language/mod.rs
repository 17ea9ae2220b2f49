//! The table of languages: the built-in ones, changed and extended by the user's configuration.

mod config;
mod family;
mod table;
mod values;

pub use config::{config_path, load};
pub use family::Family;
pub use table::{ByLanguage, HEADER_EXTENSIONS, Language, Languages, SCRIPTED, UNKNOWN_LANGUAGE};
pub use values::{names_binary, parse_define, parse_standard};
