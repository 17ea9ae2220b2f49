//! Compares a program's output with the answer, as streams of bytes in bounded memory.
//!
//! A right output is read once. A wrong one is then tried under looser rules, so that its
//! message can say when only the spacing, the case or the encoding is at fault.

mod cursor;
mod describe;
mod in_text;
mod number;
mod place;
mod rules;
mod scan;

use crate::error::Result;
use crate::files::Content;
pub use describe::Mismatch;
use in_text::WrongNumber;
use number::Tolerance;
use rules::Quirks;
pub use rules::{Comparison, EXACT_HAS_CASE, Rule, TokenRules};
use scan::Difference;

const INTEGER_EXCUSED: &str = "an output passed only because the tolerance lets a large integer \
    be wrong; if integers must be exact, give a smaller tolerance or none, or use a checker";

/// Where an output first goes wrong.
enum Fault {
    Text(Difference),
    Number(WrongNumber),
}

impl Comparison {
    /// `None` when the output is right. `warn` hears of a pass that deserves a second look.
    pub fn compare(
        self,
        answer: &Content,
        output: &Content,
        warn: impl FnOnce(&str),
    ) -> Result<Option<Mismatch>> {
        let mut tolerance = self.tolerance();
        let Some(fault) = self.first_fault(answer, output, &mut tolerance)? else {
            if tolerance.excused_an_integer {
                warn(INTEGER_EXCUSED);
            }
            return Ok(None);
        };
        let mismatch = self.explain(answer, output, fault)?;
        // In an answer, a lone CR has become a line end; the program that wrote it is still right.
        if mismatch.only_spacing && self.accepts(answer, &output.clone().cleaned()?)? {
            return Ok(None);
        }
        Ok(Some(mismatch))
    }

    fn accepts(self, answer: &Content, output: &Content) -> Result<bool> {
        let fault = self.first_fault(answer, output, &mut self.tolerance())?;
        Ok(fault.is_none())
    }

    fn tolerance(self) -> Tolerance {
        let quirks = match self {
            Self::Kattis(_) => Quirks::Kattis,
            _ => Quirks::None,
        };
        Tolerance::new(self.token_rules(), quirks)
    }

    fn first_fault(
        self,
        answer: &Content,
        output: &Content,
        tolerance: &mut Tolerance,
    ) -> Result<Option<Fault>> {
        let difference = match self {
            Self::Numbers(_) if in_text::has_number(answer)? => {
                return Ok(in_text::first_wrong(tolerance, answer, output)?.map(Fault::Number));
            }
            Self::Tokens(rules) | Self::Numbers(rules) | Self::Kattis(rules) => {
                scan::tokens(rules, false, tolerance, answer, output)?
            }
            Self::TokensByLine(rules) => scan::tokens(rules, true, tolerance, answer, output)?,
            Self::Lines => scan::lines(false, answer, output)?,
            Self::CaselessLines => scan::lines(true, answer, output)?,
            Self::Exact => scan::exact(answer, output)?,
        };
        Ok(difference.map(Fault::Text))
    }

    fn explain(self, answer: &Content, output: &Content, fault: Fault) -> Result<Mismatch> {
        let mut difference = match fault {
            Fault::Text(difference) => difference,
            Fault::Number(wrong) => return describe::wrong_number(answer, output, &wrong),
        };
        let rules = self.token_rules();
        if matches!(
            self,
            Self::Lines | Self::CaselessLines | Self::TokensByLine(_)
        ) {
            // A wrong token says more than the white space before it.
            match scan::tokens(rules, false, &mut self.tolerance(), answer, output)? {
                Some(wrong_token) => difference = wrong_token,
                None => return describe::mismatch(self, answer, output, difference, true),
            }
        }
        let mut mismatch = describe::mismatch(self, answer, output, difference, false)?;
        if let Some(caseless) = self.caseless().filter(|&it| it != self)
            && caseless.accepts(answer, output)?
        {
            mismatch.message += "; only the case differs, which --ignore-case accepts";
        } else {
            mismatch.only_wording =
                in_text::has_number(answer)? && Self::Numbers(rules).accepts(answer, output)?;
        }
        Ok(mismatch)
    }
}

#[cfg(test)]
mod tests;
