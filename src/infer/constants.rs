//! A column's range in plain numbers. One that is too wide makes `stress` accuse a right program,
//! so it stays near what the examples show.

use super::roles::Roles;
use super::shape::{Column, Count};
use super::tally::Extremes;
use super::types::Type;

/// Samples are tiny, and many bugs need a few more items than they have. But a size that stays
/// small in many inputs may well have to.
pub fn roomy(most: i128, seen: u64) -> i128 {
    if seen < 20 {
        most.max((most + 2).clamp(5, 10))
    } else {
        most
    }
}

impl Roles<'_> {
    /// The range, leaving other names aside.
    pub fn constants(&self, column: Column) -> Extremes {
        let (seen, shown) = (self.evidence[column].tally.seen, self.extremes(column));
        let is_length = self.types[column] != Type::Integer;
        if seen == 0 {
            return Extremes { least: 1, most: 1 };
        }
        if self.is_size[column]
            || is_length && (shown.only().is_none() || seen < 3 && shown.most > 1)
        {
            let is_exponent = self.shape.counts().contains(&Count::PowerOfTwo(column));
            let most = if is_exponent {
                shown.most
            } else {
                roomy(shown.most, seen)
            };
            return Extremes {
                least: shown.least.min(self.least_size(column)),
                most,
            };
        }
        let is_setting = self.evidence[column].repeat.is_none() && !self.evidence[column].is_array;
        // Below a size lie indices, which start at 0 or 1. One setting below another need not.
        let is_index = (self.caps[column].iter()).any(|it| !is_setting || self.is_size[it.column]);
        if is_index && shown.least >= 0 {
            let has_zero = self.ends(column).any(|end| self.extremes(end).least == 0);
            return Extremes {
                least: i128::from(!has_zero),
                ..shown
            };
        }
        let spread = shown.most - shown.least;
        let towards_zero = |end: i128| match seen {
            1 => end.signum(),
            // A setting is often at least 2, and one that is never small may not be allowed to be.
            2..8 if is_setting && spread > 0 && end.abs() >= (spread / 3).max(20) => end,
            2..8 if is_setting && spread > 0 => end.clamp(-2, 2),
            // The next value could lie a gap or two beyond those seen.
            _ if end.abs() - 1 <= 2 * spread / i128::from(seen.min(200) - 1) => end.signum(),
            _ => end,
        };
        Extremes {
            least: shown.least.min(towards_zero(shown.least)),
            most: shown.most.max(towards_zero(shown.most)),
        }
    }

    /// The least that leaves something in all that it counts.
    fn least_size(&self, column: Column) -> i128 {
        let less_one = Count::Plus(column, -1);
        let counts_gaps = self.shape.counts().contains(&less_one)
            || self.types.contains(&Type::Word(Some(less_one)));
        1 + i128::from(counts_gaps)
    }
}
