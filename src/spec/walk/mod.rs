//! The one interpreter of a spec. It keeps the rules; a `ValueSource` supplies the values. Plain lists
//! and words are handed over whole, for speed; those with further rules go through `items`.

mod blocks;
mod budget;
mod items;
mod source;
mod terminator;
mod tuples;

use super::domain::Domain;
use super::expr::{Expr, Slot};
use super::lookahead::Names;
use super::model::{SIZE, Spec, Step, ValueKind, Var};
use super::span::Span;
use super::word::finite;
use super::writer::Punctuation;
use crate::error::Error;
use crate::interrupt;
pub use blocks::Blocks;
pub use budget::Spending;
pub use items::{Items, no_word};
pub use source::{Ask, Flow, Manner, ValueSource, WalkStop};
use terminator::Terminators;

pub struct Walk<'s, S> {
    pub source: S,
    pub names: Names<'s>,
    /// The walk fails when `Names::work` passes this.
    pub most_work: u64,
    pub terminators: Terminators<'s>,
    idle_blocks: u64,
}

impl<'s, S: ValueSource> Walk<'s, S> {
    pub fn new(spec: &'s Spec, source: S) -> Self {
        Self {
            source,
            names: Names::new(spec, vec![Span::point(i128::MAX); spec.vars.len()]),
            most_work: u64::MAX,
            terminators: Terminators::default(),
            idle_blocks: 0,
        }
    }

    pub fn run(&mut self) -> Flow {
        self.terminators = Terminators::default();
        self.steps(&self.names.spec.steps, None)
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

    /// `within` is the repeat whose block these steps are, if its clauses can speak of them.
    fn steps(&mut self, steps: &'s [Step], within: Option<&Blocks>) -> Flow {
        self.spend(steps.len() as u64 + 1)?;
        steps.iter().try_for_each(|step| match step {
            Step::Value(slot) => self.value(*slot, within),
            Step::EndLine => {
                self.terminators.end_line()?;
                self.source.punctuate(Punctuation::LineEnd)
            }
            Step::Repeat(repeat) => self.repeat(repeat),
            Step::If {
                condition,
                line,
                then,
                otherwise,
            } => match self.work_out(condition, *line)? {
                0 => self.steps(otherwise, None),
                _ => self.steps(then, None),
            },
            Step::Require {
                condition,
                line,
                complaint,
            } => match self.work_out(condition, *line)? {
                0 => Err(WalkStop::Stuck(complaint.clone())),
                _ => Ok(()),
            },
        })
    }

    fn value(&mut self, slot: Slot, within: Option<&Blocks>) -> Flow {
        let var = &self.names.spec.vars[slot];
        if var.role.kept {
            self.names.lists[slot].clear();
        }
        if let Some(list) = &var.list {
            return self.list(slot, list);
        }
        let mut ask = Ask::new(slot, var, self.domain(var)?);
        if S::MANNER != Manner::Reads {
            if let Some(blocks) = within.filter(|_| var.role.sorted) {
                ask = Ask::new(slot, var, blocks.in_order(slot, &ask.domain));
            }
            has_room(&ask, 1)?;
            if !var.role.needs.is_empty() {
                ask.domain = ask.domain.within(self.narrow(slot, ask.span())?);
                ask.ample = ask.span().hi;
                has_room(&ask, 1)?;
            }
        }
        if S::MANNER == Manner::Draws && var.role.sized {
            self.limit_size(&mut ask);
        }
        let value = match var.role.has_rules {
            true => self.choose(&ask, |walk, value| walk.fault(&ask, value, within))?,
            false => self.source.propose(&ask)?,
        };
        self.names.values[slot] = Span::point(value);
        match var.kind {
            ValueKind::Blocks => {}
            ValueKind::Word(_) if var.role.stepwise => self.word(&ask, value as u64)?,
            _ => {
                self.terminators.value(var, value);
                self.source.accept(&ask, value)?;
            }
        }
        match var.mark {
            Some(mark) => self.source.punctuate(Punctuation::Mark(mark)),
            None => Ok(()),
        }
    }

    /// The first value from the source with which `fault` finds nothing wrong.
    fn choose(
        &mut self,
        ask: &Ask,
        mut fault: impl FnMut(&mut Self, i128) -> Option<&'s str>,
    ) -> Flow<i128> {
        let mut value = self.source.propose(ask)?;
        while let Some(fault) = fault(self, value) {
            self.spend(1)?;
            let another = self.source.another(ask, value);
            value = another.ok_or_else(|| WalkStop::Stuck(fault.to_owned()))?;
        }
        Ok(value)
    }

    fn fault(&mut self, ask: &Ask<'s>, value: i128, within: Option<&Blocks>) -> Option<&'s str> {
        let (var, point) = (ask.var, Span::point(value));
        self.names.values[ask.slot] = point;
        if let Some(fault) = within.and_then(|blocks| blocks.fault(ask.slot, &mut self.names)) {
            return Some(fault);
        }
        if S::MANNER == Manner::Reads {
            return None;
        }
        if var
            .grammar
            .as_ref()
            .is_some_and(|grammar| !grammar.has_length(value))
        {
            return Some("no word of that form has this length");
        }
        if let Some(fault) = self.terminators.fault(var, value) {
            return Some(fault);
        }
        let unmet = self.names.unmet(&var.role.needs, ask.slot, point);
        unmet.map(|need| need.complaint.as_str())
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
    fn narrow(&mut self, slot: Slot, span: Span) -> Flow<Span> {
        let needs = &self.names.spec.vars[slot].role.needs;
        let narrowed = self.names.narrow(needs, slot, span);
        narrowed.map_err(|need| WalkStop::Stuck(need.complaint.clone()))
    }

    /// Sets `ask.ample` from the size and the budget shares that the generator is aiming for.
    fn limit_size(&mut self, ask: &mut Ask) {
        let span = if ask.var.is_word() {
            finite(ask.span())
        } else {
            ask.span()
        };
        let modest = Span::new(span.lo, span.nearest(self.names.values[SIZE].hi));
        ask.ample = self.names.highest(&ask.var.role.wishes, ask.slot, modest);
    }

    fn count(&self, count: &Expr, line: u64) -> Flow<u64> {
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
    fn work_out(&self, expr: &Expr, line: u64) -> Flow<i128> {
        let value = expr.value(&self.names.values, &self.names.lists);
        value.map_err(|fault| bad_arithmetic(line, fault))
    }
}

#[cold]
fn bad_arithmetic(line: u64, fault: &str) -> WalkStop {
    WalkStop::Failed(Error::usage(format!(
        "the arithmetic on line {line} of the spec {fault}; tighten the bounds of its names"
    )))
}

/// Stuck unless the domain holds this many different values.
#[inline]
pub fn has_room(ask: &Ask, different: u64) -> Flow {
    match different {
        0 => Ok(()),
        1 if !ask.domain.is_empty() => Ok(()),
        _ if ask.domain.is_empty() => Err(too_few(ask, "no value is")),
        _ if ask.domain.ranks().members() >= different.into() => Ok(()),
        _ => Err(too_few(ask, "too few distinct values are")),
    }
}

#[cold]
fn too_few(ask: &Ask, what: &str) -> WalkStop {
    WalkStop::Stuck(format!("{what} left for `{}`", ask.var.name))
}
