//! Finds what the stored tests let through, and tests that fail it.
//!
//! First come the solutions at hand, then, if asked, mutants of the right ones. Both add to one
//! list of proposed tests, so a test that is there for a wrong solution also serves for mutants.

mod mutants;
mod mutation;
mod new_tests;
mod search;
mod suspects;

use crate::error::{Error, Result};
use crate::judge::{Case, Suite};
use crate::stress::{Counterexample, Plan, StressTest};
use crate::verdict::Verdict;
pub use mutation::{Fate, GapTest, TriedMutant};
pub use new_tests::{add_tests, home_of_new_tests};
use suspects::Suspect;
pub use suspects::suspects;

#[derive(Default)]
pub struct Hardening {
    pub solutions: Vec<Examined>,
    /// `None` unless mutants were asked for.
    pub mutants: Option<Vec<TriedMutant>>,
    pub proposals: Vec<Proposal>,
    /// Proposed after those, where mutants have shown the tests to be weak.
    pub gap_tests: Vec<GapTest>,
    pub errors: Vec<Error>,
}

pub struct Examined {
    pub path: String,
    pub finding: Finding,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// The stored tests already fail it.
    Caught,
    /// No input was found that it fails.
    Passes,
    /// It passes the stored tests, and a proposed test fails it.
    Exposed,
    /// It is wrong, yet no input was found that always fails it.
    Escapes,
    Skipped,
}

pub struct Proposal {
    pub counterexample: Counterexample,
    /// Positions in `Hardening::solutions`, each with the verdict that it gets.
    pub fails: Vec<(usize, Verdict)>,
}

pub struct HardenOptions {
    pub plan: Plan,
    pub mutate: bool,
    pub max_size: Option<u64>,
}

pub fn harden(
    suite: &Suite,
    stress_test: &StressTest,
    suspects: &[Suspect],
    options: &HardenOptions,
) -> Result<Hardening> {
    if suspects.is_empty() && !options.mutate {
        return Err(Error::usage(
            "there are no solutions to try; name some, or put them under the problem's solutions/",
        ));
    }
    let mut hardening = search::examine(suite, stress_test, suspects, options)?;
    if options.mutate {
        let originals = mutation::originals(suite.judge, suspects, &hardening.solutions);
        mutation::mutate(
            suite,
            &stress_test.space,
            &originals,
            options,
            &mut hardening,
        )?;
    }
    Ok(hardening)
}

impl Hardening {
    /// The proposals, and then the tests for gaps.
    pub fn new_tests(&self) -> impl Iterator<Item = &Case> {
        let proposed = self.proposals.iter().map(|it| &it.counterexample.case);
        proposed.chain(self.gap_tests.iter().map(|it| &it.case))
    }

    pub fn mutants_that(&self, is_wanted: impl Fn(Fate) -> bool) -> Vec<&TriedMutant> {
        let all = self.mutants.iter().flatten();
        all.filter(|it| is_wanted(it.fate)).collect()
    }

    /// Whether the tests fail all that is known to be wrong. A surviving mutant may be right.
    pub fn holds(&self, proposals_were_added: bool) -> bool {
        let escapes = self
            .solutions
            .iter()
            .any(|it| it.finding == Finding::Escapes);
        !escapes && (proposals_were_added || self.proposals.is_empty())
    }
}
