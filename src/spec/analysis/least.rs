//! The least text that some steps can have: in all, and on their first line.

use crate::spec::model::{Expr, LeastLine, Span, Step, ValueKind, Var};
use crate::spec::word::{Automaton, Grammar};

pub fn least_bytes(steps: &[Step], vars: &[Var], spans: &[Span]) -> u64 {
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
