//! How large each round's input may be.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rng::Rng;
use crate::spec::Size;

const ROUNDS_PER_STEP: u64 = 4;
/// Up to here sizes grow by one, since a brute force can take ten times as long for each.
const LAST_SMALL_STEP: u64 = 24;

/// Sizes climb a ladder to the largest, and are then mixed, with small ones the most common.
pub struct Sizes {
    pub largest: u64,
    ladder: Vec<u64>,
    /// The user's own bound.
    chosen: Option<u64>,
    /// Lowered when the reference gets slow.
    ceiling: AtomicU64,
}

impl Sizes {
    pub fn new(largest: u64, chosen: Option<u64>) -> Self {
        let next = |&size: &u64| {
            let step = if size < LAST_SMALL_STEP { 1 } else { size / 3 };
            (size < largest).then(|| size.saturating_add(step).min(largest))
        };
        let ladder = std::iter::successors(Some(1), next).collect();
        Self {
            largest,
            ladder,
            chosen,
            ceiling: AtomicU64::new(chosen.unwrap_or(largest).min(largest)),
        }
    }

    pub fn ceiling(&self) -> u64 {
        self.ceiling.load(Ordering::Relaxed)
    }

    pub fn has_retreated(&self) -> bool {
        self.ceiling() < self.chosen.unwrap_or(self.largest).min(self.largest)
    }

    /// A bound that the user chose stands, or a replay would depend on the clock.
    pub fn note_slow(&self, size: u64) {
        if self.chosen.is_none() {
            self.retreat_from(size);
        }
    }

    /// Stays below `size` from now on. False if there is nothing below it.
    pub fn retreat_from(&self, size: u64) -> bool {
        self.ceiling
            .fetch_min((size - size.div_ceil(8)).max(1), Ordering::Relaxed);
        size > 1
    }

    pub fn of_round(&self, seed: u64, round: u64) -> u64 {
        let steps = self.ladder.len() as u64;
        let mut rng = Rng::new(!seed, round);
        // After the climb, one round in eight is at the top, four are anywhere, and three are tiny.
        let step = match (round / ROUNDS_PER_STEP, rng.below(8)) {
            (climbing, _) if climbing < steps => climbing,
            (_, 0) => steps - 1,
            (_, 1..=4) => rng.below(steps),
            _ => rng.below(steps.min(8)),
        };
        let (size, ceiling) = (self.ladder[step as usize], self.ceiling());
        if size <= ceiling || !self.has_retreated() {
            return size.min(ceiling);
        }
        // Were all these rounds played at the ceiling, each would be as slow as is allowed.
        let allowed = self.ladder.partition_point(|&size| size <= ceiling);
        self.ladder[rng.below(allowed as u64) as usize]
    }

    /// Every other input at the top of the ladder is as large as the spec allows.
    pub fn request(&self, size: u64, round: u64) -> Size {
        match size == self.largest && size > 1 && round % 2 == 1 {
            true => Size::Largest,
            false => Size::UpTo(size),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_retreat_few_rounds_are_near_the_ceiling_and_each_can_be_replayed() {
        let sizes = Sizes::new(200_000, None);
        sizes.note_slow(3000);
        let played: Vec<u64> = (0..2000).map(|round| sizes.of_round(7, round)).collect();
        assert!(played.iter().all(|&size| size < 3000));
        let costly = played.iter().filter(|&&size| size > 1500).count();
        assert!((20..200).contains(&costly), "{costly}");
        for (round, size) in (0..).zip(played) {
            assert_eq!(Sizes::new(200_000, Some(size)).of_round(7, round), size);
        }
    }
}
