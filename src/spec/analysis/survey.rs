//! One pass over the steps, which gives each name its `NameRole`.

use crate::spec::expr::{Expr, Slot};
use crate::spec::model::{Budget, Need, Repeat, SIZE, Step, ValueKind, Var};
use crate::spec::span::Span;

/// A name that only bounds other values, as `n` does vertices, is taken for a number of things
/// (and so for a size) if it stays under this.
const MOST_THINGS: i128 = 1_000_000;

#[derive(Default)]
pub struct Survey {
    pub vars: Vec<Var>,
    pub spans: Vec<Span>,
    pub needs: Vec<Need>,
    pub counts: Vec<Expr>,
    pub has_dead_ends: bool,
    /// The conditions under which the current step is not reached.
    pub escapes: Vec<Expr>,
    /// The named positions that the current step lies within.
    pub positions: Vec<Slot>,
    /// The innermost repeat around the current step, or 0.
    pub within: Slot,
    /// How many repeats lie around each name.
    depths: Vec<usize>,
    /// The current step may be on a line that must differ from a terminator.
    watched: bool,
}

impl Survey {
    pub fn of(steps: &[Step], vars: Vec<Var>, spans: Vec<Span>) -> Self {
        let depths = vec![0; vars.len()];
        let mut survey = Self {
            vars,
            spans,
            depths,
            ..Self::default()
        };
        survey.steps(steps, 0);
        survey.spread_sizes();
        for var in &mut survey.vars {
            choose_pace(var);

            survey.has_dead_ends |= var.role.stepwise || !var.holes.is_empty();
        }
        survey
    }

    fn steps(&mut self, steps: &[Step], depth: usize) {
        self.pair_coordinates(steps);
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Value(slot) => {
                    self.watch(*slot, &steps[index + 1..]);
                    self.value(*slot, depth);
                }
                Step::EndLine => self.watched = false,
                Step::Repeat(repeat) => self.repeat(repeat, depth),
                Step::If {
                    condition,
                    then,
                    otherwise,
                    ..
                } => {
                    self.mark_used(condition);
                    self.unless(condition.clone().negated(), |it| it.steps(then, depth));
                    self.unless(condition.clone(), |it| it.steps(otherwise, depth));
                }
                Step::Require {
                    condition,
                    complaint,
                    ..
                } => {
                    self.mark_used(condition);
                    // Names from before the block are chosen too early to know its part of a budget.
                    let is_hidden = |slot: Slot| self.vars[slot].kind == ValueKind::Hidden;
                    let first = if condition.names().into_iter().any(is_hidden) {
                        self.within
                    } else {
                        0
                    };
                    self.need(condition.clone(), first..Slot::MAX, complaint.clone());
                }
            }
        }
    }

    /// Surveys what is passed over when `escape` holds.
    fn unless(&mut self, escape: Expr, survey: impl FnOnce(&mut Self)) {
        let stays_watched = self.watched && escape.span(&self.spans).hi == 1;
        self.escapes.push(escape);
        survey(self);
        self.escapes.pop();
        self.watched |= stays_watched;
    }

    /// Surveys what is done `count` times.
    fn each(&mut self, count: &Expr, position: Option<Slot>, survey: impl FnOnce(&mut Self)) {
        let outer = self.positions.len();
        if let Some(slot) = position {
            self.mark_used(&self.vars[slot].lo.clone());
            self.positions.push(slot);
        }
        self.unless(count.clone().at_most(Expr::Number(0)), survey);
        self.positions.truncate(outer);
    }

    /// Marks a name that may be on the first line of a block with a terminator.
    fn watch(&mut self, slot: Slot, after: &[Step]) {
        if self.watched {
            let next = after
                .iter()
                .find(|step| !matches!(step, Step::Require { .. }));
            let var = &mut self.vars[slot];
            var.role.used = true;
            var.role.kept = var.is_word() || var.list.is_some();
            var.role.ends_line = !var.role.kept && matches!(next, Some(Step::EndLine));
        }
    }

    fn value(&mut self, slot: Slot, depth: usize) {
        let var = self.vars[slot].clone();
        self.depths[slot] = depth;
        var.limits().for_each(|limit| self.mark_used(limit));
        for bound in var.hi.names() {
            if var.list.is_some() || self.depths[bound] < depth {
                self.mark_number_of_things(bound);
            }
        }
        if var.is_word() {
            self.vars[slot].role.sized = true;
            self.count(&var.lo, var.line);
        }
        match &var.list {
            Some(list) => {
                self.count(&list.count, var.line);
                self.each(&list.count, list.position, |it| it.need_room(slot, &var));
            }
            None => self.need_room(slot, &var),
        }
    }

    fn repeat(&mut self, repeat: &Repeat, depth: usize) {
        if let Some(open) = &repeat.open {
            self.value(open.count, depth);
        }
        self.count(&repeat.count, repeat.line);
        for budget in &repeat.budgets {
            self.budget(repeat, budget);
        }
        if let Some(graph) = &repeat.graph {
            for slot in graph.last_vertex.names() {
                self.vars[slot].role.sized = true;
            }
            for end in graph.ends {
                let role = &mut self.vars[end].role;
                (role.used, role.vertex) = (true, true);
            }
        }
        for &slot in repeat.tuples.iter().flat_map(|tuple| &tuple.names) {
            let var = &mut self.vars[slot];
            (var.role.used, var.role.unique) = (true, true);
        }
        for &slot in &repeat.sorted {
            let role = &mut self.vars[slot].role;
            (role.used, role.sorted) = (true, true);
        }
        let has_terminator = repeat.terminator().is_some();
        let has_clauses =
            repeat.graph.is_some() || !repeat.tuples.is_empty() || !repeat.sorted.is_empty();
        self.has_dead_ends |= has_clauses || has_terminator;
        self.each(&repeat.count, repeat.position, |it| {
            repeat
                .tuples
                .iter()
                .for_each(|tuple| it.need_tuples(repeat, tuple));
            it.watched |= has_terminator;
            let outer = std::mem::replace(&mut it.within, repeat.slot);
            it.steps(&repeat.body, depth + 1);
            it.within = outer;
        });
    }

    fn budget(&mut self, repeat: &Repeat, budget: &Budget) {
        budget
            .least
            .iter()
            .chain(&budget.most)
            .for_each(|limit| self.mark_used(limit));
        self.need_funds(repeat, budget);
        // The names of an inner repeat are given shares of their own.
        let inner = budget
            .cost
            .names()
            .into_iter()
            .find_map(|slot| match self.vars[slot].kind {
                ValueKind::Subtotal(inner) => Some(inner),
                _ => None,
            });
        self.wish(
            budget.cost.clone(),
            budget.share,
            repeat.slot..inner.unwrap_or(Slot::MAX),
        );
        let Some(limit) = &budget.most else { return };
        let (cost, limit) = (budget.cost.span(&self.spans), limit.span(&self.spans));
        if cost.lo >= 0 {
            self.spans[budget.room].hi = limit.hi;
        }
        let mut spenders = budget.cost.names();
        spenders.retain(|&slot| slot > repeat.slot && !self.vars[slot].is_derived());
        if budget.least.is_some() || spenders.is_empty() && inner.is_none() {
            return;
        }
        if let Expr::Name(count) = repeat.count {
            let blocks = limit.hi.saturating_sub(1) / cost.hi.max(1);
            let enough = &mut self.vars[count].role.enough;
            *enough = (*enough).max(Some(blocks + 1));
        }
        for &slot in &spenders {
            self.mark_number_of_things(slot);
            if spenders.iter().any(|&other| other > slot) {
                let later_most = cost.hi / self.spans[slot].hi.max(1);
                self.vars[slot].role.enough = Some(limit.hi / later_most.max(1));
            }
        }
    }

    fn count(&mut self, count: &Expr, line: u64) {
        self.mark_used(count);
        for slot in count.names() {
            self.vars[slot].role.sized = true;
        }
        if matches!(count, Expr::Apply(..)) {
            self.wish(count.clone(), SIZE, 0..Slot::MAX);
        }
        let complaint = format!("the count on line {line} of the spec is negative");
        self.need(
            Expr::Number(0).at_most(count.clone()),
            0..Slot::MAX,
            complaint,
        );
        self.counts.push(count.clone());
    }

    /// Two numbers side by side with the same bounds may be a point.
    fn pair_coordinates(&mut self, mut steps: &[Step]) {
        while let [first, rest @ ..] = steps {
            steps = rest;
            if let (Step::Value(x), [Step::Value(y), rest @ ..]) = (first, rest) {
                let [a, b] = [*x, *y].map(|slot| &self.vars[slot]);
                let single = |var: &Var| var.is_number() && var.list.is_none();
                if single(a) && single(b) && a.lo == b.lo && a.hi == b.hi {
                    (self.vars[*x].role.axis, self.vars[*y].role.axis) = (Some(0), Some(1));
                    steps = rest;
                }
            }
        }
    }

    fn mark_used(&mut self, expr: &Expr) {
        for slot in expr.names() {
            self.vars[slot].role.used = true;
        }
    }

    fn mark_number_of_things(&mut self, slot: Slot) {
        let (span, var) = (self.spans[slot], &mut self.vars[slot]);
        let is_single =
            var.list.is_none() && !matches!(var.kind, ValueKind::Measure(_) | ValueKind::Choice(_));
        var.role.sized |= is_single && span.lo >= 0 && span.hi <= MOST_THINGS;
    }

    /// The bounds of a size are sizes too.
    fn spread_sizes(&mut self) {
        for slot in (0..self.vars.len()).rev() {
            if self.vars[slot].role.sized {
                for floor in self.vars[slot].lo.names() {
                    self.vars[floor].role.sized = true;
                }
                for ceiling in self.vars[slot].hi.names() {
                    self.mark_number_of_things(ceiling);
                }
            }
        }
    }
}

/// Decides which checks the walk can pass over: whether a value has rules beyond its bounds,
/// whether a list or word goes one item at a time, and whether the items matter later.
fn choose_pace(var: &mut Var) {
    let is_word = var.is_word();
    let role = &mut var.role;
    let is_in_clause = role.vertex || role.unique || role.sorted;
    role.has_rules =
        is_in_clause || role.ends_line || !role.needs.is_empty() || var.grammar.is_some();
    role.kept |= var.indexed || is_word && role.unique;
    let is_examined = role.kept || !var.measures.is_empty();
    role.stepwise = is_examined || var.grammar.is_some();
    if let Some(list) = &var.list {
        role.stepwise |= list.position.is_some() || !var.holes.is_empty();
        role.used = is_examined || role.stepwise && (list.distinct || list.sorted);
    } else {
        role.used |= role.stepwise;
    }
}
