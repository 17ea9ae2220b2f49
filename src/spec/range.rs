//! `--range`: tighter bounds for a name.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::analysis::analyse;
use super::expr::{Expr, Op};
use super::model::{Spec, ValueKind, Var};
use super::parse::integer;
use super::span::Span;
use crate::error::{Error, Result};
use crate::text::printable_line;

/// `n=1..4`, `n=3` or `len(s)=1..5`.
#[derive(Clone, Debug)]
pub struct Range {
    pub(super) name: String,
    pub(super) of_length: bool,
    pub span: Span,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape = || "write a range as n=1..4, n=3 or len(s)=1..5".to_owned();
        let (target, bounds) = text.split_once('=').ok_or_else(shape)?;
        let target = target.trim();
        let word = target
            .strip_prefix("len(")
            .and_then(|rest| rest.strip_suffix(')'));
        let name = word.unwrap_or(target).trim();
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(shape());
        }
        let (lo, hi) = bounds.split_once("..").unwrap_or((bounds, bounds));
        let span = Span::new(
            integer(lo).ok_or_else(shape)?,
            integer(hi).ok_or_else(shape)?,
        );
        if span.is_empty() {
            return Err(format!(
                "{} is empty; put the smaller end first",
                printable_line(bounds)
            ));
        }
        Ok(Self {
            name: name.to_owned(),
            of_length: word.is_some(),
            span,
        })
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}={}", self.target(), self.span.lo)?;
        if !self.span.is_point() {
            write!(out, "..{}", self.span.hi)?;
        }
        Ok(())
    }
}

pub fn target(name: &str, of_length: bool) -> String {
    if of_length {
        format!("len({name})")
    } else {
        name.to_owned()
    }
}

impl Range {
    /// What stands before the `=`.
    pub fn target(&self) -> String {
        target(&self.name, self.of_length)
    }

    /// The part of it that lies in `window`, or else its end that is nearest.
    pub fn clamped(&self, window: Span) -> Self {
        let span = Span::new(self.span.nearest(window.lo), self.span.nearest(window.hi));
        Self {
            span,
            ..self.clone()
        }
    }

    pub(super) fn applies_to(&self, var: &Var) -> bool {
        var.name == self.name && var.is_word() == self.of_length && takes_range(var)
    }
}

pub fn takes_range(var: &Var) -> bool {
    !matches!(var.kind, ValueKind::Choice(_)) && !var.is_derived()
}

/// Everything that a range can narrow.
pub fn targets(vars: &[Var]) -> Vec<String> {
    let narrowable = vars.iter().filter(|var| takes_range(var));
    let targets: BTreeSet<_> = narrowable
        .map(|var| target(&var.name, var.is_word()))
        .collect();
    targets.into_iter().collect()
}

fn unit(var: &Var) -> i128 {
    match var.kind {
        ValueKind::Decimal(digits) => 10i128.pow(digits),
        _ => 1,
    }
}

/// The whole numbers around `span`, which is in the units of `var`.
pub fn whole(var: &Var, span: Span) -> Span {
    let unit = unit(var);
    let hi = span.hi.div_euclid(unit) + i128::from(span.hi.rem_euclid(unit) > 0);
    Span::new(span.lo.div_euclid(unit), hi)
}

impl Spec {
    /// The same spec, with every name that a range applies to held within it.
    pub fn narrowed(&self, ranges: &[Range]) -> Result<Spec> {
        let mut vars = self.vars.clone();
        for range in ranges {
            self.check(range)?;
            for var in vars.iter_mut().filter(|var| range.applies_to(var)) {
                let [lo, hi] = [range.span.lo, range.span.hi]
                    .map(|end| Expr::Number(end.saturating_mul(unit(var))));
                var.lo = var.lo.clone().apply(Op::Max, lo);
                var.hi = var.hi.clone().apply(Op::Min, hi);
            }
        }
        Ok(Spec {
            hints: self.hints.clone(),
            drawing: self.drawing,
            ..analyse(self.steps.clone(), vars)
        })
    }

    /// The widest range that `narrowed` takes for a target such as `n` or `len(s)`.
    pub fn whole_range(&self, target: &str) -> Option<Range> {
        let mut range: Range = format!("{target}=0").parse().ok()?;
        let named = self.vars.iter().filter(|var| range.applies_to(var));
        range.span = named
            .map(|var| whole(var, var.declared))
            .reduce(Span::hull)?;
        Some(range)
    }

    fn check(&self, range: &Range) -> Result<()> {
        let target_name = range.target();
        let Some(allowed) = self.whole_range(&target_name) else {
            let known = targets(&self.vars);
            let way_out = match known.is_empty() {
                true => "it has nothing to narrow, so leave the range out".to_owned(),
                false => format!("use one of: {}", known.join(", ")),
            };
            return Err(Error::usage(format!(
                "--range {range}: the spec has no number `{target_name}`; {way_out}"
            )));
        };
        if allowed.span.hull(range.span) != allowed.span {
            return Err(Error::usage(format!(
                "--range {range} goes outside the spec's bounds; stay within {allowed}"
            )));
        }
        Ok(())
    }
}
