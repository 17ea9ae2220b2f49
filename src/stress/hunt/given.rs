//! Inputs that are at hand already.

use crate::error::Result;
use crate::stress::{Hunt, Round};

pub struct Given<'a>(pub Vec<Round<'a>>);

impl<'a> Hunt<'a> for Given<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        Ok(std::mem::take(&mut self.0))
    }
}
