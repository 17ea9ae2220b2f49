//! The values of one input, by name and index.

use super::model::Slot;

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

    /// How many values, letters or blocks it has.
    pub(super) fn length(&self) -> usize {
        match self {
            Self::One(..) => 1,
            Self::Many(_, items) => items.len(),
            Self::Blocks(_, blocks) => blocks.len(),
        }
    }

    pub(super) fn blocks(&self) -> &[Record] {
        match self {
            Self::Blocks(_, blocks) => blocks,
            _ => &[],
        }
    }
}

/// Visits every value and letter in the order of the input.
pub(super) fn each_value(record: &mut Record, visit: &mut impl FnMut(Slot, &mut i128)) {
    for entry in record {
        match entry {
            Entry::One(slot, value) => visit(*slot, value),
            Entry::Many(slot, values) => values.iter_mut().for_each(|value| visit(*slot, value)),
            Entry::Blocks(_, blocks) => blocks.iter_mut().for_each(|it| each_value(it, visit)),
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
    let mut edits = edits.iter().peekable();
    let mut place = 0;
    each_value(record, &mut |_, value| {
        if let Some((_, edited)) = edits.next_if(|(at, _)| *at == place) {
            *value = *edited;
        }
        place += 1;
    });
}

pub fn count_blocks(record: &Record) -> usize {
    let blocks = record.iter().flat_map(Entry::blocks);
    blocks.map(|block| 1 + count_blocks(block)).sum()
}
