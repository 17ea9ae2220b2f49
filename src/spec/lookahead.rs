//! Keeps a choice from leading to a dead end: `n` is cut to 5 ahead of `a[n] in 1..5 distinct`.
//!
//! Each later condition is worked out over spans, and a value is ruled out only if one is then
//! surely false. So no valid input is lost, though a dead end can be missed.

use super::model::{Expr, Need, Slot, Span, Spec};

/// What is known of each name: a point once it is chosen, a forecast before that.
pub struct Names<'s> {
    pub spec: &'s Spec,
    pub values: Vec<Span>,
    /// By slot, the items or letters of each `NameRole::kept` name that has been chosen.
    pub lists: Vec<Vec<i128>>,
    /// Counts effort, so that a search can give up at the same place on every machine.
    pub work: u64,
}

impl<'s> Names<'s> {
    pub fn new(spec: &'s Spec, values: Vec<Span>) -> Self {
        Self {
            spec,
            lists: vec![Vec::new(); values.len()],
            values,
            work: 0,
        }
    }

    pub fn span(&self, expr: &Expr) -> Span {
        expr.span_given(&self.values, &self.lists)
    }

    /// Gives each of `inputs` that is still to come the span that the names before it leave.
    pub fn forecast(&mut self, inputs: &[Slot], after: Slot) {
        for &later in inputs.iter().filter(|&&slot| slot > after) {
            self.values[later] = self.spec.vars[later].reach(&self.values);
            self.lists[later].clear();
        }
    }

    /// One of `needs` that cannot hold while `slot` is within `span`.
    pub fn unmet(&mut self, needs: &[usize], slot: Slot, span: Span) -> Option<&'s Need> {
        let spec = self.spec;
        self.values[slot] = span;
        needs.iter().map(|&index| &spec.needs[index]).find(|need| {
            self.work += need.effort;
            self.forecast(&need.inputs, slot);
            self.span(&need.condition).hi == 0
        })
    }

    /// Trims both ends of `span`, which is not empty.
    pub fn narrow(&mut self, needs: &[usize], slot: Slot, span: Span) -> Result<Span, &'s Need> {
        let mut span = span;
        if let Some(need) = self.unmet(needs, slot, Span::point(span.lo)) {
            let mut starts = span;
            while !starts.is_point() {
                let middle = starts.at(starts.width() / 2);
                match self.unmet(needs, slot, Span::new(starts.lo, middle)) {
                    Some(_) => starts.lo = middle + 1,
                    None => starts.hi = middle,
                }
            }
            span.lo = starts.lo;
            if self.unmet(needs, slot, span).is_some() {
                return Err(need);
            }
        }
        Ok(Span::new(span.lo, self.highest(needs, slot, span)))
    }

    /// A value in `span` above which nothing can meet `needs`.
    pub fn highest(&mut self, needs: &[usize], slot: Slot, mut span: Span) -> i128 {
        if self.unmet(needs, slot, Span::point(span.hi)).is_none() {
            return span.hi;
        }
        while !span.is_point() {
            let middle = span.at(span.width().div_ceil(2));
            match self.unmet(needs, slot, Span::new(middle, span.hi)) {
                Some(_) => span.hi = middle - 1,
                None => span.lo = middle,
            }
        }
        span.hi
    }
}
