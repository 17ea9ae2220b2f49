//! Writes a problem for another judge: its tests as the flat zip that HUSTOJ, Hydro and Luogu
//! take, or all of it as a Kattis package.

mod bundle;
mod kattis;

use std::path::Path;

use super::model::{Problem, Test};
use crate::compare::Comparison;
use crate::error::{Error, Result};
use bundle::{Bundle, BundleEntry};
pub use kattis::{Attempt, export_kattis};

/// Gives the number of tests written.
pub fn export(problem: &Problem, out: &Path) -> Result<usize> {
    let mut bundle = Bundle::default();
    for (number, test) in (1..).zip(exportable_tests(problem)?) {
        let [input, answer] = entries(problem, test, true)?;
        bundle.add(format!("{number}.in"), input);
        bundle.add(format!("{number}.out"), answer);
    }
    bundle.write_zip(out)?;
    Ok(problem.tests.len())
}

fn exportable_tests(problem: &Problem) -> Result<&[Test]> {
    match problem.checked_tests()? {
        [] => Err(Error::usage(
            "there are no tests to export; make some with `minijudge gen --out tests`",
        )),
        tests => Ok(tests),
    }
}

/// The input and the answer.
fn entries(problem: &Problem, test: &Test, needs_answer: bool) -> Result<[BundleEntry; 2]> {
    let entry = match test.comparison.unwrap_or(problem.checking.comparison) {
        Comparison::Exact => BundleEntry::Copy,
        _ => BundleEntry::CleanCopy,
    };
    let answer = match &test.answer {
        Some(answer) => entry(answer.clone()),
        None if !needs_answer => BundleEntry::Text(String::new()),
        None => {
            let message = "this input has no answer; make it with `minijudge solve --write`";
            return Err(Error::usage(message).in_file(&test.input));
        }
    };
    Ok([entry(test.input.clone()), answer])
}
