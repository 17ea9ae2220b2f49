//! Outputs that are wrong in any problem, to see that a checker can reject.

use super::case::Case;
use super::checker::Checker;
use crate::error::{ErrorKind, Result};
use crate::files::Content;

/// Each with what a warning calls it.
pub const WRONG_OUTPUTS: [(&str, &str); 3] = [
    ("nonsense", "minijudge tries this checker\n"),
    ("a made-up number", "-738291645\n"),
    ("an empty output", ""),
];

impl Checker<'_> {
    /// A checker that breaks has not accepted.
    pub(super) fn accepts(&mut self, case: &Case, output: &Content) -> Result<bool> {
        match self.check(case, output) {
            Err(error) if error.kind == ErrorKind::Judge => Ok(false),
            checked => checked.map(|it| it.verdict.is_accepted() && it.points != Some(0.0)),
        }
    }

    /// Those of `WRONG_OUTPUTS` that get full marks on every one of `cases`.
    pub(super) fn wrong_outputs_accepted(&mut self, cases: &[Case]) -> Result<Vec<&'static str>> {
        let mut accepted = Vec::new();
        for (what, output) in WRONG_OUTPUTS {
            let output = Content::from(output.as_bytes().to_vec());
            let mut on_all = true;
            for case in cases {
                on_all = on_all && self.accepts(case, &output)?;
            }
            accepted.extend(on_all.then_some(what));
        }
        Ok(accepted)
    }
}
