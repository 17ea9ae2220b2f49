//! Finds ranges under which every input can be run. Each name starts at its simplest value, and
//! the ranges widen in turn until the count of inputs would pass the cap.

use super::count::MOST_WORK;
use super::model::{Spec, Var};
use super::range::{Range, takes_range, whole};

/// What narrowing the spec once more costs, so that the number of trials is bounded too.
const TRIAL_WORK: u64 = MOST_WORK / 500;

/// A range that widens from its simplest value.
struct TrialRange {
    widest: Range,
    rank: u128,
    /// Zero once it can widen no more.
    stride: u128,
    slowing: bool,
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
        let mut trials = self.widening(narrows);
        let mut work_left = MOST_WORK;
        let mut count = |trials: &[TrialRange]| {
            work_left = work_left.checked_sub(TRIAL_WORK)?;
            let narrowed = self.narrowed(&ranges(trials)).ok()?;
            narrowed.count_within(cap, &mut work_left).ok()?
        };
        let mut inputs = count(&trials)?;
        while trials.iter().any(|trial| trial.stride > 0) {
            for index in 0..trials.len() {
                let TrialRange { rank, stride, .. } = trials[index];
                let wider = rank
                    .saturating_add(stride)
                    .min(trials[index].widest.span.width());
                trials[index].rank = wider;
                let fits = (wider > rank).then(|| count(&trials)).flatten();
                let trial = &mut trials[index];
                match fits {
                    Some(more) if trial.slowing => (inputs, trial.stride) = (more, stride / 2),
                    Some(more) => (inputs, trial.stride) = (more, wider.div_ceil(2)),
                    None => (trial.rank, trial.stride, trial.slowing) = (rank, stride / 2, true),
                }
            }
        }
        (inputs > 0).then(|| ranges(&trials))
    }

    fn widening(&self, narrows: impl Fn(&Var) -> bool) -> Vec<TrialRange> {
        let mut trials: Vec<TrialRange> = Vec::new();
        for var in self
            .vars
            .iter()
            .filter(|var| takes_range(var) && narrows(var))
        {
            let span = whole(var, var.span);
            match trials.iter_mut().find(|trial| trial.widest.applies_to(var)) {
                Some(trial) => trial.widest.span = trial.widest.span.hull(span),
                None => trials.push(TrialRange {
                    widest: Range {
                        name: var.name.clone(),
                        of_length: var.is_word(),
                        span,
                    },
                    rank: 0,
                    stride: 1,
                    slowing: false,
                }),
            }
        }
        trials
    }
}

fn ranges(trials: &[TrialRange]) -> Vec<Range> {
    let narrowing = trials
        .iter()
        .filter(|trial| trial.rank < trial.widest.span.width());
    narrowing
        .map(|trial| Range {
            span: trial.widest.span.simplest(trial.rank),
            ..trial.widest.clone()
        })
        .collect()
}
