//! Events and results, as a terminal, JSON, CSV or HTML shows them. Nothing else prints.

pub mod console;
pub mod csv;
mod file_names;
pub mod html;
pub mod json;
pub mod sources;
pub mod terminal;

use crate::units::one_decimal;

fn points(score: f64, most: f64) -> String {
    format!("{} of {} points", one_decimal(score), one_decimal(most))
}
