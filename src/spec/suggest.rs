//! Finds ranges under which every input can be run. Each name starts at its simplest value, and
//! the ranges widen in turn until the count of inputs would pass the cap.

use super::enumerate::MOST_WORK;
use super::model::{Spec, Var};
use super::range::Range;

/// What narrowing the spec once more costs, so that the number of trials is bounded too.
const TRIAL_WORK: u64 = MOST_WORK / 500;

/// A range that widens from its simplest value.
#[derive(Clone, Copy)]
struct Trial {
    /// As for `Span::simplest`.
    rank: u128,
    /// Zero once it can widen no more.
    stride: u128,
    /// It has once passed the cap, so the stride now only falls.
    has_overshot: bool,
}

impl Spec {
    /// Further ranges under which there are between 1 and `cap` inputs; empty if none is found.
    pub fn suggest_ranges(&self, cap: u64) -> Vec<Range> {
        // A name that ends at another, as `k in 1..n` does, mostly needs no range of its own.
        let free = |var: &Var| var.hi.names().is_empty();
        self.widen(cap, free)
            .or_else(|| self.widen(cap, |var| !var.role.vertex && var.lo != var.hi))
            .unwrap_or_default()
    }

    fn widen(&self, cap: u64, narrows: impl Fn(&Var) -> bool) -> Option<Vec<Range>> {
        let widest = self.ranges(|var| narrows(var).then_some(var.span));
        let ranges = |trials: &[Trial]| {
            let all = widest.iter().zip(trials.iter().map(|trial| trial.rank));
            let narrow = all.filter(|(range, rank)| *rank < range.span.width());
            Vec::from_iter(narrow.map(|(range, rank)| range.with_span(range.span.simplest(rank))))
        };
        let narrowest = Trial {
            rank: 0,
            stride: 1,
            has_overshot: false,
        };
        let mut trials = vec![narrowest; widest.len()];
        let mut work_left = MOST_WORK;
        let mut count = |trials: &[Trial]| {
            work_left = work_left.checked_sub(TRIAL_WORK)?;
            let narrowed = self.narrowed(&ranges(trials)).ok()?;
            narrowed.count_within(cap, &mut work_left).ok()?
        };
        let mut inputs = count(&trials)?;
        while trials.iter().any(|trial| trial.stride > 0) {
            for (index, widest) in widest.iter().enumerate() {
                let Trial { rank, stride, .. } = trials[index];
                let wider = rank.saturating_add(stride).min(widest.span.width());
                trials[index].rank = wider;
                let counted = (wider > rank).then(|| count(&trials)).flatten();
                let trial = &mut trials[index];
                inputs = counted.unwrap_or(inputs);
                if counted.is_none() {
                    trial.rank = rank;
                    trial.has_overshot = true;
                }
                trial.stride = match trial.has_overshot {
                    true => stride / 2,
                    false => wider.div_ceil(2),
                };
            }
        }
        (inputs > 0).then(|| ranges(&trials))
    }
}
