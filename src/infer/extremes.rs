//! The least and the most that was seen; and how the values of a column stand within each array, or
//! each run of a repeat.

use super::cost::Cost;

/// So many items in a row of `1 2 3 4` are what an author types for any array.
const MOST_TYPED: u64 = 11;
/// A size that stays small this often may well have to.
const MANY_SIZES: u64 = 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Extremes {
    pub least: i128,
    pub most: i128,
}

impl Default for Extremes {
    fn default() -> Self {
        Self {
            least: i128::MAX,
            most: i128::MIN,
        }
    }
}

impl Extremes {
    pub fn add(&mut self, value: i128) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    /// How many integers lie within them.
    pub fn breadth(self) -> f64 {
        (self.most.saturating_sub(self.least) as f64 + 1.0).max(1.0)
    }

    /// The most that a size may be, given how often it was seen. Samples are tiny, and many bugs
    /// need a few more items than they have.
    pub fn roomy(self, seen: u64) -> i128 {
        match seen < MANY_SIZES {
            true => self.most.max((self.most + 2).clamp(5, 10)),
            false => self.most,
        }
    }

    pub fn only(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }
}

#[derive(Default)]
pub struct Groups {
    /// The costs of calling it an accident if every group is sorted, or has no value twice.
    pub sorted: Cost,
    pub distinct: Cost,
    /// How many pairs of values have shared a group.
    pub pairs: f64,
    /// The most that one group's numbers, or lengths, came to.
    pub largest_total: i128,
    first_items: Extremes,
    later_items: Extremes,
    current: Group,
}

#[derive(Default)]
struct Group {
    length: u64,
    total: i128,
    values: Extremes,
    /// How many items passed all those before them.
    rises: u64,
}

impl Groups {
    pub fn add(&mut self, value: i128) {
        let group = &mut self.current;
        match group.length {
            0 => self.first_items.add(value),
            _ => self.later_items.add(value),
        }
        group.rises += u64::from(value > group.values.most);
        group.values.add(value);
        group.length += 1;
        group.total += value;
    }

    pub fn end(&mut self) {
        let group = std::mem::take(&mut self.current);
        let length = group.length;
        let breadth = group.values.breadth();
        let pairs = length as f64 * (length as f64 - 1.0) / 2.0;
        self.pairs += pairs;
        self.largest_total = self.largest_total.max(group.total);
        if length > MOST_TYPED || group.rises < length || breadth > length as f64 {
            self.sorted += ((1..=group.rises.min(MOST_TYPED)).product::<u64>() as f64).ln();
            self.distinct += pairs / breadth;
        }
    }

    /// Whether every group starts with 0, or every one with -1, and has only larger items after it.
    pub fn starts_with_marker(&self) -> bool {
        matches!(self.first_items.only(), Some(first @ -1..=0) if first < self.later_items.least)
    }
}
