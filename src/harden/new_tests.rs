//! Stores the proposed tests beside the problem's own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::hardening::{Hardening, Proposal};
use crate::error::{Error, Result};
use crate::files::{Location, check_target, listing, write_pair};
use crate::problem::Problem;

/// Refuses a problem that could not take new tests, before the search for them.
pub fn home_of_new_tests(problem: &Problem) -> Result<&Path> {
    problem.require_writable()?;
    problem.checked_tests()?;
    let (home, _) = problem.storage.new_tests.as_ref().ok_or_else(|| {
        Error::usage("there is no folder of tests to add to; give one with --tests DIR")
    })?;
    let probe = home.path().join("hardened-N.in");
    let is_new = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    let outermost_new = probe.ancestors().take_while(is_new).last();
    check_target(outermost_new.unwrap_or(&probe), &[])?;
    Ok(home.path())
}

/// Stores each new test as `hardened-N`, under a name that no file has. Gives the inputs' paths.
pub fn add_tests(hardening: &Hardening, home: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut taken = HashSet::new();
    if home.is_dir() {
        let children = listing::children(&Location::new(home))?;
        taken.extend(children.iter().map(|it| it.stem().to_lowercase()));
    }
    let names = (1..).map(|number| format!("hardened-{number}"));
    let free_names = names.filter(|name| !taken.contains(name));
    let add = |(Proposal { case, .. }, name): (&Proposal, String)| {
        let path = home.join(name + ".in");
        write_pair(&path, extension, [&case.input, &case.answer]).map(|()| path)
    };
    (hardening.proposals.iter().zip(free_names).map(add)).collect()
}
