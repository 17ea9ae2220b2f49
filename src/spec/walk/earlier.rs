//! What arrays and words must heed of earlier ones: the items that `except a` or a `distinct` over
//! rows has taken, and the rows of a symmetric matrix.

use std::collections::BTreeMap;

use super::request::Request;
use crate::spec::model::{RowRule, Slot, Span, Var};

/// Each map is by slot.
#[derive(Default)]
pub struct Earlier {
    /// The items of each array that a later name avoids.
    avoided: BTreeMap<Slot, Runs>,
    in_rows: BTreeMap<Slot, Runs>,
    rows: BTreeMap<Slot, Vec<Vec<i128>>>,
}

/// A set of integers, by the two ends of each run, so that the next free one is found at once.
#[derive(Default)]
struct Runs(BTreeMap<i128, i128>);

impl Earlier {
    pub(super) fn note_avoided(&mut self, slot: Slot, items: &[i128]) {
        self.avoided.remove(&slot);
        self.avoided.entry(slot).or_default().extend(items);
    }

    pub(super) fn forget_rows(&mut self, slot: Slot) {
        self.in_rows.remove(&slot);
        self.rows.remove(&slot);
    }

    pub(super) fn note_row(&mut self, slot: Slot, var: &Var, row: &[i128]) {
        match var.row_rule {
            Some(RowRule::Symmetric) => self.rows.entry(slot).or_default().push(row.to_vec()),
            _ => self.in_rows.entry(slot).or_default().extend(row),
        }
    }

    /// What this item of the current row must be, if it lies below the diagonal.
    pub(super) fn mirror(&self, slot: Slot, index: u64) -> Option<i128> {
        let rows = self.rows.get(&slot)?;
        rows.get(index as usize)?.get(rows.len()).copied()
    }

    pub(super) fn fault(&self, request: &Request, index: u64, value: i128) -> Option<&'static str> {
        if self.mirror(request.slot, index).unwrap_or(value) != value {
            return Some("this differs from its mirror image, but the rows must be symmetric");
        }
        let taken = "this value is in an earlier array or row, but must differ from their items";
        self.taken_around(request, value).map(|_| taken)
    }

    /// Moves each value up to the next that is free, going round at the top.
    pub fn keep_apart(&self, request: &Request, values: &mut [i128]) {
        if !request.var.keeps_apart() {
            return;
        }
        let span = request.span();
        let gaps = &request.domain.gaps;
        // It takes in each run that it meets, so that no search passes over one twice.
        let mut closed = Runs(gaps.iter().map(|gap| (gap.lo, gap.hi)).collect());
        for value in values.iter_mut() {
            let free_from = |mut next: i128| {
                while let Some(run) = closed.around(next).or(self.taken_around(request, next)) {
                    closed.insert(run);
                    next = run.hi.checked_add(1)?;
                }
                span.contains(next).then_some(next)
            };
            let wish = span.nearest(*value);
            let free = [wish, span.lo].into_iter().find_map(free_from);
            *value = free.unwrap_or(wish);
            if request.var.is_distinct_list() {
                closed.insert(Span::point(*value));
            }
        }
        request.var.order.inspect(|order| order.sort(values));
    }

    fn taken_around(&self, request: &Request, value: i128) -> Option<Span> {
        let avoided = (request.var.avoids.iter()).filter_map(|it| self.avoided.get(it));
        let mut sets = avoided.chain(self.in_rows.get(&request.slot));
        sets.find_map(|runs| runs.around(value))
    }
}

impl Runs {
    fn around(&self, value: i128) -> Option<Span> {
        let (&lo, &hi) = self.0.range(..=value).next_back()?;
        (value <= hi).then_some(Span::new(lo, hi))
    }

    fn extend(&mut self, items: &[i128]) {
        items.iter().for_each(|&it| self.insert(Span::point(it)));
    }

    fn insert(&mut self, mut run: Span) {
        while let Some((&lo, &hi)) = self.0.range(..=run.hi.saturating_add(1)).next_back()
            && hi >= run.lo.saturating_sub(1)
        {
            self.0.remove(&lo);
            run = run.hull(Span::new(lo, hi));
        }
        self.0.insert(run.lo, run.hi);
    }
}
