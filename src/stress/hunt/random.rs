//! Random inputs. Their sizes climb a ladder, and are then mixed, with small ones the most common.

use super::contract::Hunt;
use crate::error::Result;
use crate::rng::Rng;
use crate::spec::Size;
use crate::stress::plan::Run;
use crate::stress::round::{Draft, Round};
use crate::stress::setup::Setup;

/// Up to here sizes grow by one, since a brute force can take ten times as long for each.
const LARGEST_SMALL: u64 = 24;
const ROUNDS_PER_STEP: u64 = 4;

pub struct Random<'a> {
    setup: &'a Setup<'a>,
    ladder: Vec<u64>,
    /// Keeps its inputs apart from those of other hunts.
    stream: u64,
    drawn: u64,
}

impl<'a> Random<'a> {
    pub fn small(setup: &'a Setup) -> Self {
        Self::new(setup, 0, (1..=setup.reach.top.min(LARGEST_SMALL)).collect())
    }

    pub fn large(setup: &'a Setup) -> Option<Self> {
        let top = setup.reach.top;
        let next = |&size: &u64| (size < top).then(|| size.saturating_add(size / 2).min(top));
        let ladder = std::iter::successors(Some(LARGEST_SMALL), next).skip(1);
        (top > LARGEST_SMALL).then(|| Self::new(setup, 1, ladder.collect()))
    }

    fn new(setup: &'a Setup, stream: u64, ladder: Vec<u64>) -> Self {
        Self {
            setup,
            ladder,
            stream,
            drawn: 0,
        }
    }

    fn round(&self, index: u64) -> Round<'a> {
        let (number, steps) = (self.stream << 48 | index, self.ladder.len());
        let mut rng = Rng::new(!self.setup.plan.seed, number);
        let within_reach = self
            .ladder
            .partition_point(|&it| it <= self.setup.reach.size());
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
        Round::new(Draft::Random { number, size }, Run::Plain)
    }
}

impl<'a> Hunt<'a> for Random<'a> {
    fn propose(&mut self) -> Result<Vec<Round<'a>>> {
        // Workers wait for each other at the end of a batch, so only the first are short.
        let first = self.drawn;
        self.drawn += (first / 4).clamp(32, 1024);
        Ok((first..self.drawn).map(|index| self.round(index)).collect())
    }
}
