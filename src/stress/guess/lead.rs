//! A failure and what it assumes, and the edits that make it assume less.

use super::rings::{Assumed, Rings};
use crate::error::Result;
use crate::spec::Spec;
use crate::stress::{Counterexample, Player};
use crate::units::MB;

const LARGEST_EDITED: u64 = 64 * MB;

pub struct Lead {
    pub found: Counterexample,
    pub needs: Assumed,
}

impl Lead {
    /// Gives up each assumption, the most doubtful first, if the nearest input without it fails too.
    pub fn shed_assumptions(&mut self, player: &mut Player, rings: &Rings) -> Result<()> {
        for doubtful in self.needs.clone().into_iter().rev() {
            // A likelier one may take its place, as "n can be 2" does for "n can be 1".
            let mut fewer = rings.likelier_than(doubtful);
            fewer.extend(self.needs.iter().filter(|it| **it != doubtful));
            fewer.sort_unstable();
            fewer.dedup();
            if self.move_into(&rings.spec(&self.needs)?, &rings.spec(&fewer)?, player)? {
                self.needs = rings.needed_by(&self.found.case.input, &fewer);
            }
        }
        Ok(())
    }

    /// Takes the input of `inner` that is nearest to its own, if that fails in the same way.
    pub fn move_into(&mut self, outer: &Spec, inner: &Spec, player: &mut Player) -> Result<bool> {
        let input = self.found.case.input.head(LARGEST_EDITED)?;
        let record = outer.record(&input);
        let moved = match record.and_then(|it| inner.replay(&it, None, LARGEST_EDITED)) {
            Ok(Some(nearest)) if nearest == input => return Ok(true),
            Ok(Some(nearest)) => player.retry(&self.found, nearest.into())?,
            _ => None,
        };
        Ok(moved.map(|moved| self.found = moved).is_some())
    }
}
