//! Works out, once for a spec, what each name means to the steps after it: whether it is a size,
//! and which later conditions it must leave possible.

mod extent;
mod needs;
mod sizes;
mod survey;

use super::lookahead::Names;
use super::model::{Drawing, NameRole, Spec, Step, Var};
use super::span::Span;
use super::word::finite;
pub use extent::least_line;
use survey::Survey;

/// Trimming spans ahead of time only saves retries, so it may stop short.
const MOST_TRIMMING_WORK: u64 = 1_000_000;

pub fn analyse(steps: Vec<Step>, mut vars: Vec<Var>) -> Spec {
    let mut spans = Vec::new();
    for var in &mut vars {
        (var.span, var.role) = (Span::ALL, NameRole::default());
        var.span = var.reach(&spans);
        spans.push(var.span);
    }
    let survey = Survey::of(&steps, vars, spans);
    let mut spec = Spec {
        steps,
        vars: survey.vars,
        needs: survey.needs,
        largest_size: 1,
        least_bytes: 0,
        hints: [].into(),
        drawing: Drawing::Usual,
        has_dead_ends: survey.has_dead_ends,
    };
    let spans = trim_spans(&mut spec, survey.spans);
    let counts = survey.counts.iter().map(|count| count.span(&spans));
    let sizes = spec.vars.iter().filter(|var| var.role.sized);
    let largest = counts
        .chain(sizes.map(|var| var.span))
        .map(|span| finite(span).hi)
        .max();
    spec.largest_size = largest.unwrap_or(1).clamp(1, u64::MAX.into()) as u64;
    spec.least_bytes = extent::least_bytes(&spec.steps, &spec.vars, &spans);
    spec
}

/// Cuts each name's span to what later conditions leave possible, the last name first.
fn trim_spans(spec: &mut Spec, mut values: Vec<Span>) -> Vec<Span> {
    let mut work = 0;
    for slot in (0..values.len()).rev() {
        let var = &spec.vars[slot];
        let mut names = Names::new(spec, values);
        names.work = work;
        let trimmed = (work < MOST_TRIMMING_WORK)
            .then(|| names.narrow(&var.role.needs, slot, var.span).ok())
            .flatten();
        (values, work) = (names.values, names.work);
        spec.vars[slot].span = trimmed.unwrap_or(var.span);
    }
    for (slot, var) in spec.vars.iter_mut().enumerate() {
        var.span = var.reach(&values);
        values[slot] = var.span;
    }
    values
}
