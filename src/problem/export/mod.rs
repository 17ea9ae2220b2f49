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
use crate::problem::{Problem, Test};
use package::Package;

pub use package::PackageFormat;
pub use submissions::Attempt;

/// The flat zip that HUSTOJ, Hydro and Luogu take. Gives the number of tests written.
pub fn export(problem: &Problem, out: &Path) -> Result<usize> {
    let tests = exportable_tests(problem)?;
    bundle::write_zip(out, |mut bundle| {
        for (number, test) in (1..).zip(tests) {
            let names = ["in", "out"].map(|it| format!("{number}.{it}"));
            bundle.add_test(problem, test, names, true)?;
        }
        Ok(())
    })?;
    Ok(tests.len())
}

/// `out` is a zip or a new folder. Kattis files a solution by rules of its own, so `attempt` must
/// judge those that are meant to fail; it gives `None` if one cannot be built.
pub fn export_package(
    (problem, time_limit): (&Problem, Duration),
    compiler: &Compiler,
    (format, out): (PackageFormat, &Path),
    attempt: impl Fn(&Location) -> Result<Option<Attempt>>,
) -> Result<()> {
    exportable_tests(problem)?;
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
        package.add_submissions(&groups, attempt)
    };
    match (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip") || it == "kpp") {
        true => bundle::write_zip(out, fill),
        false => bundle::write_folder(out, fill),
    }
}

fn exportable_tests(problem: &Problem) -> Result<&[Test]> {
    let advice = "there are no tests to export; make some with `minijudge gen --out tests`";
    let tests = Some(problem.checked_tests()?).filter(|it| !it.is_empty());
    tests.ok_or_else(|| Error::usage(advice))
}
