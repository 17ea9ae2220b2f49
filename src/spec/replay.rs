//! Turns an edited record back into an input. A missing value becomes the simplest one, and a
//! value out of range the nearest, so that most edits give a valid input.

use super::model::{Domain, Slot, Span, Spec};
use super::pattern::uniform;
use super::record::{Entry, Record};
use super::walk::{Blocks, Flow, Items, Request, SourceKind, Speller, ValueSource, Walk};
use super::word::nearest_letter;
use super::writer::{Punctuation, Writer};
use crate::error::Result;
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
        let mut walk = Walk::new(self, replay);
        Ok((walk.try_run(limit)?).then_some(walk.source.writer.held))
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
    fn arranged(&mut self, request: &Request, count: u64) -> Flow<Vec<i128>> {
        self.writer.expect(count)?;
        let mut values = self.recorded(request.slot).to_vec();
        values.resize_with(count as usize, || filler(&mut self.gaps, request.span()));
        put_in_order(&mut values, request);
        Ok(values)
    }
}

impl ValueSource for Replay<'_> {
    const KIND: SourceKind = SourceKind::Replay;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        self.nudges = 0;
        let wish = match (request.item, self.entry(request.slot)) {
            (Some(item), _) => self.items[item.index as usize],
            (_, Some(Entry::One(_, value))) => *value,
            (_, Some(Entry::Many(_, letters))) => letters.len() as i128,
            _ if request.var.role.sized => 0,
            _ => filler(&mut self.gaps, request.span()),
        };
        Ok(request.domain.nearest(wish))
    }

    /// Steps over a small gap, such as `require u != v` leaves. A word would rather be shorter.
    fn another(&mut self, request: &Request, refused: i128) -> Option<i128> {
        self.nudges += 1;
        let near = match request.var.grammar {
            Some(_) => (refused > request.span().lo).then(|| refused - 1),
            None => request.domain.after(refused),
        };
        match &mut self.gaps {
            _ if self.nudges <= 8 && near.is_some() => near,
            Some(rng) if self.nudges <= 100 => {
                Some(request.domain.at_rank(uniform(rng, request.domain.ranks())))
            }
            _ => None,
        }
    }

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        if !request.var.is_word() {
            return Ok(self.writer.value(request.var, value)?);
        }
        let recorded = self.recorded(request.slot);
        let letters = request.var.letters();
        let letter = |index| match recorded.get(index as usize) {
            Some(&letter) => letters.nearest(letter),
            None => filler(&mut self.gaps, letters),
        };
        Ok(self.writer.word(request.var, value, letter)?)
    }

    fn list<'s>(walk: &mut Walk<'s, Self>, items: &mut Items<'s>) -> Flow {
        let replay = &mut walk.source;
        let request = &items.request;
        for value in replay.arranged(request, items.count)? {
            let value = request.span().nearest(value);
            replay.writer.value(request.var, value)?;
        }
        Ok(())
    }

    fn prepare_items(walk: &mut Walk<Self>, items: &Items) -> Flow {
        walk.source.items = walk.source.arranged(&items.request, items.count)?;
        walk.earlier
            .keep_apart(&items.request, &mut walk.source.items);
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        let replay = &mut walk.source;
        let letters = speller.var.letters();
        replay.writer.expect(speller.length)?;
        let mut recorded = replay.recorded(speller.slot).iter().copied();
        speller.spell(|allowed, _| {
            let gap = || filler(&mut replay.gaps, letters);
            nearest_letter(allowed, recorded.next().unwrap_or_else(gap))
        })?;
        Ok(replay.writer.spelt(speller.var, &speller.letters)?)
    }

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow {
        Ok(self.writer.punctuate(punctuation)?)
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        let outer = walk.source.block;
        let recorded = (walk.source.entry(blocks.repeat.slot)).map_or(&[][..], Entry::blocks);
        for index in 0..blocks.count {
            walk.source.block = recorded.get(index as usize).map_or(&[], Vec::as_slice);
            walk.block(blocks)?;
        }
        walk.source.block = outer;
        Ok(())
    }
}

/// Makes the items of a list as ordered and as distinct as it asks.
pub fn put_in_order(values: &mut [i128], request: &Request) {
    if request.var.is_distinct_list() && !values.is_empty() {
        spread(values, &request.domain);
    }
    request.var.order.inspect(|order| order.sort(values));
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
