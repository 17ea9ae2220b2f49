//! One pass over the steps, which gives each name its `NameRole`.

use crate::spec::expr::{Expr, Slot};
use crate::spec::model::{Condition, Need, Repeat, Step, ValueKind, Var};
use crate::spec::span::Span;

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
                Step::If(Condition { expr, .. }, [then, otherwise]) => {
                    self.mark_used(expr);
                    self.unless(expr.clone().negated(), |it| it.steps(then, depth));
                    self.unless(expr.clone(), |it| it.steps(otherwise, depth));
                }
                Step::Require(Condition { expr, .. }, complaint) => {
                    self.mark_used(expr);
                    // Names from before the block are chosen too early to know its part of a budget.
                    let is_hidden = |slot: Slot| self.vars[slot].kind == ValueKind::Hidden;
                    let first = if expr.names().into_iter().any(is_hidden) {
                        self.within
                    } else {
                        0
                    };
                    self.need(expr.clone(), first..Slot::MAX, complaint.clone());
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
            let next = after.iter().find(|step| !matches!(step, Step::Require(..)));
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
        for &array in &var.avoids {
            self.vars[array].role.avoided = true;
            self.need_room_beside(slot, &var, array);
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
        for tuple in &repeat.tuples {
            tuple.formulas.iter().for_each(|it| self.mark_used(it));
            for &slot in tuple.names.iter().chain(&tuple.last) {
                let role = &mut self.vars[slot].role;
                (role.used, role.unique) = (true, true);
            }
        }
        for &slot in &repeat.sorted {
            self.vars[slot].role.used = true;
        }
        for &slot in &repeat.rows {
            self.need_room_for_rows(repeat, slot);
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

    pub fn mark_used(&mut self, expr: &Expr) {
        for slot in expr.names() {
            self.vars[slot].role.used = true;
        }
    }
}

/// Decides which checks the walk can pass over: whether a value has rules beyond its bounds,
/// whether a list or word goes one item at a time, and whether the items matter later.
fn choose_pace(var: &mut Var) {
    let (is_word, is_tied) = (var.is_word(), var.keeps_apart() || var.row_rule.is_some());
    let role = &mut var.role;
    let is_in_clause = role.vertex || role.unique || var.order.is_some() || is_tied;
    role.has_rules =
        is_in_clause || role.ends_line || !role.needs.is_empty() || var.grammar.is_some();
    role.kept |= var.indexed || is_tied || role.avoided || is_word && role.unique;
    let is_examined = role.kept || !var.measures.is_empty();
    role.stepwise = is_examined || var.grammar.is_some();
    if let Some(list) = &var.list {
        role.stepwise |= list.position.is_some() || !var.holes.is_empty();
        role.used = is_examined || role.stepwise && (list.distinct || var.order.is_some());
    } else {
        role.used |= role.stepwise;
    }
}
