//! Random inputs: a third as the spec gives them, and the rest with their values crowded together.

use std::collections::HashMap;

use super::gathering::{Gathering, answered};
use crate::error::Result;
use crate::spec::Size;
use crate::stress::{Draft, Setup};

const SMALL_SIZES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 14, 20, 32, 64, 128];
/// The large inputs, as divisors of the largest size. Most mutants meet only the first few.
const LARGE_DIVISORS: [u64; 12] = [1, 1, 20, 1, 1, 1, 1, 1, 1, 4, 20, 100];
/// Large random inputs often all have one answer, such as "impossible". Only this many with the
/// same answer are kept, and more are drawn in place of the rest, up to `MOST_LARGE_DRAWS`.
const MOST_ALIKE: usize = 3;
const MOST_LARGE_DRAWS: u64 = 36;

/// `setups` are the plain one and the crowded. `count` is the number of small inputs.
pub fn draw(gathering: &mut Gathering, setups: &[Setup; 2], count: u64) -> Result<()> {
    let (space, max_size) = (setups[0].space, setups[0].plan.max_size);
    let largest = space.largest_size().min(max_size.unwrap_or(u64::MAX));
    let small = (0..count).zip(SMALL_SIZES.iter().cycle());
    let small = small.map(|(number, &size)| match number {
        0 => (number, Size::Smallest),
        _ => (number, Size::UpTo(size.min(largest))),
    });
    for (setup, drafts) in setups.iter().zip(shared_out(small, SMALL_SIZES.len())) {
        for case in answered(setup, drafts)?.into_iter().flatten() {
            gathering.add(case, false, None)?;
        }
    }
    let mut alike = HashMap::new();
    for first in (0..MOST_LARGE_DRAWS).step_by(LARGE_DIVISORS.len()) {
        let large = (first..).zip(LARGE_DIVISORS).map(|(number, divisor)| {
            // Where the sizes are all at their largest, the answer may be trivial for that reason.
            match largest / divisor == space.largest_size() && number % 4 != 3 {
                true => (count + number, Size::Largest),
                false => (count + number, Size::UpTo((largest / divisor).max(1))),
            }
        });
        let wanted = LARGE_DIVISORS
            .len()
            .saturating_sub(gathering.inputs.large.len());
        for (setup, drafts) in setups.iter().zip(shared_out(large.take(wanted), 1)) {
            for case in answered(setup, drafts)?.into_iter().flatten() {
                let alike = alike.entry(case.answer.digest()?).or_insert(0);
                *alike += 1;
                if *alike <= MOST_ALIKE {
                    gathering.add(case, true, None)?;
                }
            }
        }
    }
    Ok(())
}

/// Of every three runs of this `length`, the first goes to the plain setup.
fn shared_out<'a>(draws: impl Iterator<Item = (u64, Size)>, length: usize) -> [Vec<Draft<'a>>; 2] {
    let mut shares = [Vec::new(), Vec::new()];
    for (position, (number, size)) in draws.enumerate() {
        shares[(position / length % 3).min(1)].push(Draft::Random { number, size });
    }
    shares
}
