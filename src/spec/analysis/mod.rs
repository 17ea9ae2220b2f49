//! Works out, once for a spec, what each name means to the steps after it: whether it is a size,
//! and which later conditions it must leave possible.

mod least;
mod needs;
mod survey;

use std::sync::Arc;

use super::lookahead::Names;
use super::model::{Span, Spec, Step, ValueKind, Var};
use super::word::finite;
use least::least_bytes;
pub use least::least_line;
use survey::Survey;

/// Trimming spans ahead of time only saves retries, so it may stop short.
const MOST_TRIMMING_WORK: u64 = 1_000_000;

pub fn analyse(steps: &[Step], vars: &[Var]) -> Spec {
    let mut spec = surveyed(steps, vars, false);
    let has_tuple = spec.vars.iter().any(|it| it.role.unique);
    if has_tuple && spec.vars.iter().any(|it| it.kind == ValueKind::Position) {
        spec.cautious = Some(Arc::new(surveyed(steps, vars, true)));
    }
    spec
}

impl Spec {
    /// The same spec, but with these bounds on its names.
    pub(super) fn with_vars(&self, vars: &[Var]) -> Spec {
        let mut spec = analyse(&self.steps, vars);
        spec.hints = self.hints.clone();
        spec.drawing = self.drawing;
        spec.cautious.take_if(|_| self.cautious.is_none());
        spec
    }
}

fn surveyed(steps: &[Step], vars: &[Var], is_cautious: bool) -> Spec {
    let survey = Survey::of(steps, vars, is_cautious);
    let mut spec = Spec {
        steps: steps.to_vec(),
        vars: survey.vars,
        needs: survey.needs,
        has_dead_ends: survey.has_dead_ends,
        ..Spec::default()
    };
    let spans = trim_spans(&mut spec, survey.spans);
    let counts = survey.counts.iter().map(|count| count.span(&spans));
    let sizes = spec.vars.iter().filter(|var| var.role.sized);
    let all = counts.chain(sizes.map(|var| var.span));
    let largest = all.map(|span| finite(span).hi).max();
    spec.largest_size = largest.unwrap_or(1).clamp(1, u64::MAX.into()) as u64;
    spec.least_bytes = least_bytes(steps, &spec.vars, &spans);
    spec
}

/// Cuts each name's span to what later conditions leave possible, the last name first.
fn trim_spans(spec: &mut Spec, mut values: Vec<Span>) -> Vec<Span> {
    let mut work = 0;
    for slot in (0..values.len()).rev() {
        let var = &spec.vars[slot];
        let mut names = Names::new(spec, values);
        names.work = work;
        let needs = &var.role.needs;
        let trimmed = (work < MOST_TRIMMING_WORK).then(|| names.narrow(needs, slot, var.span));
        values = names.values;
        work = names.work;
        spec.vars[slot].span = trimmed.and_then(Result::ok).unwrap_or(var.span);
    }
    for (slot, var) in spec.vars.iter_mut().enumerate() {
        var.span = var.reach(&values);
        values[slot] = var.span;
    }
    values
}
