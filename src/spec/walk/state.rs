//! A walk under way: what is known of each name, and what follows from that.

use super::earlier::Earlier;
use super::request::Request;
use super::stop::{Flow, WalkStop, bad_arithmetic};
use super::terminator::Terminators;
use crate::error::Error;
use crate::interrupt;
use crate::spec::domain::Domain;
use crate::spec::expr::{Expr, Slot};
use crate::spec::lookahead::Names;
use crate::spec::model::{SIZE, Spec, Var};
use crate::spec::span::Span;
use crate::spec::word::finite;

pub struct Walk<'s, S> {
    pub source: S,
    pub names: Names<'s>,
    /// The walk fails when `Names::work` passes this.
    pub most_work: u64,
    pub terminators: Terminators<'s>,
    pub earlier: Earlier,
    pub(super) idle_blocks: u64,
}

impl<'s, S> Walk<'s, S> {
    pub fn new(spec: &'s Spec, source: S) -> Self {
        Self {
            source,
            names: Names::new(spec, vec![Span::point(i128::MAX); spec.vars.len()]),
            most_work: u64::MAX,
            terminators: Terminators::default(),
            earlier: Earlier::default(),
            idle_blocks: 0,
        }
    }

    pub fn spend(&mut self, work: u64) -> Flow {
        self.names.work = self.names.work.saturating_add(work);
        if self.names.work > self.most_work {
            return Err(WalkStop::Failed(Error::usage(
                "the spec allows too many choices to go through; narrow its names with --range",
            )));
        }
        Ok(interrupt::check()?)
    }

    #[inline]
    pub fn domain(&self, var: &Var) -> Flow<Domain> {
        let bounds = self.span_between(&var.lo, &var.hi, var.line)?;
        match var.holes.is_empty() {
            true => Ok(bounds.into()),
            false => self.without_holes(var, bounds),
        }
    }

    fn without_holes(&self, var: &Var, bounds: Span) -> Flow<Domain> {
        let holes = var
            .holes
            .iter()
            .map(|[lo, hi]| self.span_between(lo, hi, var.line));
        Ok(Domain::new(bounds, holes.collect::<Flow<_>>()?))
    }

    #[inline]
    fn span_between(&self, lo: &Expr, hi: &Expr, line: u64) -> Flow<Span> {
        Ok(Span::new(
            self.work_out(lo, line)?,
            self.work_out(hi, line)?,
        ))
    }

    /// `span`, trimmed to what later steps leave possible.
    pub(super) fn narrow(&mut self, slot: Slot, span: Span) -> Flow<Span> {
        let needs = &self.names.spec.vars[slot].role.needs;
        let narrowed = self.names.narrow(needs, slot, span);
        narrowed.map_err(|need| WalkStop::Stuck(need.complaint.clone()))
    }

    /// Sets `request.size_cap` from the size and the budget shares that the generator is aiming for.
    pub(super) fn limit_size(&mut self, request: &mut Request) {
        let span = if request.var.is_word() {
            finite(request.span())
        } else {
            request.span()
        };
        let modest = Span::new(span.lo, span.nearest(self.names.values[SIZE].hi));
        request.size_cap = self
            .names
            .highest(&request.var.role.wishes, request.slot, modest);
    }

    pub(super) fn count(&self, count: &Expr, line: u64) -> Flow<u64> {
        match self.work_out(count, line)? {
            ..0 => Err(WalkStop::Stuck(format!(
                "the count on line {line} of the spec is negative"
            ))),
            count => Ok(count.try_into().unwrap_or(u64::MAX)),
        }
    }

    /// Sets a named position to its value at `index`.
    pub fn move_to(&mut self, position: Option<Slot>, index: u64) -> Flow {
        if let Some(slot) = position {
            let var = &self.names.spec.vars[slot];
            let first = self.work_out(&var.lo, var.line)?;
            self.names.values[slot] = Span::point(first.saturating_add(index.into()));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn work_out(&self, expr: &Expr, line: u64) -> Flow<i128> {
        let value = expr.value(&self.names.values, &self.names.lists);
        value.map_err(|fault| bad_arithmetic(line, fault))
    }
}
