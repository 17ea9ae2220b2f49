//! Writes a whole package in the Kattis format, as one of its three readers wants it.

mod data;
mod description;
mod package;
mod programs;
mod submissions;

use std::path::Path;
use std::time::Duration;

use super::bundle::{Bundle, exportable_tests};
use crate::compile::Compiler;
use crate::error::Result;
use crate::files::Location;
use crate::problem::model::Problem;
use crate::problem::new_folder;
use package::Package;
pub use package::PackageFormat;
pub use submissions::Attempt;

/// `out` is a zip or a new folder. Kattis files a solution by rules of its own, so `attempt` must
/// judge those that are meant to fail; it gives `None` if one cannot be built.
pub fn export_package(
    (problem, time_limit): (&Problem, Duration),
    compiler: &Compiler,
    (format, out): (PackageFormat, &Path),
    attempt: impl Fn(&Location) -> Result<Option<Attempt>>,
) -> Result<()> {
    exportable_tests(problem)?;
    let mut package = Package {
        problem,
        compiler,
        format,
        bundle: Bundle::default(),
        gives_points: false,
    };
    package.refuse_what_has_no_form()?;
    let is_zip = (out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("zip") || it == "kpp");
    if !is_zip {
        new_folder::require_free(out)?;
    }
    package.add_description(time_limit)?;
    package.add_input_validators()?;
    package.add_output_validator()?;
    let groups = package.add_tests()?;
    package.add_submissions(&groups, attempt)?;
    match is_zip {
        true => package.bundle.write_zip(out),
        false => package.bundle.write_folder(out),
    }
}
