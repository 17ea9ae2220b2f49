//! The tests as the flat zip that HUSTOJ, Hydro and Luogu take.

use std::path::Path;

use super::bundle::{Bundle, exportable_tests};
use crate::error::Result;
use crate::problem::model::Problem;

/// Gives the number of tests written.
pub fn export(problem: &Problem, out: &Path) -> Result<usize> {
    let mut bundle = Bundle::default();
    for (number, test) in (1..).zip(exportable_tests(problem)?) {
        let names = ["in", "out"].map(|it| format!("{number}.{it}"));
        bundle.add_test(problem, test, names, true)?;
    }
    bundle.write_zip(out)?;
    Ok(problem.tests.len())
}
