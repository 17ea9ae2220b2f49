//! Random inputs: a third as the spec gives them, and the rest with their values crowded together.
//! A few more are at the extremes of the spec.

use std::collections::HashMap;

use super::gathering::{Gathering, answered};
use crate::error::Result;
use crate::judge::Case;
use crate::spec::{Recipes, Size, Spec};
use crate::stress::{Draft, Setup};

const SMALL_SIZES: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 14, 20, 32, 64, 128];
/// The large inputs, as divisors of the largest size. Most mutants meet only the first few.
const LARGE_DIVISORS: [u64; 12] = [1, 1, 20, 1, 1, 1, 1, 1, 1, 4, 20, 100];
/// Large random inputs often all have one answer, such as "impossible". Only this many with the
/// same answer are kept, and more are drawn in place of the rest, up to `MOST_LARGE_DRAWS`.
const MOST_ALIKE: usize = 3;
const MOST_LARGE_DRAWS: u64 = 36;

impl Gathering<'_, '_> {
    /// `count` is the number of small inputs.
    pub fn draw(&mut self, crowded: &Setup, count: u64) -> Result<()> {
        let plain = self.setup;
        let full_size = plain.space.largest_size();
        let largest = full_size.min(plain.plan.max_size.unwrap_or(u64::MAX));
        // Of every three runs of `length` draws, the first is plain.
        let cases = |draws: Vec<(u64, Size)>, length: usize| -> Result<Vec<Case>> {
            let mut shares = [Vec::new(), Vec::new()];
            for (position, (number, size)) in draws.into_iter().enumerate() {
                shares[(position / length % 3).min(1)].push(Draft::Random { number, size });
            }
            let [first, others] = shares;
            let cases = [answered(plain, first)?, answered(crowded, others)?];
            Ok(cases.into_iter().flatten().flatten().collect())
        };
        let small = (0..count).zip(SMALL_SIZES.iter().cycle());
        let small = small.map(|(number, &size)| match number {
            0 => (number, Size::Smallest),
            _ => (number, Size::UpTo(size.min(largest))),
        });
        for case in cases(small.collect(), SMALL_SIZES.len())? {
            self.add(case, false, None)?;
        }
        let mut alike = HashMap::new();
        for first in (0..MOST_LARGE_DRAWS).step_by(LARGE_DIVISORS.len()) {
            let large = (first..).zip(LARGE_DIVISORS).map(|(number, divisor)| {
                // Where the sizes are all at their largest, the answer may be trivial for that reason.
                match largest / divisor == full_size && number % 4 != 3 {
                    true => (count + number, Size::Largest),
                    false => (count + number, Size::UpTo((largest / divisor).max(1))),
                }
            });
            let wanted = LARGE_DIVISORS.len().saturating_sub(self.inputs.large.len());
            for case in cases(large.take(wanted).collect(), 1)? {
                let alike = alike.entry(case.answer.digest()?).or_insert(0);
                *alike += 1;
                if *alike <= MOST_ALIKE {
                    self.add(case, true, None)?;
                }
            }
        }
        Ok(())
    }

    pub fn add_extremes(&mut self, spec: &Spec) -> Result<()> {
        let recipes = &Recipes::new(spec, self.setup.plan.seed);
        let make = move |recipe| Ok(recipes.instance(&recipe, 1.0)?.map(|it| it.input.into()));
        let draft = |recipe| Draft::Made(Box::new(move || make(recipe)));
        let drafts = recipes.extremes().map(draft);
        let mut cases = answered(self.setup, drafts)?.into_iter().flatten();
        cases.try_for_each(|case| self.add(case, true, None))
    }
}
