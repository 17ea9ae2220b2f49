//! `--range`: tighter bounds for a name.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::model::{Op, Span, Spec, ValueKind, Var};
use super::parse::integer;
use crate::error::{Error, Result};
use crate::text::printable_line;

/// `n=1..4`, `n=3` or `len(s)=1..5`.
#[derive(Clone, Debug)]
pub struct Range {
    target: String,
    pub span: Span,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape = || "write a range as n=1..4, n=3 or len(s)=1..5".to_owned();
        let (target, bounds) = text.split_once('=').ok_or_else(shape)?;
        let target = target.trim();
        let word = (target.strip_prefix("len(")).and_then(|rest| rest.strip_suffix(')'));
        let name = word.unwrap_or(target).trim();
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(shape());
        }
        let (lo, hi) = bounds.split_once("..").unwrap_or((bounds, bounds));
        let (lo, hi) = integer(lo).zip(integer(hi)).ok_or_else(shape)?;
        if lo > hi {
            let bounds = printable_line(bounds);
            return Err(format!("{bounds} is empty; put the smaller end first"));
        }
        Ok(Self {
            target: target_of(name, word.is_some()),
            span: Span::new(lo, hi),
        })
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.target, self.span.lo)?;
        if !self.span.is_point() {
            write!(out, "..{}", self.span.hi)?;
        }
        Ok(())
    }
}

/// What a range calls a name: `n`, or `len(s)` for a word.
pub fn target_of(name: &str, of_length: bool) -> String {
    match of_length {
        true => format!("len({name})"),
        false => name.to_owned(),
    }
}

impl Range {
    /// As it is typed in a shell.
    pub fn as_option(&self) -> String {
        format!("--range {}", crate::text::shell_word(&self.to_string()))
    }

    /// What stands before the `=`.
    pub fn target(&self) -> String {
        self.target.clone()
    }

    /// The part of it that lies in `window`, or else its end that is nearest.
    pub fn clamped(&self, window: Span) -> Self {
        let [lo, hi] = [window.lo, window.hi].map(|end| self.span.nearest(end));
        self.with_span(Span::new(lo, hi))
    }

    pub(super) fn with_span(&self, span: Span) -> Self {
        let target = self.target();
        Self { target, span }
    }
}

/// What a name's values count to make 1: 100 for `digits 2`.
fn unit(var: &Var) -> i128 {
    match var.kind {
        ValueKind::Decimal(digits) => 10i128.pow(digits),
        _ => 1,
    }
}

/// The target of the ranges that narrow `var`, if any can.
fn own_target(var: &Var) -> Option<String> {
    let takes_range = !matches!(var.kind, ValueKind::Choice(_)) && !var.is_derived();
    takes_range.then(|| target_of(&var.name, var.is_word()))
}

impl Spec {
    /// The same spec, with every name that a range applies to held within it.
    pub fn narrowed(&self, ranges: &[Range]) -> Result<Spec> {
        let mut vars = self.vars.clone();
        for range @ Range { target, span } in ranges {
            self.check(range).map_err(Error::usage)?;
            let is_named = |var: &&mut Var| own_target(var).as_ref() == Some(target);
            for var in vars.iter_mut().filter(is_named) {
                var.lo = var.lo.apply(Op::Max, span.lo.saturating_mul(unit(var)));
                var.hi = var.hi.apply(Op::Min, span.hi.saturating_mul(unit(var)));
            }
        }
        Ok(self.with_vars(&vars))
    }

    /// The widest range that `narrowed` takes for a target such as `n` or `len(s)`.
    pub fn whole_range(&self, target: &str) -> Option<Range> {
        let all = self.ranges(|var| Some(var.declared));
        all.into_iter().find(|range| range.target == target)
    }

    /// For each target, the whole numbers around the spans of its names, in the order of the text.
    pub(super) fn ranges(&self, span_of: impl Fn(&Var) -> Option<Span>) -> Vec<Range> {
        let mut ranges = Vec::<Range>::new();
        for var in &self.vars {
            let (Some(target), Some(Span { lo, hi })) = (own_target(var), span_of(var)) else {
                continue;
            };
            let hi = hi.div_euclid(unit(var)) + i128::from(hi.rem_euclid(unit(var)) > 0);
            let span = Span::new(lo.div_euclid(unit(var)), hi);
            match ranges.iter_mut().find(|range| range.target == target) {
                Some(range) => range.span = range.span.hull(span),
                None => ranges.push(Range { target, span }),
            }
        }
        ranges
    }

    /// Everything that a range can narrow.
    pub(super) fn targets(&self) -> BTreeSet<String> {
        self.vars.iter().filter_map(own_target).collect()
    }

    fn check(&self, range @ Range { target, span }: &Range) -> Result<(), String> {
        let way_out = match self.whole_range(target) {
            Some(allowed) if allowed.span.hull(*span) == allowed.span => return Ok(()),
            Some(allowed) => {
                let fault = "goes outside the spec's bounds";
                return Err(format!("--range {range} {fault}; stay within {allowed}"));
            }
            None if self.targets().is_empty() => "it has nothing to narrow, so leave the range out",
            None => &format!("use one of: {}", Vec::from_iter(self.targets()).join(", ")),
        };
        Err(format!(
            "--range {range}: the spec has no number `{target}`; {way_out}"
        ))
    }
}
