//! Inputs that are at hand already.

use super::contract::Hunt;
use crate::error::Result;
use crate::stress::round::Round;

pub struct Given<'a>(pub Vec<Round<'a>>);

impl<'a> Hunt<'a> for Given<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        Ok(std::mem::take(&mut self.0))
    }
}
