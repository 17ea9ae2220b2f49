//! What a witness is shown, and what it says.

use crate::error::{ErrorKind, Result};
use crate::files::Content;
use crate::judge::{Case, Checker, Diagnosis, Outcome, Start};
use crate::stress::runners::Runners;
use crate::stress::setup::Setup;

/// An input on which the plain build has passed.
pub struct Hearing<'a, 'h> {
    pub setup: &'a Setup<'a>,
    pub runners: &'h mut Runners<'a>,
    pub start: Start,
    pub case: &'h Case,
    /// If so, `output` is known to be right.
    pub is_answered: bool,
    pub output: &'h Content,
}

#[derive(Default)]
pub struct Testimony {
    pub accusation: Option<Outcome>,
    /// The first is the cause of the accusation, if there is one.
    pub faults: Vec<Diagnosis>,
}

impl Hearing<'_, '_> {
    /// Whether the problem's own rule takes the two for different answers.
    pub(super) fn differs_from(&self, other: Content) -> Result<bool> {
        if other.digest()? == self.output.digest()? || !self.setup.judge.problem.has_answers() {
            return Ok(false);
        }
        let case = Case {
            answer: self.output.clone().cleaned()?,
            ..self.case.clone()
        };
        match Checker::new(self.setup.judge, Start::Cold).check(&case, &other.cleaned()?) {
            // A checker that finds fault with the answer that it was given breaks off.
            Err(error) if error.kind == ErrorKind::Judge => Ok(!self.is_answered),
            checked => Ok(!checked?.verdict.earns_credit()),
        }
    }
}
