//! The clause `sum(cost) <= limit`. It becomes a `Budget`, and steps that hold each block to its
//! part. If the cost is of names in an inner repeat, the part of each outer block is in turn a
//! budget for the inner ones.

use super::lexer::Token;
use super::parser::Parser;
use crate::error::Result;
use crate::spec::model::{Budget, Expr, Measure, Repeat, Slot, Step, ValueKind, Var, inputs_of};

/// `Budget::floor`, `room` and `share`.
pub const SLOTS_PER_BUDGET: usize = 3;

/// A name in a repeat's block, and the index of each inner repeat on the way to it.
type BlockName = (Slot, Vec<usize>);

impl<'t> Parser<'t> {
    pub fn budget(&mut self, start: Token<'t>, repeat: &mut Repeat) -> Result<()> {
        let (cost, path) = self.cost(start, repeat)?;
        self.expect(")")?;
        let is_sign = ["<=", "==", ">="].contains(&self.peek().text);
        let sign = self.take_if(is_sign, "`<=`, `==` or `>=`")?.text;
        let first = self.peek();
        let limit = self.arithmetic()?;
        let is_outer = limit.names().iter().all(|&slot| slot <= repeat.slot);
        let message = "the limit can only use names from before the repeat";
        first.ensure(is_outer, message)?;
        let floor = repeat.slot + 1 + SLOTS_PER_BUDGET * repeat.budgets.len();
        let budget = Budget {
            cost,
            least: (sign != "<=").then(|| limit.clone()),
            most: (sign != ">=").then_some(limit),
            complaint: format!("`{}` does not hold", self.text_since(start)),
            floor,
            room: floor + 1,
            share: floor + 2,
            ..Budget::default()
        };
        self.impose(start, budget, repeat, &path)
    }

    /// Also gives the path to the repeat whose blocks each add the cost once.
    fn cost(&mut self, start: Token, repeat: &Repeat) -> Result<(Expr, Vec<usize>)> {
        let declared = block_names(repeat, &[]);
        let scope = self.scope.len();
        // Names that are in scope already come first, and so win.
        self.scope.extend(declared.iter().map(|(slot, _)| slot));
        let cost = match self.lone_array() {
            Some(array) => self.measure(start, array, Measure::Sum)?,
            None => self.arithmetic()?,
        };
        self.scope.truncate(scope);
        let names = cost.names();
        let mut used = declared.clone();
        used.retain(|(owner, _)| names.iter().any(|&slot| self.stands_for(*owner, slot)));
        let path = used.last().map_or(Vec::new(), |(_, path)| path.clone());
        for (slot, own_path) in used {
            let name = &self.vars[slot].name;
            let namesakes = declared.iter().filter(|it| self.vars[it.0].name == *name);
            let twice = format!("two repeats within this one declare `{name}`; rename one");
            start.ensure(own_path.is_empty() || namesakes.count() == 1, twice)?;
            let apart = format!("no one block knows `{name}` and the other names of this sum");
            start.ensure(path.starts_with(&own_path), apart)?;
        }
        Ok((cost, path))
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
            let mut handed_down = budget.clone();
            handed_down.least = floor;
            handed_down.most = room;
            self.impose(start, handed_down, inner, path)?;
            budget.cost = Expr::Name(self.subtotal(inner));
        } else {
            let last = budget.cost.names().into_iter().max().unwrap_or(0);
            let declares_it =
                |it: &Step| matches!(it, Step::Value(slot) if self.stands_for(*slot, last));
            let Some(position) = repeat.body.iter().position(declares_it) else {
                return start.refuse("a sum needs a name that the block declares");
            };
            let above = floor.map(|floor| floor.at_most(&budget.cost));
            let below = room.map(|room| budget.cost.at_most(room));
            for condition in above.into_iter().chain(below) {
                let step = Step::Require(condition, start.line, budget.complaint.clone());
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
        let total = inner.count.times(&budget.cost);
        let kind = ValueKind::Subtotal(inner.slot);
        let slot = self.add_var(Var::new("", inner.line, kind, total.clone(), total));
        *budget.subtotal.insert(slot)
    }
}

/// The names of its block and of the repeats within, in order. `path` leads to `repeat`.
fn block_names(repeat: &Repeat, path: &[usize]) -> Vec<BlockName> {
    let mut names = Vec::from_iter(repeat.position.map(|slot| (slot, path.to_vec())));
    for (index, step) in repeat.body.iter().enumerate() {
        match step {
            Step::Value(slot) => names.push((*slot, path.to_vec())),
            Step::Repeat(inner) => names.extend(block_names(inner, &[path, &[index]].concat())),
            _ => {}
        }
    }
    names
}
