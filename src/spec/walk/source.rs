//! What the walk asks of whoever supplies the values: a reader, a generator, an enumerator, a
//! counter, or the replay of an edited record.

use super::blocks::Blocks;
use super::budget::Spending;
use super::request::{Items, Request};
use super::state::Walk;
use super::stop::Flow;
use crate::spec::span::Span;
use crate::spec::word::Speller;
use crate::spec::writer::Punctuation;

/// How much help a source wants from the walk.
#[derive(PartialEq)]
pub enum SourceKind {
    /// The values are given, so a fault is reported where it stands.
    Reader,
    /// Values that lead nowhere are kept out of each `Request`.
    Chooser,
    /// As `Chooser`, and a value that is taken gives way to the next free one.
    Replay,
    /// As `Replay`, with `Request::size_cap` worked out.
    Generator,
}

pub trait ValueSource: Sized {
    const KIND: SourceKind;

    /// A single value, an item, or the length of a word.
    fn propose(&mut self, request: &Request) -> Flow<i128>;

    /// A value to try in place of one that broke a rule.
    fn another(&mut self, _ask: &Request, _refused: i128) -> Option<i128> {
        None
    }

    /// For a word that is not `NameRole::stepwise`, this supplies its letters too.
    fn accept(&mut self, request: &Request, value: i128) -> Flow;

    /// A whole list, with no rule but `distinct` and its order, which the source keeps to itself.
    fn list(&mut self, request: &Request, count: u64) -> Flow;

    /// Comes before the items of a `NameRole::stepwise` list are asked for.
    fn prepare_items(_walk: &mut Walk<Self>, _items: &Items) -> Flow {
        Ok(())
    }

    /// Fills in the letters of a `NameRole::stepwise` word.
    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow;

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
