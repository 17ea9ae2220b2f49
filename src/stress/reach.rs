//! Learns which inputs are too much for the reference, which is often a brute force.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{HuntKind, Plan};
use crate::files::Content;
use crate::units::KB;

/// A reference that is slow at this size is slowed by the values, and not by their number.
const TINY_SIZE: u64 = 6;
/// Nor is it slowed by values below this.
const TINY_NUMBER: u64 = 1000;
/// Until it has answered once, for it may take long to start.
const FIRST_PATIENCE: Duration = Duration::from_secs(2);
const UNKNOWN: u64 = u64::MAX;

pub struct Reach {
    plan: Plan,
    /// Sizes stop growing when an answer takes longer.
    slow: Duration,
    /// The largest size that the spec and the user allow.
    pub top: u64,
    size: AtomicU64,
    /// The least number that has made a tiny input too hard. Each try is slow, so from then on
    /// numbers stay far below it.
    hard_number: AtomicU64,
    /// The quickest answer so far, which is mostly start-up.
    fastest_micros: AtomicU64,
}

impl Reach {
    pub fn new(time_limit: Duration, largest: u64, plan: Plan) -> Self {
        let top = plan.max_size.unwrap_or(largest).min(largest);
        Self {
            plan,
            slow: (time_limit / 2).max(Duration::from_millis(250)),
            top,
            size: top.into(),
            hard_number: UNKNOWN.into(),
            fastest_micros: UNKNOWN.into(),
        }
    }

    /// About the largest count or length that the reference can take.
    pub fn size(&self) -> u64 {
        self.size.load(Relaxed)
    }

    pub fn has_retreated(&self) -> bool {
        self.size() < self.top || self.hard_number.load(Relaxed) != UNKNOWN
    }

    /// `size` is that of a random input.
    pub fn includes(&self, size: Option<u64>, input: &Content) -> bool {
        let hard_number = self.hard_number.load(Relaxed);
        size.is_none_or(|size| size <= self.size())
            && (hard_number == UNKNOWN || largest_number(input) <= hard_number.isqrt())
    }

    /// How long to wait for one answer, if a budget of time cannot spare the reference's own limit.
    pub fn patience(&self) -> Option<Duration> {
        let budget = self.plan.budget.time()?;
        let start_up = self.fastest().map_or(FIRST_PATIENCE, |it| it * 4);
        Some(start_up.max(budget / 20).max(Duration::from_millis(100)))
    }

    /// For an input that is probably beyond its reach.
    pub fn brief_patience(&self) -> Duration {
        self.patience().unwrap_or(self.slow * 2)
    }

    pub fn note_answer(&self, size: Option<u64>, cpu: Duration) {
        self.fastest_micros
            .fetch_min(cpu.as_micros() as u64, Relaxed);
        let is_slow = cpu > self.slow + self.fastest().unwrap_or_default() * 2;
        // A bound that the user chose stands, so that a seed repeats exactly.
        if let Some(size) = size.filter(|_| is_slow && self.plan.max_size.is_none()) {
            self.retreat_from(size);
        }
    }

    /// Keeps away from inputs like one that was too hard. False if the search cannot go on: the
    /// user wants every input, or only a clock would stop more that are tiny in every way.
    pub fn can_avoid(&self, size: Option<u64>, input: &Content) -> bool {
        match (size, largest_number(input)) {
            (None, _) => return self.plan.hunts != [HuntKind::Every],
            (Some(size), _) if size > TINY_SIZE => self.retreat_from(size),
            (_, ..TINY_NUMBER) => return self.plan.budget.rounds().is_none(),
            (_, number) => drop(self.hard_number.fetch_min(number, Relaxed)),
        }
        true
    }

    fn retreat_from(&self, size: u64) {
        let below = size - size.div_ceil(8);
        self.size.fetch_min(below.max(TINY_SIZE), Relaxed);
    }

    fn fastest(&self) -> Option<Duration> {
        let micros = self.fastest_micros.load(Relaxed);
        (micros != UNKNOWN).then(|| Duration::from_micros(micros))
    }
}

/// By magnitude, near the input's start.
fn largest_number(input: &Content) -> u64 {
    let (start, _) = input.preview(4 * KB).unwrap_or_default();
    let words = start.split(|c: char| !c.is_ascii_digit());
    words.filter_map(|it| it.parse().ok()).max().unwrap_or(0)
}
