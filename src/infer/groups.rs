//! How the values of a column stand within each array, or each run of a repeat.

use super::cost::Cost;
use super::tally::Extremes;

/// So many items in a row of `1 2 3 4` are what an author types for any array.
const MOST_TYPED: u64 = 11;

#[derive(Clone)]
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

#[derive(Clone)]
struct Group {
    length: u64,
    last: i128,
    total: i128,
    values: Extremes,
    /// How many items passed the one before them, and how many did so by 1.
    rises: u64,
    steps: u64,
}

impl Group {
    const EMPTY: Self = Self {
        length: 0,
        last: 0,
        total: 0,
        values: Extremes::NONE,
        rises: 0,
        steps: 0,
    };
}

impl Groups {
    pub const NONE: Self = Self {
        sorted: 0.0,
        distinct: 0.0,
        pairs: 0.0,
        largest_total: 0,
        first_items: Extremes::NONE,
        later_items: Extremes::NONE,
        current: Group::EMPTY,
    };

    pub fn add(&mut self, value: i128) {
        let group = &mut self.current;
        if group.length == 0 {
            self.first_items.add(value);
        } else {
            self.later_items.add(value);
            group.rises += u64::from(value > group.last);
            group.steps += u64::from(value == group.last + 1);
        }
        group.values.add(value);
        (group.length, group.last, group.total) = (group.length + 1, value, group.total + value);
    }

    pub fn end(&mut self) {
        let group = std::mem::replace(&mut self.current, Group::EMPTY);
        let pairs = group.length as f64 * (group.length as f64 - 1.0) / 2.0;
        self.pairs += pairs;
        self.largest_total = self.largest_total.max(group.total);
        if group.length > MOST_TYPED || group.steps + 1 < group.length {
            let orders = (1..=group.rises.min(MOST_TYPED) + 1).product::<u64>();
            self.sorted += (orders as f64).ln();
            self.distinct += pairs / group.values.breadth();
        }
    }

    /// Whether every group starts with 0, or every one with -1, and has only larger items after it.
    pub fn starts_with_marker(&self) -> bool {
        matches!(self.first_items.only(), Some(first @ -1..=0) if first < self.later_items.least)
    }
}
