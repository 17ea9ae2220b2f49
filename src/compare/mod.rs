//! Compares a program's output with the answer, as streams of bytes in bounded memory.
//!
//! A right output is read once. A wrong one is then tried under looser rules, so that its
//! message can say when only the spacing, the case or the rounding is at fault.

pub mod answers;
mod cursor;
mod describe;
mod examine;
mod hints;
mod in_text;
mod number;
mod place;
mod rules;
mod scan;

use crate::error::Result;
use crate::files::Content;
pub use describe::Mismatch;
use examine::{Finding, accepts, examine};
pub use rules::{Comparison, EXACT_HAS_CASE, Rule, TokenRules};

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
        let mut mismatch = match examine(self, answer, output)? {
            Finding::Right => return Ok(None),
            Finding::Excused => {
                warn(INTEGER_EXCUSED);
                return Ok(None);
            }
            Finding::Number(wrong) => describe::wrong_number(answer, output, &wrong)?,
            Finding::Text(first) if self.minds_lines() => {
                match examine(Self::Tokens(self.token_rules()), answer, output)? {
                    // A wrong token says more than the white space before it.
                    Finding::Text(token) => describe::mismatch(self, answer, output, token, false)?,
                    // In an answer a lone CR has become a line end; its program is still right.
                    _ if accepts(self, answer, &output.clone().cleaned()?)? => return Ok(None),
                    _ => return describe::mismatch(self, answer, output, first, true).map(Some),
                }
            }
            Finding::Text(first) => describe::mismatch(self, answer, output, first, false)?,
        };
        let hint = hints::hint(self, answer, output)?;
        mismatch.message.extend(hint.map(|it| format!("; {it}")));
        Ok(Some(mismatch))
    }

    fn minds_lines(self) -> bool {
        use Comparison::{CaselessLines, Lines, TokensByLine};
        matches!(self, Lines | CaselessLines | TokensByLine(_))
    }
}

#[cfg(test)]
mod tests;
