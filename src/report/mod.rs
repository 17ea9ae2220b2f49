//! Events and results, as a terminal, JSON, CSV or HTML shows them. Nothing else prints.

pub mod console;
pub mod csv;
pub mod html;
pub mod json;
pub mod terminal;

use crate::units::one_decimal;

fn points(score: f64, most: f64) -> String {
    format!("{} of {} points", one_decimal(score), one_decimal(most))
}
