//! What the walk asks of whoever supplies the values: a reader, a generator, an enumerator, a
//! counter, or the replay of an edited record.

use super::{Blocks, Items, Spending, Walk};
use crate::error::Error;
use crate::spec::domain::Domain;
use crate::spec::expr::Slot;
use crate::spec::measure::Position;
use crate::spec::model::{List, Var};
use crate::spec::span::Span;
use crate::spec::word::Speller;
use crate::spec::writer::Punctuation;

pub type Flow<T = ()> = Result<T, WalkStop>;

pub enum WalkStop {
    /// The values so far belong to no valid input, for this reason.
    Stuck(String),
    Failed(Error),
}

impl From<Error> for WalkStop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The walk's request for the value of one name.
pub struct Ask<'s> {
    pub slot: Slot,
    pub var: &'s Var,
    /// Not empty, unless the source reads or the list has no items.
    pub domain: Domain,
    /// The most that suits the size and budget share that a generator asked for.
    pub ample: i128,
    /// Which item is meant, of a list that goes item by item.
    pub item: Option<Position>,
}

impl<'s> Ask<'s> {
    pub fn new(slot: Slot, var: &'s Var, domain: Domain) -> Self {
        Self {
            slot,
            var,
            ample: domain.span.hi,
            domain,
            item: None,
        }
    }

    pub fn span(&self) -> Span {
        self.domain.span
    }
}

/// How much help a source wants from the walk.
#[derive(PartialEq)]
pub enum Manner {
    /// The values are given, so a fault is reported where it stands.
    Reads,
    /// Values that lead nowhere are kept out of each `Ask`.
    Chooses,
    /// As `Chooses`, with `Ask::ample` worked out.
    Draws,
}

pub trait ValueSource: Sized {
    const MANNER: Manner;

    /// A single value, an item, or the length of a word.
    fn propose(&mut self, ask: &Ask) -> Flow<i128>;

    /// A value to try in place of one that broke a rule.
    fn another(&mut self, _ask: &Ask, _refused: i128) -> Option<i128> {
        None
    }

    /// For a word that is not `NameRole::stepwise`, this supplies its letters too.
    fn accept(&mut self, ask: &Ask, value: i128) -> Flow;

    /// A whole list, with no rule but `distinct` and `sorted`, which the source keeps to itself.
    fn list(&mut self, ask: &Ask, list: &List, count: u64) -> Flow;

    /// Comes before the items of a `NameRole::stepwise` list are asked for.
    fn prepare_items<'s>(_walk: &mut Walk<'s, Self>, _items: &Items<'s>) -> Flow {
        Ok(())
    }

    /// Fills in the letters of a `NameRole::stepwise` word.
    fn spell<'s>(walk: &mut Walk<'s, Self>, ask: &Ask<'s>, speller: &mut Speller<'s>) -> Flow;

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow;

    /// What the next block may spend of a budget, and what it would like to.
    fn share(&mut self, spending: &Spending) -> (Span, i128) {
        (spending.allowed, spending.allowed.hi)
    }

    /// Has the walk go through each block.
    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        (0..blocks.count).try_for_each(|_| walk.block(blocks))
    }
}
