//! Goes through the steps of a spec, and asks the source for each single value.

use super::blocks::Blocks;
use super::request::{Flow, Request, WalkStop, stuck};
use super::source::{SourceKind, ValueSource, Walk};
use super::terminator::Terminators;
use crate::error::{ErrorKind, Result};
use crate::spec::model::{Slot, Span, Step, ValueKind};
use crate::spec::writer::Punctuation;

const MOST_WORK_PER_BYTE: u64 = 1000;

/// What is wrong with a value, if anything.
type Fault<'s> = Option<&'s str>;

impl<'s, S: ValueSource> Walk<'s, S> {
    pub fn run(&mut self) -> Flow {
        self.terminators = Terminators::default();
        self.steps(&self.names.spec.steps, None)
    }

    /// Says whether a valid input came of it, with work to suit one of about `limit` bytes.
    pub fn try_run(&mut self, limit: u64) -> Result<bool> {
        self.most_work = limit.saturating_mul(MOST_WORK_PER_BYTE);
        match self.run() {
            Err(WalkStop::Failed(error)) if error.kind == ErrorKind::Interrupted => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// `within` is the repeat whose block these steps are, if its clauses can speak of them.
    pub(super) fn steps(&mut self, steps: &'s [Step], within: Option<&Blocks>) -> Flow {
        self.spend(steps.len() as u64 + 1)?;
        steps.iter().try_for_each(|step| match step {
            Step::Value(slot) => self.value(*slot, within),
            Step::EndLine => {
                self.terminators.end_line()?;
                self.source.punctuate(Punctuation::LineEnd)
            }
            Step::Repeat(repeat) => self.repeat(repeat),
            Step::If(condition, line, [then, otherwise]) => {
                match self.work_out(condition, *line)? {
                    0 => self.steps(otherwise, None),
                    _ => self.steps(then, None),
                }
            }
            Step::Require(condition, line, complaint) => match self.work_out(condition, *line)? {
                0 => stuck(complaint),
                _ => Ok(()),
            },
        })
    }

    pub(super) fn value(&mut self, slot: Slot, within: Option<&Blocks>) -> Flow {
        let var = &self.names.spec.vars[slot];
        if var.role.kept {
            self.names.lists[slot].clear();
        }
        if let Some(list) = &var.list {
            return self.list(slot, list);
        }
        let mut request = Request::new(slot, var, self.domain(var)?);
        if S::KIND != SourceKind::Reader {
            if let (Some(blocks), Some(order)) = (within, var.order) {
                request = Request::new(slot, var, blocks.in_order(slot, order, &request.domain));
            }
            request.has_room(1)?;
            if !var.role.needs.is_empty() {
                request.domain = request.domain.within(self.narrow(slot, request.span())?);
                request.size_cap = request.span().hi;
                request.has_room(1)?;
            }
        }
        if S::KIND == SourceKind::Generator && var.role.sized {
            self.limit_size(&mut request);
        }
        let value = match var.role.has_rules {
            true => self.choose(&request, |walk, value| walk.fault(&request, value, within))?,
            false => self.source.propose(&request)?,
        };
        self.names.values[slot] = Span::point(value);
        match var.kind {
            ValueKind::Blocks => {}
            ValueKind::Word(_) if var.role.stepwise => self.word(&request, value as u64)?,
            _ => {
                self.terminators.value(var, value);
                self.source.accept(&request, value)?;
            }
        }
        let mark = var.mark.map(Punctuation::Mark);
        mark.map_or(Ok(()), |mark| self.source.punctuate(mark))
    }

    /// The first value from the source with which `fault` finds nothing wrong.
    pub(super) fn choose(
        &mut self,
        request: &Request,
        mut fault: impl FnMut(&mut Self, i128) -> Fault<'s>,
    ) -> Flow<i128> {
        let mut value = self.source.propose(request)?;
        if matches!(S::KIND, SourceKind::Replay | SourceKind::Generator) {
            self.earlier
                .keep_apart(request, std::slice::from_mut(&mut value));
        }
        while let Some(fault) = fault(self, value) {
            self.spend(1)?;
            let another = self.source.another(request, value);
            value = another.ok_or_else(|| WalkStop::Stuck(fault.to_owned()))?;
        }
        Ok(value)
    }

    fn fault(&mut self, request: &Request, value: i128, within: Option<&Blocks>) -> Fault<'s> {
        let var = request.var;
        let point = Span::point(value);
        self.names.values[request.slot] = point;
        if let Some(fault) = within.and_then(|blocks| blocks.fault(request.slot, &mut self.names)) {
            return Some(fault);
        }
        // A single value, or a word's length, has no index and so no mirror image.
        let taken = self.earlier.fault(request, u64::MAX, value);
        if taken.is_some() || S::KIND == SourceKind::Reader {
            return taken;
        }
        if var.grammar.as_ref().is_some_and(|it| !it.has_length(value)) {
            return Some("no word of that form has this length");
        }
        if let Some(fault) = self.terminators.fault(var, value) {
            return Some(fault);
        }
        let unmet = self.names.unmet(&var.role.needs, request.slot, point);
        unmet.map(|need| need.complaint.as_str())
    }
}
