//! What `harden` found.

use super::mutants::{ChangedLine, Mistake};
use super::suspects::{Finding, Suspect};
use crate::error::Error;
use crate::judge::Case;
use crate::stress::Counterexample;
use crate::verdict::Verdict;

pub struct Hardening {
    pub solutions: Vec<Suspect>,
    /// `None` unless mutants were asked for.
    pub mutants: Option<Vec<TriedMutant>>,
    pub proposals: Vec<Proposal>,
    pub errors: Vec<Error>,
}

pub struct TriedMutant {
    /// Its original's.
    pub path: String,
    pub mistake: Mistake,
    pub line: ChangedLine,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// A stored test fails it.
    Caught,
    /// The proposal at this position fails it.
    Exposed(usize),
    /// It may be as right as its original, so it is not held against the tests.
    Survived,
}

#[derive(Clone)]
pub struct Proposal {
    pub case: Case,
    /// How the solution or mutant that it was chosen for fails.
    pub counterexample: Option<Counterexample>,
    /// Positions in `Hardening::solutions`, each with the verdict that it gets.
    pub fails: Vec<(usize, Verdict)>,
    /// The kinds of input that it was chosen for, in words.
    pub gaps: Vec<String>,
}

impl Proposal {
    pub(super) fn new(case: Case, counterexample: Option<Counterexample>) -> Self {
        Self {
            case,
            counterexample,
            fails: Vec::new(),
            gaps: Vec::new(),
        }
    }
}

impl Fate {
    pub fn is_exposed(self) -> bool {
        matches!(self, Self::Exposed(_))
    }
}

impl Hardening {
    pub fn solutions_that(&self, finding: Finding) -> Vec<String> {
        let found = self.solutions.iter().filter(|it| it.finding == finding);
        found.map(Suspect::path).collect()
    }

    pub fn mutants_that(&self, is_wanted: impl Fn(Fate) -> bool) -> Vec<&TriedMutant> {
        let all = self.mutants.iter().flatten();
        all.filter(|it| is_wanted(it.fate)).collect()
    }

    /// Whether the tests fail all that is known to be wrong.
    pub fn holds(&self, proposals_were_added: bool) -> bool {
        let needs_none = self.solutions_that(Finding::Exposed).is_empty()
            && self.mutants_that(Fate::is_exposed).is_empty();
        self.solutions_that(Finding::Escapes).is_empty() && (proposals_were_added || needs_none)
    }
}
