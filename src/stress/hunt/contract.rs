//! What every hunt does.

use crate::error::Result;
use crate::stress::{Findings, Played, Player, Round};

/// For a hunt's own chance, apart from the streams of random rounds, which are numbered from 0.
pub const STREAM: u64 = u64::MAX;

pub trait Hunt<'a>: Send {
    /// The next rounds, once it has heard of all the last. None ends the hunt.
    fn propose(&mut self) -> Result<Vec<Round<'a>>>;

    fn hear(&mut self, _played: &Played) -> Result<()> {
        Ok(())
    }

    /// Adds what it knows to the findings of a search that ended with no failure.
    fn conclude(&mut self, _player: &mut Player<'a>, _findings: &mut Findings) -> Result<()> {
        Ok(())
    }
}

/// The plainest hunt: inputs that are at hand already.
pub struct Given<'a>(pub Vec<Round<'a>>);

impl<'a> Hunt<'a> for Given<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        Ok(std::mem::take(&mut self.0))
    }
}
