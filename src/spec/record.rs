//! The values of one input, by name and index.

use super::expr::Slot;

/// The values of the whole input, or of one block of a repeat.
pub type Record = Vec<Entry>;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    One(Slot, i128),
    /// A list, or a word as indices in its alphabet.
    Many(Slot, Vec<i128>),
    Blocks(Slot, Vec<Record>),
}

impl Entry {
    pub fn slot(&self) -> Slot {
        let (Self::One(slot, _) | Self::Many(slot, _) | Self::Blocks(slot, _)) = self;
        *slot
    }
}

/// Visits every value and letter in the order of the input.
pub(super) fn each_value(record: &mut Record, visit: &mut impl FnMut(Slot, &mut i128)) {
    for entry in record {
        match entry {
            Entry::One(slot, value) => visit(*slot, value),
            Entry::Many(slot, values) => values.iter_mut().for_each(|value| visit(*slot, value)),
            Entry::Blocks(_, blocks) => {
                blocks.iter_mut().for_each(|block| each_value(block, visit))
            }
        }
    }
}

/// Every value and letter, in the order of the input. An index in this is a place.
pub fn values_of(record: &mut Record) -> Vec<(Slot, i128)> {
    let mut values = Vec::new();
    each_value(record, &mut |slot, value| values.push((slot, *value)));
    values
}

/// `edits` are places and new values, in the order of the input.
pub fn set_values(record: &mut Record, edits: &[(usize, i128)]) {
    let (mut edits, mut place) = (edits.iter().peekable(), 0);
    each_value(record, &mut |_, value| {
        if let Some((_, edited)) = edits.next_if(|(at, _)| *at == place) {
            *value = *edited;
        }
        place += 1;
    });
}

pub fn count_blocks(record: &Record) -> usize {
    let within = |entry: &Entry| match entry {
        Entry::Blocks(_, blocks) => blocks.iter().map(|block| 1 + count_blocks(block)).sum(),
        _ => 0,
    };
    record.iter().map(within).sum()
}
