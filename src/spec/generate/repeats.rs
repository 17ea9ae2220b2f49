//! Draws the blocks of a repeat. One that breaks a rule is taken back and drawn again.

use super::block_plan::BlockPlan;
use super::estimate::SizeEstimate;
use super::random::{MOST_WASTE, RandomValues, Size};
use crate::spec::model::SIZE;
use crate::spec::span::Span;
use crate::spec::walk::{Blocks, Flow, Walk, WalkStop};

const TRIES_FOR_A_BLOCK: u32 = 100;

pub fn draw<'s>(walk: &mut Walk<'s, RandomValues>, blocks: &mut Blocks<'s>) -> Flow {
    walk.source.writer.expect(blocks.count)?;
    if blocks.count == 0 {
        return Ok(());
    }
    let mut plan = BlockPlan::new(walk, blocks)?;
    let outer = (walk.names.values[SIZE], walk.source.position);
    if let Size::UpTo(_) = walk.source.size {
        // Many blocks get smaller sizes, or the input would grow with the square of the size.
        let size = outer.0.hi;
        let each = (4 * size).max(10_000) / i128::from(blocks.count);
        walk.names.values[SIZE] = Span::point(size.min(each.max(2)));
    }
    let mut estimate = SizeEstimate::new(&walk.source.writer, blocks.count);
    let outcome = (1..=blocks.count).try_for_each(|done| {
        let start = walk.source.writer.length();
        block_with_retries(walk, blocks, &mut plan)?;
        if walk.source.writer.length() == start {
            walk.note_idle_block(blocks)?;
        }
        // Under a budget, or with a position, the first block says nothing of the rest.
        if blocks.repeat.budgets.is_empty() && blocks.repeat.position.is_none() {
            estimate.check(&walk.source.writer, done)?;
        }
        Ok(())
    });
    (walk.names.values[SIZE], walk.source.position) = outer;
    plan.clear_aims(&mut walk.source);
    outcome
}

fn block_with_retries<'s>(
    walk: &mut Walk<'s, RandomValues>,
    blocks: &mut Blocks<'s>,
    plan: &mut BlockPlan,
) -> Flow {
    let (start, mut tries) = (walk.source.writer.checkpoint(), 0);
    loop {
        let effort_before = walk.names.work + walk.source.writer.length();
        (walk.source.position, walk.source.block_tries) = (blocks.position(), tries);
        plan.aim(&mut walk.source, blocks);
        let outcome = walk.block(blocks);
        let random = &mut walk.source;
        if !matches!(outcome, Err(WalkStop::Stuck(_))) {
            plan.next_block();
            return outcome;
        }
        tries += 1;
        if tries > 2 {
            random.waste += walk.names.work + random.writer.length() - effort_before;
            random.samplers[blocks.repeat.slot..].fill(None);
            random.figure = None;
        }
        if tries >= TRIES_FOR_A_BLOCK.max(plan.tuples_left())
            || random.waste > MOST_WASTE
            || !random.writer.take_back(start)
        {
            return outcome;
        }
    }
}
