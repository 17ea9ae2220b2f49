//! The formats that a problem may be stored in. `table` lists them all.

mod cms;
mod common;
mod hydro;
mod kattis;
pub mod native;
mod polygon;
mod table;
mod unread;

pub use table::{has_settings, load, settings_files};
pub use unread::{add_plain_tests, note_overridden};
