//! A walk under way, and what it asks of whoever supplies the values: a reader, a generator, an
//! enumerator, a counter, or the replay of an edited record.

use super::blocks::{Balance, Blocks};
use super::earlier::Earlier;
use super::request::{Flow, Items, Request, WalkStop, bad_arithmetic, stuck};
use super::speller::Speller;
use super::terminator::Terminators;
use crate::error::Error;
use crate::interrupt;
use crate::spec::lookahead::Names;
use crate::spec::model::{Domain, Expr, Position, SIZE, Slot, Span, Spec, Var};
use crate::spec::word::finite;
use crate::spec::writer::Punctuation;

/// How much help a source wants from the walk.
#[derive(PartialEq)]
pub enum SourceKind {
    /// The values are given, so a fault is reported where it stands.
    Reader,
    /// Values that lead nowhere are kept out of each `Request`.
    Chooser,
    /// As `Chooser`, and a value that is taken gives way to the next free one.
    Replay,
    /// As `Replay`, with `Request::size_cap` worked out.
    Generator,
}

pub trait ValueSource: Sized {
    const KIND: SourceKind;

    /// A single value, an item, or the length of a word.
    fn propose(&mut self, request: &Request) -> Flow<i128>;

    /// A value to try in place of one that broke a rule.
    fn another(&mut self, _request: &Request, _refused: i128) -> Option<i128> {
        None
    }

    /// For a word that is not `NameRole::stepwise`, this supplies its letters too.
    fn accept(&mut self, request: &Request, value: i128) -> Flow;

    /// A whole list, with no rule but `distinct` and its order, which the source keeps to itself.
    fn list<'s>(walk: &mut Walk<'s, Self>, items: &mut Items<'s>) -> Flow;

    /// Comes before the items of a `NameRole::stepwise` list are asked for.
    fn prepare_items(_walk: &mut Walk<Self>, _items: &Items) -> Flow {
        Ok(())
    }

    /// Fills in the letters of a `NameRole::stepwise` word.
    fn spell(walk: &mut Walk<Self>, speller: &mut Speller) -> Flow;

    fn punctuate(&mut self, punctuation: Punctuation) -> Flow;

    /// What the next block may spend of a budget, and what it would like to.
    fn share(&mut self, balance: &Balance, position: Position) -> (Span, i128) {
        let allowed = balance.allowed(position.later());
        (allowed, allowed.hi)
    }

    /// Has the walk go through each block.
    fn repeat<'s>(walk: &mut Walk<'s, Self>, blocks: &mut Blocks<'s>) -> Flow {
        (0..blocks.count).try_for_each(|_| walk.block(blocks))
    }
}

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

    /// Counts effort, and fails if there has been too much or the user has interrupted.
    pub fn spend(&mut self, work: u64) -> Flow {
        self.names.work = self.names.work.saturating_add(work);
        if self.names.work > self.most_work {
            let message =
                "the spec allows too many choices to go through; narrow its names with --range";
            return Err(Error::usage(message).into());
        }
        Ok(interrupt::check()?)
    }

    #[inline]
    pub fn domain(&self, var: &Var) -> Flow<Domain> {
        let bounds = self.span_between(&var.lo, &var.hi, var.line)?;
        if var.holes.is_empty() {
            return Ok(bounds.into());
        }
        let hole = |[lo, hi]: &[Expr; 2]| self.span_between(lo, hi, var.line);
        let holes = Flow::from_iter(var.holes.iter().map(hole))?;
        Ok(Domain::new(bounds, holes))
    }

    #[inline]
    pub(super) fn span_between(&self, lo: &Expr, hi: &Expr, line: u64) -> Flow<Span> {
        let lo = self.work_out(lo, line)?;
        Ok(Span::new(lo, self.work_out(hi, line)?))
    }

    /// `span`, trimmed to what later steps leave possible.
    pub(super) fn narrow(&mut self, slot: Slot, span: Span) -> Flow<Span> {
        let needs = &self.names.spec.vars[slot].role.needs;
        let narrowed = self.names.narrow(needs, slot, span);
        narrowed.map_err(|need| WalkStop::Stuck(need.complaint.clone()))
    }

    /// Sets `request.size_cap` from the size and the budget shares that the generator is aiming for.
    pub(super) fn limit_size(&mut self, request: &mut Request) {
        let var = request.var;
        let span = request.span();
        let span = if var.is_word() { finite(span) } else { span };
        let modest = Span::new(span.lo, span.nearest(self.names.values[SIZE].hi));
        request.size_cap = self.names.highest(&var.role.wishes, request.slot, modest);
    }

    pub(super) fn count(&self, count: &Expr, line: u64) -> Flow<u64> {
        match self.work_out(count, line)? {
            ..0 => stuck(format!("the count on line {line} of the spec is negative")),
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
        value.map_err(|fault| bad_arithmetic(line, fault).into())
    }
}
