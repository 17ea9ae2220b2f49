//! Works out, once for a spec, what each name means to the steps after it: whether it is a size,
//! and which later conditions it must leave possible. It also finds the least text of some steps.

mod needs;
mod survey;

use std::sync::Arc;

use super::lookahead::Names;
use super::model::{Expr, LeastLine, Span, Spec, Step, ValueKind, Var};
use super::word::{Automaton, Grammar, finite};
use crate::error::Result;
use survey::Survey;

/// Trimming spans ahead of time only saves retries, so it may stop short.
const MOST_TRIMMING_WORK: u64 = 1_000_000;

pub fn analyse(steps: &[Step], vars: &[Var]) -> Spec {
    let mut spec = surveyed(steps, vars, false);
    let has = |test: fn(&Var) -> bool| spec.vars.iter().any(test);
    if has(|it| it.role.unique) && has(|it| it.kind == ValueKind::Position) {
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

fn least_bytes(steps: &[Step], vars: &[Var], spans: &[Span]) -> u64 {
    let clamp = |value: i128| value.clamp(0, u64::MAX.into()) as u64;
    let fewest = |count: &Expr| clamp(count.span(spans).lo);
    let within = |steps: &[Step]| least_bytes(steps, vars, spans);
    let of_value = |var: &Var| {
        let token = match var.kind {
            ValueKind::Word(_) => clamp(var.span.lo),
            ValueKind::Integer => var.span.nearest(0).to_string().len() as u64,
            _ => 1,
        };
        let items = var.list.as_ref().map_or(1, |list| fewest(&list.count));
        let with_spaces = items.saturating_mul(token.saturating_add(1));
        with_spaces.saturating_sub(1)
    };
    let of_step = |step: &Step| match step {
        Step::Value(slot) => of_value(&vars[*slot]),
        Step::EndLine => 1,
        Step::Repeat(repeat) => fewest(&repeat.count).saturating_mul(within(&repeat.body)),
        Step::If(_, _, [then, otherwise]) => within(then).min(within(otherwise)),
        Step::Require(..) => 0,
    };
    steps.iter().map(of_step).fold(0, u64::saturating_add)
}

pub fn least_line(steps: &[Step], vars: &[Var], spans: &[Span]) -> LeastLine {
    let within = |steps: &[Step]| least_line(steps, vars, spans);
    let mut least = LeastLine::Token;
    for step in steps {
        let (holds, surely) = match step {
            Step::Value(slot) => match (&vars[*slot], &vars[*slot].list) {
                (_, Some(list)) => (LeastLine::Token, list.count.span(spans).lo > 0),
                (var, _) if may_start_with_space(var) => (LeastLine::Spaces, spans[*slot].lo > 0),
                (var, _) => (LeastLine::Token, !var.is_word() || spans[*slot].lo > 0),
            },
            Step::EndLine => (LeastLine::Empty, true),
            Step::Repeat(repeat) => {
                let surely = repeat.count.span(spans).lo > 0 || repeat.terminator().is_some();
                (within(&repeat.body), surely)
            }
            Step::If(_, _, [then, otherwise]) => (within(then).min(within(otherwise)), true),
            Step::Require(..) => continue,
        };
        least = least.min(holds.max(LeastLine::Empty));
        if surely && holds != LeastLine::Missing {
            return least;
        }
    }
    LeastLine::Missing
}

fn may_start_with_space(var: &Var) -> bool {
    let space = var.alphabet().iter().position(|&letter| letter == b' ');
    matches!((&var.grammar, space), (Some(Grammar::Pattern(pattern)), Some(space))
        if pattern.after(Automaton::START, space as u8).is_some())
}
