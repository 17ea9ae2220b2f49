//! Inputs that hold several cases.

use std::ops::Range;

use crate::error::Result;
use crate::files::Content;
use crate::spec::{Entry, FieldShape, Record, Slot, Spec};
use crate::stress::Setup;
use crate::units::MB;

const LARGEST_INPUT: u64 = 16 * MB;

pub struct Cases<'a> {
    spec: &'a Spec,
    /// Of the count, and of the repeat.
    slots: [Slot; 2],
    blocks: Vec<Record>,
}

impl<'a> Cases<'a> {
    /// Whether an input is only a count, named as a number of cases is, and that many blocks.
    pub fn are_in(setup: &Setup) -> bool {
        let mut outermost = setup.hinted.as_ref().map_or(Vec::new(), Spec::fields);
        outermost.retain(|it| it.within.is_none());
        let [count, repeat] = outermost.as_slice() else {
            return false;
        };
        let name = count.name.to_lowercase();
        matches!(repeat.shape, FieldShape::Repeat { graph: None })
            && (name.starts_with('t') || name.contains("case") || name == "repeat")
    }

    /// `None` unless it has two or more.
    pub fn of(setup: &'a Setup, input: &Content) -> Option<Self> {
        let spec = setup.hinted.as_ref().filter(|_| Self::are_in(setup))?;
        let record = spec.record(&input.head(LARGEST_INPUT).ok()?).ok()?;
        match <[Entry; 2]>::try_from(record).ok()? {
            [count, Entry::Blocks(repeat, blocks)] if blocks.len() > 1 => Some(Self {
                spec,
                slots: [count.slot(), repeat],
                blocks,
            }),
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.blocks.len()
    }

    /// An input of just these, if the spec allows it.
    pub fn only(&self, cases: Range<usize>) -> Result<Option<Content>> {
        let record = vec![
            Entry::One(self.slots[0], cases.len() as i128),
            Entry::Blocks(self.slots[1], self.blocks[cases].to_vec()),
        ];
        let input = self.spec.replay(&record, None, LARGEST_INPUT)?;
        let is_faithful = |input: &Vec<u8>| self.spec.record(input).is_ok_and(|it| it == record);
        Ok(input.filter(is_faithful).map(Content::from))
    }
}
