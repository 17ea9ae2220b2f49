//! Turns an edited record back into an input. A missing value becomes the simplest one, and a
//! value out of range the nearest, so that most edits give a valid input.

use super::domain::Domain;
use super::expr::Slot;
use super::generate::uniform;
use super::model::{List, Spec, ValueKind};
use super::record::{Entry, Record};
use super::span::Span;
use super::walk::{Ask, Blocks, Flow, Items, Manner, ValueSource, Walk, WalkStop, no_word};
use super::word::{Speller, nearest_letter};
use super::writer::{Punctuation, Writer};
use crate::error::{ErrorKind, Result};
use crate::rng::Rng;

impl Spec {
    /// The valid input nearest to `record`. A count wins over what it counts, which is cut or
    /// filled to match. What is missing is drawn from `gaps`, or else is the simplest value.
    /// `None` if no input of at most about `limit` bytes comes of it.
    pub fn replay(
        &self,
        record: &Record,
        gaps: Option<&mut Rng>,
        limit: u64,
    ) -> Result<Option<Vec<u8>>> {
        let replay = Replay {
            block: record,
            gaps,
            writer: Writer::holding(limit),
            items: Vec::new(),
            nudges: 0,
        };
        held_input(Walk::new(self, replay), limit, |replay| replay.writer)
    }
}

/// Runs a walk for which being stuck, or too large, is no error.
pub fn held_input<S: ValueSource>(
    mut walk: Walk<S>,
    limit: u64,
    writer: impl FnOnce(S) -> Writer<'static>,
) -> Result<Option<Vec<u8>>> {
    walk.most_work = limit.saturating_mul(1000);
    match walk.run() {
        Ok(()) => Ok(Some(writer(walk.source).into_held())),
        Err(WalkStop::Failed(error)) if error.kind == ErrorKind::Interrupted => Err(error),
        Err(_) => Ok(None),
    }
}

struct Replay<'r> {
    block: &'r [Entry],
    gaps: Option<&'r mut Rng>,
    writer: Writer<'static>,
    /// Of the list that is going item by item.
    items: Vec<i128>,
    nudges: u32,
}

fn filler(gaps: &mut Option<&mut Rng>, span: Span) -> i128 {
    gaps.as_mut().map_or(0, |rng| uniform(rng, span))
}

impl<'r> Replay<'r> {
    fn entry(&self, slot: Slot) -> Option<&'r Entry> {
        self.block.iter().find(|entry| entry.slot() == slot)
    }

    fn recorded(&self, slot: Slot) -> &'r [i128] {
        match self.entry(slot) {
            Some(Entry::Many(_, items)) => items,
            _ => &[],
        }
    }

    /// The recorded items, made to suit `count`, `distinct` and `sorted`.
    fn arranged(&mut self, ask: &Ask, list: &List, count: u64) -> Flow<Vec<i128>> {
        self.writer.expect(count)?;
        if count == 0 {
            return Ok(Vec::new());
        }
        let recorded = self.recorded(ask.slot).iter().copied();
        let filled = recorded.chain(std::iter::repeat_with(|| {
            filler(&mut self.gaps, ask.span())
        }));
        let mut values: Vec<i128> = filled.take(count as usize).collect();
        put_in_order(&mut values, list, &ask.domain);
        Ok(values)
    }
}

impl ValueSource for Replay<'_> {
    const MANNER: Manner = Manner::Chooses;

    fn propose(&mut self, ask: &Ask) -> Flow<i128> {
        self.nudges = 0;
        Ok(ask.domain.nearest(match (ask.item, self.entry(ask.slot)) {
            (Some(item), _) => self.items[item.index as usize],
            (_, Some(Entry::One(_, value))) => *value,
            (_, Some(Entry::Many(_, letters))) => letters.len() as i128,
            _ if ask.var.role.sized => 0,
            _ => filler(&mut self.gaps, ask.span()),
        }))
    }

    /// Steps over a small gap, such as `require u != v` leaves. A word would rather be shorter.
    fn another(&mut self, ask: &Ask, refused: i128) -> Option<i128> {
        self.nudges += 1;
        let near = match ask.var.grammar {
            Some(_) => (refused > ask.span().lo).then(|| refused - 1),
            None => ask.domain.after(refused),
        };
        match &mut self.gaps {
            _ if self.nudges <= 8 && near.is_some() => near,
            Some(rng) if self.nudges <= 100 => {
                Some(ask.domain.at_rank(uniform(rng, ask.domain.ranks())))
            }
            _ => None,
        }
    }

    fn accept(&mut self, ask: &Ask, value: i128) -> Flow {
        let ValueKind::Word(alphabet) = &ask.var.kind else {
            return Ok(self.writer.value(ask.var, value)?);
        };
        let (recorded, letters) = (self.recorded(ask.slot), ask.var.letters());
        let letter = |index| match recorded.get(index as usize) {
            Some(&letter) => letters.nearest(letter),
            None => filler(&mut self.gaps, letters),
        };
        Ok(self.writer.word(alphabet, value, letter)?)
    }

    fn list(&mut self, ask: &Ask, list: &List, count: u64) -> Flow {
        for value in self.arranged(ask, list, count)? {
            self.writer.value(ask.var, ask.span().nearest(value))?;
        }
        Ok(())
    }

    fn prepare_items<'s>(walk: &mut Walk<'s, Self>, items: &Items<'s>) -> Flow {
        walk.source.items = walk.source.arranged(&items.ask, items.list, items.count)?;
        Ok(())
    }

    fn spell<'s>(walk: &mut Walk<'s, Self>, ask: &Ask<'s>, speller: &mut Speller<'s>) -> Flow {
        let replay = &mut walk.source;
        replay.writer.expect(speller.length)?;
        let mut recorded = replay.recorded(ask.slot).iter().copied();
        let letter = |allowed, _| {
            let wish = recorded
                .next()
                .unwrap_or_else(|| filler(&mut replay.gaps, ask.var.letters()));
            nearest_letter(allowed, wish)
        };
        speller.spell(letter).ok_or_else(|| no_word(ask))?;
        Ok(replay.writer.spelt(ask.var, &speller.letters)?)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        let outer = walk.source.block;
        let recorded = match walk.source.entry(blocks.repeat.slot) {
            Some(Entry::Blocks(_, recorded)) => recorded.as_slice(),
            _ => &[],
        };
        for index in 0..blocks.count {
            walk.source.block = recorded.get(index as usize).map_or(&[], Vec::as_slice);
            walk.block(blocks)?;
        }
        walk.source.block = outer;
        Ok(())
    }
}

/// Makes the values as `sorted` and `distinct` as `list` asks.
pub fn put_in_order(values: &mut [i128], list: &List, domain: &Domain) {
    if list.sorted {
        values.sort_unstable();
    }
    if list.distinct && !values.is_empty() {
        spread(values, domain);
    }
}

/// Makes the values distinct members of `domain`, keeping their order of size.
fn spread(values: &mut [i128], domain: &Domain) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let mut free = domain.ranks();
    for (done, &index) in order.iter().enumerate() {
        let ceiling = free.hi - (order.len() - done - 1) as i128;
        let rank = Span::new(free.lo, ceiling).nearest(domain.rank_of(values[index]));
        values[index] = domain.at_rank(rank);
        free.lo = rank.saturating_add(1);
    }
}
