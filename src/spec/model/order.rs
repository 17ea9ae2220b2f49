//! Places among an array's items, or down the blocks of a repeat, and the order of their values.

use super::span::Span;

/// Which of how many values is meant.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub index: u64,
    pub count: u64,
}

impl Position {
    pub fn all(count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { index, count })
    }

    /// How many come after it.
    pub fn later(self) -> u64 {
        self.count - self.index - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Ascending,
    Descending,
}

impl Order {
    /// The argument that is named after this order.
    pub fn pick<T>(self, ascending: T, descending: T) -> T {
        match self {
            Self::Ascending => ascending,
            Self::Descending => descending,
        }
    }

    pub fn forbids(self, previous: Option<i128>, next: i128) -> bool {
        previous.is_some_and(|previous| self.pick(next < previous, next > previous))
    }

    pub fn sort(self, values: &mut [i128]) {
        values.sort_unstable();
        if self == Self::Descending {
            values.reverse();
        }
    }

    /// The part of `all` that follows `previous`, and leaves room for `later` values.
    pub fn window(self, all: Span, previous: Option<i128>, distinct: bool, later: u64) -> Span {
        let step = self.pick(1, -1) * i128::from(distinct);
        let [first, last] = self.pick([all.lo, all.hi], [all.hi, all.lo]);
        let first = previous.map_or(first, |previous| previous.saturating_add(step));
        let last = last.saturating_sub(step * i128::from(later));
        self.pick(Span::new(first, last), Span::new(last, first))
    }
}
