//! The formats that a problem may be stored in. `table` lists them all.

mod cms;
mod hydro;
mod kattis;
mod listed;
pub mod native;
mod nested;
mod polygon;
mod refusal;
mod stock_checkers;
mod table;
mod unread;

pub use nested::add_plain_tests;
pub use table::{has_settings, load, settings_files};
pub use unread::note_unread;
