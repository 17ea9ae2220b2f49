//! The clause `sum(cost) <= limit`. It becomes a `Budget`, and steps that hold each block to its
//! part. If the cost is of names in an inner repeat, the part of each outer block is in turn a
//! budget for the inner ones.

use super::parser::Parser;
use super::tokens::Token;
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{Budget, Measure, Repeat, Step, ValueKind, Var, inputs_of};

/// `Budget::floor`, `room` and `share`.
pub const SLOTS_A_BUDGET: usize = 3;

/// A name in a repeat's block, and the index of each inner repeat on the way to it.
struct BlockName {
    slot: Slot,
    path: Vec<usize>,
}

impl Parser<'_> {
    pub fn budget(&mut self, repeat: &mut Repeat) -> Result<()> {
        let start = self.tokens.take();
        self.tokens.expect("(")?;
        let (cost, path) = self.cost(start, repeat)?;
        self.tokens.expect(")")?;
        let sign = self.tokens.peek().text;
        if !["<=", "==", ">="].contains(&sign) {
            return self.expected("`<=`, `==` or `>=`");
        }
        self.tokens.take();
        let (limit_start, limit) = (self.tokens.peek(), self.arithmetic()?);
        if limit.names().iter().any(|&slot| slot > repeat.slot) {
            let message = "the limit can only use names from before the repeat";
            return self.refuse(limit_start, message);
        }
        let floor = repeat.slot + 1 + SLOTS_A_BUDGET * repeat.budgets.len();
        let budget = Budget {
            cost,
            least: (sign != "<=").then(|| limit.clone()),
            most: (sign != ">=").then_some(limit),
            complaint: format!("`{}` does not hold", self.tokens.since(start)),
            inputs: Vec::new(),
            floor,
            room: floor + 1,
            share: floor + 2,
            subtotal: None,
        };
        self.impose(start, budget, repeat, &path)
    }

    /// Also gives the path to the repeat whose blocks each add the cost once.
    fn cost(&mut self, start: Token, repeat: &Repeat) -> Result<(Expr, Vec<usize>)> {
        let (declared, scope) = (block_names(repeat, &[]), self.scope.len());
        // Names that are in scope already come first, and so win.
        self.scope.extend(declared.iter().map(|name| name.slot));
        let cost = match self.lone_array() {
            Some(array) => self.measure(start, array, Measure::Sum)?,
            None => self.arithmetic()?,
        };
        self.scope.truncate(scope);
        let names = cost.names();
        let used: Vec<&BlockName> = (declared.iter())
            .filter(|name| names.iter().any(|&slot| self.stands_for(name.slot, slot)))
            .collect();
        let path = used.last().map_or(&[][..], |name| &name.path);
        for name in used {
            let text = &self.vars[name.slot].name;
            let namesakes = declared
                .iter()
                .filter(|it| self.vars[it.slot].name == *text);
            if !name.path.is_empty() && namesakes.count() > 1 {
                let message = format!("two repeats within this one declare `{text}`; rename one");
                return self.refuse(start, message);
            }
            if !path.starts_with(&name.path) {
                let message =
                    format!("no one block knows `{text}` and the other names of this sum");
                return self.refuse(start, message);
            }
        }
        Ok((cost, path.to_vec()))
    }

    /// Whether `slot` is the name `owner`, or a measure of it.
    fn stands_for(&self, owner: Slot, slot: Slot) -> bool {
        slot == owner || self.vars[owner].measures.contains(&slot)
    }

    /// Puts the budget on `repeat`, and hands it down `path` to the block that bears the cost.
    fn impose(
        &mut self,
        start: Token,
        mut budget: Budget,
        repeat: &mut Repeat,
        path: &[usize],
    ) -> Result<()> {
        let floor = budget.least.as_ref().map(|_| Expr::Name(budget.floor));
        let room = budget.most.as_ref().map(|_| Expr::Name(budget.room));
        if let [index, path @ ..] = path
            && let Step::Repeat(inner) = &mut repeat.body[*index]
        {
            let handed_down = Budget {
                least: floor,
                most: room,
                ..budget.clone()
            };
            self.impose(start, handed_down, inner, path)?;
            budget.cost = Expr::Name(self.subtotal(inner));
        } else {
            let last = budget.cost.names().into_iter().max().unwrap_or(0);
            let declares_it =
                |step: &Step| matches!(step, Step::Value(slot) if self.stands_for(*slot, last));
            let Some(position) = repeat.body.iter().position(declares_it) else {
                return self.refuse(start, "a sum needs a name that the block declares");
            };
            let above = floor.map(|floor| floor.at_most(budget.cost.clone()));
            let below = room.map(|room| budget.cost.clone().at_most(room));
            for condition in above.into_iter().chain(below) {
                let step = Step::require(condition, start.line, budget.complaint.clone());
                repeat.body.insert(position + 1, step);
            }
        }
        budget.inputs = inputs_of(&budget.cost, &self.vars);
        repeat.budgets.push(budget);
        Ok(())
    }

    /// A name for the total of the latest budget of `inner`.
    fn subtotal(&mut self, inner: &mut Repeat) -> Slot {
        let budget = inner.budgets.last_mut().expect("one was just handed down");
        let total = inner.count.clone().apply(Op::Multiply, budget.cost.clone());
        let kind = ValueKind::Subtotal(inner.slot);
        let slot = self.add(Var::new("", inner.line, kind, total.clone(), total));
        *budget.subtotal.insert(slot)
    }
}

/// The names of its block and of the repeats within, in order. `path` leads to `repeat`.
fn block_names(repeat: &Repeat, path: &[usize]) -> Vec<BlockName> {
    let named = |slot| BlockName {
        slot,
        path: path.to_vec(),
    };
    let mut names = Vec::from_iter(repeat.position.map(named));
    for (index, step) in repeat.body.iter().enumerate() {
        match step {
            Step::Value(slot) => names.push(named(*slot)),
            Step::Repeat(inner) => names.extend(block_names(inner, &[path, &[index]].concat())),
            _ => {}
        }
    }
    names
}
