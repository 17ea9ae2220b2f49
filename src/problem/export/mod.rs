//! Writes a problem for another judge: its tests alone, or all of it as a package.

mod bundle;
mod data;
mod description;
mod package;
mod programs;
mod submissions;

use std::path::Path;
use std::time::Duration;

use crate::compile::Compiler;
use crate::error::{Error, Result};
use crate::files::Location;
use crate::problem::Problem;
use package::Package;

pub use package::PackageFormat;
pub use submissions::Attempt;

/// The flat zip that HUSTOJ, Hydro and Luogu take.
pub fn export(problem: &Problem, out: &Path) -> Result<()> {
    require_tests(problem)?;
    bundle::write_zip(out, |mut bundle| {
        for (test, number) in problem.tests.iter().zip(1..) {
            bundle.add_test(problem, test, &format!("{number}.out"))?;
        }
        Ok(())
    })
}

/// `out` is a zip or a new folder. Kattis files a solution by rules of its own, so `attempt` must
/// judge those that are meant to fail; it gives `None` if one cannot be built.
pub fn export_package(
    (problem, time_limit): (&Problem, Duration),
    compiler: &Compiler,
    (format, out): (PackageFormat, &Path),
    attempt: impl Fn(&Location) -> Result<Option<Attempt>>,
) -> Result<()> {
    require_tests(problem)?;
    package::refuse_what_has_no_form(problem)?;
    let fill = |bundle: bundle::Bundle| {
        let mut package = Package {
            problem,
            compiler,
            format,
            bundle,
            gives_points: false,
        };
        package.add_description(time_limit)?;
        package.add_input_validators()?;
        package.add_output_validator()?;
        let groups = package.add_tests()?;
        package.add_submissions(&groups, &attempt)
    };
    match (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip") || it == "kpp") {
        true => bundle::write_zip(out, fill),
        false => bundle::write_folder(out, fill),
    }
}

fn require_tests(problem: &Problem) -> Result<()> {
    let tests = problem.checked_tests()?;
    if tests.is_empty() {
        let message = "there are no tests to export; make some with `minijudge gen --out tests`";
        return Err(Error::usage(message));
    }
    let message = "this input has no answer; make it with `minijudge solve --write`";
    let lacking = (tests.iter()).find(|it| problem.has_answers() && it.answer.is_none());
    lacking.map_or(Ok(()), |test| Err(test.input.error(message)))
}
