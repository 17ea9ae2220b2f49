//! Random inputs. Their sizes climb a ladder, and are then mixed, with small ones the most common.

use crate::error::Result;
use crate::rng::Rng;
use crate::spec::Size;
use crate::stress::plan::{Checks, LARGEST_SMALL, Run};
use crate::stress::witness::Cases;
use crate::stress::{Draft, Hunt, Round, Setup};

/// Larger inputs are left to the patterns at full size, since the sanitizers are slow.
const LARGEST_WATCHED: u64 = 4096;
const ROUNDS_PER_STEP: u64 = 4;

pub struct Random<'a> {
    setup: &'a Setup<'a>,
    ladder: Vec<u64>,
    run: Run,
    /// Keeps its inputs apart from those of other hunts.
    stream: u64,
    drawn: u64,
}

impl<'a> Random<'a> {
    pub fn small(setup: &'a Setup) -> Self {
        Self::new(setup, 0, Run::Plain, ladder(1, LARGEST_SMALL, |it| it + 1))
    }

    pub fn large(setup: &'a Setup) -> Option<Self> {
        let by_half = |size: u64| size.saturating_add(size / 2);
        let ladder = ladder(by_half(LARGEST_SMALL), u64::MAX, by_half);
        (setup.reach.top > LARGEST_SMALL).then(|| Self::new(setup, 1, Run::Plain, ladder))
    }

    pub fn watched(setup: &'a Setup) -> Self {
        let ladder = ladder(1, LARGEST_WATCHED, |it| it * 3);
        Self::new(setup, 2, Run::Watched, ladder)
    }

    /// Where the reference answers everything, it shows the same faults.
    pub fn apart(setup: &'a Setup) -> Option<Self> {
        let is_of_use = match setup.checks {
            Checks::Answers => setup.reach.has_retreated(),
            _ => setup.builds.lessons.cases_are_independent(),
        };
        let ladder = ladder(2, u64::MAX, |it| it.saturating_mul(3));
        (is_of_use && Cases::are_in(setup)).then(|| Self::new(setup, 3, Run::Apart, ladder))
    }

    fn new(setup: &'a Setup, stream: u64, run: Run, ladder: Vec<u64>) -> Self {
        let mut ladder = Vec::from_iter(ladder.into_iter().map(|it| it.min(setup.reach.top)));
        ladder.dedup();
        Self {
            setup,
            ladder,
            run,
            stream,
            drawn: 0,
        }
    }

    fn round(&self, index: u64) -> Round<'a> {
        let number = self.stream << 48 | index;
        let steps = self.ladder.len();
        let mut rng = Rng::new(!self.setup.plan.seed, number);
        let reach = self.setup.reach.size();
        let within_reach = self.ladder.partition_point(|&it| it <= reach);
        // After the climb, one round in eight is at the top, four are anywhere that the reference
        // can go, and three are near the bottom.
        let step = match ((index / ROUNDS_PER_STEP) as usize, rng.below(8)) {
            (climbing, _) if climbing < steps => climbing,
            (_, 0) => steps - 1,
            (_, 1..=4) => rng.index(within_reach),
            _ => rng.index(within_reach.min(8)),
        };
        // Every other input at the top is as large as the spec allows.
        let size = match self.ladder[step] {
            size if size == self.setup.space.largest_size() && size > 1 && index % 2 == 1 => {
                Size::Largest
            }
            size => Size::UpTo(size),
        };
        Round::new(Draft::Random { number, size }, self.run)
    }
}

fn ladder(least: u64, most: u64, next: impl Fn(u64) -> u64) -> Vec<u64> {
    let next = |&size: &u64| (size < most).then(|| next(size).min(most));
    std::iter::successors(Some(least), next).collect()
}

impl<'a> Hunt<'a> for Random<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        // Workers wait for each other at the end of a batch, so only the first are short.
        let first = self.drawn;
        self.drawn += (first / 4).clamp(32, 1024);
        Ok((first..self.drawn).map(|index| self.round(index)).collect())
    }
}
