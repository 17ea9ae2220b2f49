//! Counts the valid inputs without making them. Only names that something depends on are
//! stepped through; all else is multiplied in. Figures stop growing just past the cap.

use std::mem::{replace, take};

use super::enumerate::{MOST_WORK, Odometer, RESTART_WORK};
use super::model::{Domain, Repeat, Span, Spec, ValueKind};
use super::walk::{
    Blocks, Flow, Items, Request, SourceKind, Speller, ValueSource, Walk, WalkStop, stuck,
};
use super::word::Grammar;
use super::writer::Punctuation;
use crate::error::Result;

/// A product of this many factors of 2 or more fits in no `u128`.
const MOST_FACTORS: u128 = 128;
/// The bracket sequences of more pairs outnumber any cap.
const MOST_PAIRS: u128 = 59;

impl Spec {
    /// The exact number of valid inputs, or `None` if there are more than `cap`.
    pub fn count(&self, cap: u64) -> Result<Option<u64>> {
        let mut work_left = MOST_WORK;
        self.count_within(cap, &mut work_left)
    }

    /// As `count`, but also `None` if the answer takes more than a moment to find.
    pub fn count_quickly(&self, cap: u64) -> Option<u64> {
        self.count_within(cap, &mut (MOST_WORK / 30)).ok()?
    }

    pub(super) fn count_within(&self, cap: u64, work_left: &mut u64) -> Result<Option<u64>> {
        let past_cap = u128::from(cap) + 1;
        let branch = Branch::default();
        let mut walk = Walk::new(self, Counter { past_cap, branch });
        walk.most_work = *work_left;
        let total = ways_in(&mut walk, Walk::run);
        *work_left = work_left.saturating_sub(walk.names.work);
        Ok(u64::try_from(total?).ok().filter(|&total| total <= cap))
    }
}

struct Counter {
    /// One more than the cap, where figures stop growing.
    past_cap: u128,
    branch: Branch,
}

type Count<'s> = Walk<'s, Counter>;

/// One sequence of choices, which stands for `ways` inputs.
#[derive(Default)]
struct Branch {
    odometer: Odometer,
    ways: u128,
    /// Where the choices of the block before this one, and of this one, begin.
    block_starts: Option<(usize, usize)>,
}

impl Branch {
    /// If this block has so far made the same choices as the last, where that one goes on.
    fn tie(&self) -> Option<usize> {
        let (previous, current) = self.block_starts?;
        let made = self.odometer.read - current;
        let choices = |start: usize| self.odometer.wheels[start..][..made].iter().map(|it| it.lo);
        let is_tied = choices(previous).eq(choices(current));
        is_tied.then_some(previous + made)
    }
}

/// The number of ways through one part of the spec, with the names before it fixed.
fn ways_in<'s>(walk: &mut Count<'s>, mut part: impl FnMut(&mut Count<'s>) -> Flow) -> Result<u128> {
    let outer = take(&mut walk.source.branch);
    let mut total: u128 = 0;
    loop {
        walk.source.branch.ways = 1;
        walk.source.branch.block_starts = None;
        match walk.spend(RESTART_WORK).and_then(|()| part(walk)) {
            Ok(()) => total += walk.source.branch.ways,
            Err(WalkStop::Stuck(_)) => {}
            Err(WalkStop::Failed(error)) => return Err(error),
        }
        if total >= walk.source.past_cap || !walk.source.branch.odometer.turn() {
            walk.source.branch = outer;
            return Ok(total);
        }
    }
}

/// For blocks whose order nothing minds: one order is walked, and stands for all.
fn blocks_in_one_order<'s>(walk: &mut Count<'s>, repeat: &'s Repeat) -> Flow {
    let blocks = &mut walk.begin(repeat)?;
    let mut orders: u128 = 1;
    // How many blocks in a row have been the same.
    let mut alike = 0;
    let mut start = 0;
    for walked in 1..=u128::from(blocks.count) {
        walk.block(blocks)?;
        let branch = &mut walk.source.branch;
        alike = if branch.tie().is_some() { alike + 1 } else { 1 };
        let end = branch.odometer.read;
        branch.block_starts = Some((replace(&mut start, end), end));
        if orders < walk.source.past_cap {
            orders = orders.saturating_mul(walked) / alike;
        }
    }
    walk.source.multiply(orders);
    walk.finish(blocks)
}

impl Counter {
    fn multiply(&mut self, ways: u128) {
        self.branch.ways = self.branch.ways.saturating_mul(ways).min(self.past_cap);
    }

    /// The next choice, which does not fall below the same one in the block before.
    fn choose(&mut self, domain: &Domain) -> Option<i128> {
        let tie = self.branch.tie();
        let odometer = &mut self.branch.odometer;
        let least = tie.map_or(i128::MIN, |index| odometer.wheels[index].lo);
        let left = domain.within(Span::new(least, i128::MAX));
        let choice = (!left.is_empty()).then(|| odometer.choose(left.span))?;
        match domain.contains(choice) {
            true => Some(choice),
            false => odometer.skip_to(domain.after(choice)?),
        }
    }

    /// The Catalan number, times the kinds that each pair can be.
    fn bracket_sequences(&self, pairs: u128, kinds: u128) -> u128 {
        let shapes = match pairs {
            ..=MOST_PAIRS => (0..pairs).fold(1, |shapes, k| shapes * (4 * k + 2) / (k + 2)),
            _ => self.past_cap,
        };
        shapes.saturating_mul(power(kinds, pairs))
    }

    fn subsets(&self, of: u128, size: u128) -> u128 {
        let mut subsets: u128 = 1;
        for taken in 0..size.min(of - size) {
            if subsets >= self.past_cap {
                break;
            }
            subsets = subsets.saturating_mul(of - taken) / (taken + 1);
        }
        subsets
    }
}

fn words(letters: u128, lengths: Span) -> u128 {
    if letters == 1 {
        return lengths.members();
    }
    let each = (lengths.lo..=lengths.hi).map(|length| power(letters, length as u128));
    (each.take(MOST_FACTORS as usize + 1)).fold(0, u128::saturating_add)
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.min(MOST_FACTORS) as u32)
}

impl ValueSource for Counter {
    const KIND: SourceKind = SourceKind::Chooser;

    fn propose(&mut self, request: &Request) -> Flow<i128> {
        match request.var.role.used {
            true => self.choose(&request.domain).map_or_else(|| stuck(""), Ok),
            false => Ok(request.span().lo),
        }
    }

    fn another(&mut self, request: &Request, refused: i128) -> Option<i128> {
        self.branch.odometer.skip_to(request.domain.after(refused)?)
    }

    fn accept(&mut self, request: &Request, value: i128) -> Flow {
        let span = match request.var.role.used {
            true => Span::point(value),
            false => request.domain.ranks(),
        };
        self.multiply(match &request.var.kind {
            ValueKind::Word(alphabet) => words(alphabet.len() as u128, span),
            _ => span.members(),
        });
        Ok(())
    }

    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow {
        let var = speller.var;
        if matches!(var.grammar, Some(Grammar::Balanced)) && !var.is_examined() {
            let pairs = speller.length / 2;
            let kinds = var.alphabet().len() / 2;
            let ways = walk.source.bracket_sequences(pairs.into(), kinds as u128);
            walk.source.multiply(ways);
            return Ok(());
        }
        walk.spend(speller.length)?;
        let counter = &mut walk.source;
        let groups = speller.alike();
        // The first letter of a group stands for them all.
        speller.spell(|allowed, _| {
            let is_closed = |&index: &i128| groups[index as usize] & allowed == 0;
            let closed = Vec::from_iter((0..groups.len() as i128).filter(is_closed));
            let open = Domain::from(Span::new(0, groups.len() as i128 - 1)).without(&closed);
            let group = groups[counter.choose(&open)? as usize];
            counter.multiply(group.count_ones().into());
            Some(group.trailing_zeros() as u8)
        })
    }

    fn list<'s>(walk: &mut Count<'s>, items: &mut Items<'s>) -> Flow {
        let counter = &mut walk.source;
        let var = items.request.var;
        let values = items.request.span().members();
        let count = u128::from(items.count);
        let choices = (0..count.min(MOST_FACTORS)).map(|taken| values - taken);
        counter.multiply(match (var.is_distinct_list(), var.order.is_some()) {
            _ if count == 0 => 1,
            (false, false) => power(values, count),
            (false, true) => counter.subsets(values.saturating_add(count - 1), count),
            (true, true) => counter.subsets(values, count),
            (true, false) => choices.fold(1, u128::saturating_mul),
        });
        Ok(())
    }

    fn punctuate(&mut self, _: Punctuation) -> Flow {
        Ok(())
    }

    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        let repeat = blocks.repeat;
        let has_order =
            repeat.position.is_some() || !repeat.sorted.is_empty() || !repeat.rows.is_empty();
        let is_looked_into = repeat.has_subtotal() || walk.terminators.is_watching();
        if blocks.count == 0 || has_order || is_looked_into {
            return (0..blocks.count).try_for_each(|_| walk.block(blocks));
        }
        let has_accounts = !repeat.budgets.is_empty() || !repeat.tuples.is_empty();
        let ways = if !has_accounts && repeat.graph.is_none() {
            let one_block = ways_in(walk, |walk| {
                blocks.done = 0;
                walk.block(blocks)
            })?;
            power(one_block, blocks.count.into())
        } else {
            ways_in(walk, |walk| blocks_in_one_order(walk, repeat))?
        };
        walk.source.multiply(ways);
        if ways == 0 { stuck("") } else { Ok(()) }
    }
}
