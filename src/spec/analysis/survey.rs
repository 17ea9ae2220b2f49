//! One pass over the steps, which gives each name its `NameRole`. A generator lets the names that
//! are sizes grow with the round, and the shrinker lowers them together with what they count.

use crate::spec::model::{
    Budget, Expr, NameRole, Need, Repeat, SIZE, Slot, Span, Step, ValueKind, Var, is_budget_check,
};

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
    /// It is for `Spec::cautious`.
    is_cautious: bool,
}

impl Survey {
    pub fn of(steps: &[Step], vars: &[Var], is_cautious: bool) -> Self {
        let mut survey = Self {
            depths: vec![0; vars.len()],
            is_cautious,
            ..Self::default()
        };
        for mut var in vars.iter().cloned() {
            var.role = NameRole::default();
            var.span = Span::ALL;
            var.span = var.reach(&survey.spans);
            survey.spans.push(var.span);
            survey.vars.push(var);
        }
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
                Step::If(expr, _, [then, otherwise]) => {
                    self.mark_used(expr);
                    self.unless(expr.negated(), |it| it.steps(then, depth));
                    self.unless(expr.clone(), |it| it.steps(otherwise, depth));
                }
                Step::Require(expr, _, complaint) => {
                    self.mark_used(expr);
                    // Names from before the block come too early to know its part of a budget.
                    let is_part = is_budget_check(expr, &self.vars);
                    let first = if is_part { self.within } else { 0 };
                    self.need(expr.clone(), first..Slot::MAX, complaint);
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
        self.unless(count.at_most(0), survey);
        self.positions.truncate(outer);
    }

    /// Marks a name that may be on the first line of a block with a terminator.
    fn watch(&mut self, slot: Slot, after: &[Step]) {
        if self.watched {
            let next = after.iter().find(|step| !matches!(step, Step::Require(..)));
            let var = &mut self.vars[slot];
            var.role.used = true;
            var.role.kept = var.has_parts();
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
            self.mark_sized(&graph.vertices[1]);
            for end in graph.ends {
                let role = &mut self.vars[end].role;
                role.used = true;
                role.vertex = true;
            }
        }
        for tuple in &repeat.tuples {
            tuple.formulas.iter().for_each(|it| self.mark_used(it));
            for &slot in tuple.names.iter().chain(&tuple.last) {
                let role = &mut self.vars[slot].role;
                role.used = true;
                role.unique = true;
            }
        }
        for &slot in &repeat.sorted {
            self.vars[slot].role.used = true;
        }
        self.need_room_for_rows(repeat);
        let has_terminator = repeat.terminator().is_some();
        let has_clauses =
            repeat.graph.is_some() || !repeat.tuples.is_empty() || !repeat.sorted.is_empty();
        self.has_dead_ends |= has_clauses || has_terminator;
        // Only the cautious spec asks that the last block's ranges alone have room for all tuples.
        let last_must_do = repeat.position.filter(|_| self.is_cautious);
        self.each(&repeat.count, last_must_do, |it| it.need_tuples(repeat));
        self.each(&repeat.count, repeat.position, |it| {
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
                if a.is_single_number() && b.is_single_number() && a.lo == b.lo && a.hi == b.hi {
                    self.vars[*x].role.axis = Some(0);
                    self.vars[*y].role.axis = Some(1);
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

    fn mark_sized(&mut self, expr: &Expr) {
        for slot in expr.names() {
            self.vars[slot].role.sized = true;
        }
    }

    fn budget(&mut self, repeat: &Repeat, budget: &Budget) {
        for limit in budget.least.iter().chain(&budget.most) {
            self.mark_used(limit);
        }
        self.need_funds(repeat, budget);
        // The names of an inner repeat are given shares of their own.
        let mut spenders = budget.cost.names();
        let inner = spenders.iter().find_map(|&it| match self.vars[it].kind {
            ValueKind::Subtotal(inner) => Some(inner),
            _ => None,
        });
        let own = repeat.slot..inner.unwrap_or(Slot::MAX);
        self.wish(&budget.cost, budget.share, own);
        let Some(limit) = &budget.most else { return };
        let cost = budget.cost.span(&self.spans);
        let limit = limit.span(&self.spans);
        if cost.lo >= 0 {
            self.spans[budget.room].hi = limit.hi;
        }
        spenders.retain(|&slot| slot > repeat.slot && !self.vars[slot].is_derived());
        if budget.least.is_some() || spenders.is_empty() && inner.is_none() {
            return;
        }
        self.note_enough(repeat, &spenders, cost.hi, limit.hi);
    }

    /// Sets `NameRole::enough` for the names that compete for a budget of `limit`.
    fn note_enough(&mut self, repeat: &Repeat, spenders: &[Slot], most_cost: i128, limit: i128) {
        // A few blocks at their largest spend the budget as well as many small ones do.
        if let Expr::Name(count) = repeat.count {
            let blocks = limit.saturating_sub(1) / most_cost.max(1);
            let enough = &mut self.vars[count].role.enough;
            *enough = (*enough).max(Some(blocks + 1));
        }
        for &slot in spenders {
            self.mark_number_of_things(slot);
            if spenders.iter().any(|&other| other > slot) {
                let later_most = most_cost / self.spans[slot].hi.max(1);
                self.vars[slot].role.enough = Some(limit / later_most.max(1));
            }
        }
    }

    fn count(&mut self, count: &Expr, line: u64) {
        self.mark_used(count);
        self.mark_sized(count);
        if matches!(count, Expr::Apply(..)) {
            self.wish(count, SIZE, 0..Slot::MAX);
        }
        let complaint = format!("the count on line {line} of the spec is negative");
        self.need(Expr::Number(0).at_most(count), 0..Slot::MAX, &complaint);
        self.counts.push(count.clone());
    }

    fn mark_number_of_things(&mut self, slot: Slot) {
        let span = self.spans[slot];
        let var = &mut self.vars[slot];
        let is_single =
            var.list.is_none() && !matches!(var.kind, ValueKind::Measure(_) | ValueKind::Choice(_));
        var.role.sized |= is_single && span.lo >= 0 && span.hi <= MOST_THINGS;
    }

    /// The bounds of a size are sizes too.
    fn spread_sizes(&mut self) {
        for slot in (0..self.vars.len()).rev() {
            if self.vars[slot].role.sized {
                self.mark_sized(&self.vars[slot].lo.clone());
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
    let is_tied = var.keeps_apart() || var.row_rule.is_some();
    var.role.kept |= var.indexed || is_tied || var.role.avoided || var.is_word() && var.role.unique;
    let is_examined = var.is_examined();
    let has_grammar = var.grammar.is_some();
    let role = &mut var.role;
    let is_in_clause = role.vertex || role.unique || var.order.is_some() || is_tied;
    role.has_rules = is_in_clause || role.ends_line || !role.needs.is_empty() || has_grammar;
    role.stepwise = is_examined || has_grammar;
    if let Some(list) = &var.list {
        role.stepwise |= list.position.is_some() || !var.holes.is_empty();
        role.used = is_examined || role.stepwise && (list.distinct || var.order.is_some());
    } else {
        role.used |= role.stepwise;
    }
}
