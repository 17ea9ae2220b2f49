//! Makes a failing input simpler: fewer values, then a lower weight, then values nearer zero.
//!
//! Each move edits the `Record` of the best input so far with no regard for the rules, and a replay
//! makes a valid input of it. The cheap moves that take out the most come first.

mod dimension;
mod facts;
mod search;
mod sizes;
mod values;

use super::generate::Size;
use super::model::Spec;
use super::record::{Entry, Record};
use crate::error::{ErrorKind, Result};
use crate::rng::Rng;
pub use search::Oracle;
use search::{ReadInput, ShrinkSearch};
use values::Pairs;

/// How many stretches of one length a pass tries to change in vain, before it goes on to shorter ones.
const HASTY_PATIENCE: usize = 4;
const THOROUGH_PATIENCE: usize = 16;
/// An input of up to this many values gets every stretch tried.
const FEW_VALUES: usize = 400;
const FRESH_SIZES: [u64; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32];
/// New inputs are tried again after each success, up to this many times in all.
const FRESH_ROUNDS: u32 = 3;
const FRESH_RUNS_PER_SIZE: u32 = 150;
const FRESH_DRAWS_PER_SIZE: u32 = 2000;
/// A size may have no inputs, so that every draw first fails many times.
const FRESH_WASTE_PER_SIZE: u64 = 300_000;

impl Spec {
    /// Returns the last input on which `oracle` failed, or else `input`, after at most `budget`
    /// runs. An error from the oracle ends the search and is passed on.
    pub fn shrink(
        &self,
        input: &[u8],
        seed: u64,
        budget: u32,
        oracle: &mut dyn Oracle,
    ) -> Result<Vec<u8>> {
        let start = ReadInput::read(self, input.to_vec())?;
        let search = &mut ShrinkSearch::new(self, oracle, start, budget);
        let rng = &mut Rng::new(seed, 0);
        let mut fresh_rounds_left = FRESH_ROUNDS;
        while !search.is_over() {
            let improvements = search.improvements;
            sizes::shorten(search, HASTY_PATIENCE)?;
            sizes::shorten(search, patience(search))?;
            take_offers(search, rng)?;
            if fresh_rounds_left > 0 {
                fresh_rounds_left -= 1;
                if try_fresh(search, rng)? {
                    continue;
                }
                fresh_rounds_left = 0;
            }
            values::compress(search)?;
            values::relabel(search)?;
            values::zero_runs(search, patience(search))?;
            let size = search.size();
            values::pour_pairs(search, Pairs::OfOneName)?;
            sizes::shorten(search, patience(search))?;
            if search.size() < size {
                continue;
            }
            values::lower_all(search)?;
            if search.improvements == improvements {
                facts::lower_keeping_facts(search)?;
                values::pour_pairs(search, Pairs::OfAnyNumbers)?;
            }
            if search.improvements == improvements {
                break;
            }
        }
        Ok(std::mem::take(&mut search.best.text))
    }
}

/// The patience of a thorough pass.
fn patience(search: &ShrinkSearch) -> usize {
    match search.size() {
        ..=FEW_VALUES => usize::MAX,
        _ => THOROUGH_PATIENCE,
    }
}

/// Tries what the oracle suggests, the simplest first, for as long as that helps.
fn take_offers(search: &mut ShrinkSearch, rng: &mut Rng) -> Result<()> {
    let mut improved = true;
    while improved && !search.is_over() {
        let mut offers = Vec::new();
        for text in search.oracle.candidates(&search.best.text, rng) {
            search.spend(text.len());
            offers.extend(search.read_new(text)?);
        }
        offers.sort_by(|one, other| one.compare(other, search.oracle));
        improved = false;
        for input in offers {
            improved = improved || search.try_input(input)?;
        }
    }
    Ok(())
}

/// New inputs of smaller sizes reach failures that no edit leads to.
fn try_fresh(search: &mut ShrinkSearch, rng: &mut Rng) -> Result<bool> {
    let longest = longest_part(&search.best.record) as u64;
    let sizes = &FRESH_SIZES[..FRESH_SIZES.partition_point(|&size| size <= longest)];
    let runs_per_size = FRESH_RUNS_PER_SIZE.min(search.runs_left / 3 / sizes.len().max(1) as u32);
    for size in sizes.iter().map(|&size| Size::UpTo(size)) {
        let runs_to_keep = search.runs_left.saturating_sub(runs_per_size);
        let mut wasted = 0;
        for _ in 0..FRESH_DRAWS_PER_SIZE {
            if search.runs_left <= runs_to_keep || wasted > FRESH_WASTE_PER_SIZE || search.is_over()
            {
                break;
            }
            let mut text = Vec::new();
            let limit = search.longest_text();
            let drawn = search.spec.try_often(limit, 0, rng, size, &mut text);
            let waste = match drawn.flatten() {
                Err(error) if error.kind == ErrorKind::Usage => return Ok(false),
                drawn => drawn?,
            };
            wasted += waste;
            search.spend(text.len() + waste as usize);
            if let Some(input) = search.read_new(text)?
                && input.values.len() < search.size()
                && search.try_input(input)?
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn longest_part(record: &Record) -> usize {
    let parts = record.iter().filter(|it| !matches!(it, Entry::One(..)));
    let inner = record.iter().flat_map(Entry::blocks).map(longest_part);
    parts.map(Entry::length).chain(inner).max().unwrap_or(0)
}
