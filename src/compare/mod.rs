//! Compares a program's output with the answer, as streams of bytes in bounded memory.
//!
//! A right output is read once. A wrong one is then tried under looser rules, so that its
//! message can say when only the spacing, the case or the rounding is at fault.

pub mod answers;
mod cursor;
mod describe;
mod hints;
mod in_text;
mod number;
mod place;
mod rules;
mod scan;
mod search;

use crate::error::Result;
use crate::files::Content;
pub use describe::Mismatch;
pub use rules::{Comparison, EXACT_HAS_CASE, Rule, TokenRules};
use search::{Fault, accepts, first_fault, tolerance};

const INTEGER_EXCUSED: &str = "an output passed only because the tolerance lets a large integer \
    be wrong; if integers must be exact, give a smaller tolerance or none, or use a checker";

impl Comparison {
    /// `None` when the output is right. `warn` hears of a pass that deserves a second look.
    pub fn compare(
        self,
        answer: &Content,
        output: &Content,
        warn: impl FnOnce(&str),
    ) -> Result<Option<Mismatch>> {
        let mut tolerance = tolerance(self);
        let Some(fault) = first_fault(self, answer, output, &mut tolerance)? else {
            if tolerance.excused_an_integer {
                warn(INTEGER_EXCUSED);
            }
            return Ok(None);
        };
        let mismatch = self.explain(answer, output, fault)?;
        // In an answer, a lone CR has become a line end; the program that wrote it is still right.
        if mismatch.only_spacing && accepts(self, answer, &output.clone().cleaned()?)? {
            return Ok(None);
        }
        Ok(Some(mismatch))
    }

    fn explain(self, answer: &Content, output: &Content, fault: Fault) -> Result<Mismatch> {
        let minds_lines = matches!(
            self,
            Self::Lines | Self::CaselessLines | Self::TokensByLine(_)
        );
        let mut mismatch = match fault {
            Fault::Number(wrong) => describe::wrong_number(answer, output, &wrong)?,
            Fault::Text(difference) if minds_lines => {
                // A wrong token says more than the white space before it.
                match scan::tokens(
                    self.token_rules(),
                    false,
                    &mut tolerance(self),
                    answer,
                    output,
                )? {
                    Some(wrong_token) => {
                        describe::mismatch(self, answer, output, wrong_token, false)?
                    }
                    None => return describe::mismatch(self, answer, output, difference, true),
                }
            }
            Fault::Text(difference) => describe::mismatch(self, answer, output, difference, false)?,
        };
        let hint = hints::hint(self, answer, output)?;
        mismatch.message.extend(hint.map(|it| format!("; {it}")));
        Ok(mismatch)
    }
}

#[cfg(test)]
mod tests;
