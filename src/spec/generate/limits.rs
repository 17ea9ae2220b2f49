//! Refuses early an input that would be too large to write, or to plan in memory.

use crate::error::{Error, Result};
use crate::spec::model::Position;
use crate::spec::writer::Writer;
use crate::units::show_count;

/// Distinct values and edges are held in memory, to be shuffled.
const MOST_HELD: u64 = 20_000_000;
/// A list or repeat that has written this much shows how large it will be.
const SAMPLE_BYTES: u64 = 2 << 20;

/// Tells the size of a list or repeat from its first parts.
pub struct SizeEstimate {
    start: u64,
    looked: u64,
}

impl SizeEstimate {
    pub fn new(writer: &Writer) -> Self {
        let start = writer.length();
        let looked = start;
        Self { start, looked }
    }

    /// Comes after the part at `position`.
    pub fn check(&mut self, writer: &Writer, position: Position) -> Result<()> {
        if writer.length() < self.looked + SAMPLE_BYTES {
            return Ok(());
        }
        self.looked = writer.length();
        let done = u128::from(position.index) + 1;
        let to_come = u128::from(self.looked - self.start) * u128::from(position.later()) / done;
        // A few parts may be unlike the rest; many are not.
        let surely = to_come / 4 * if done < 100 { 1 } else { 3 };
        writer.expect(surely.try_into().unwrap_or(u64::MAX))
    }
}

pub fn check_held(count: u64) -> Result<()> {
    if count > MOST_HELD {
        return Err(Error::usage(format!(
            "at most {} distinct values or edges can be generated; \
             lower the sizes in the spec, or use --range",
            show_count(MOST_HELD)
        )));
    }
    Ok(())
}
