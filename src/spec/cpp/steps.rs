//! The C++ for steps, among them a repeat with its clauses.

use super::code::{Code, Rule, listed, quoted};
use crate::spec::model::{Condition, Repeat, RowRule, Step, ValueKind};

impl Code<'_> {
    pub fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Value(slot) => self.value(*slot),
                Step::EndLine => self.line("end_line();"),
                Step::Repeat(repeat) => self.repeat(repeat),
                Step::If(Condition { expr, .. }, [then, otherwise]) => {
                    self.line(format!("if ({}) {{", self.condition(expr)));
                    self.steps(then);
                    if !otherwise.is_empty() {
                        self.line("} else {");
                        self.steps(otherwise);
                    }
                    self.line("}");
                }
                Step::Require(Condition { expr, .. }, complaint) => {
                    // A block's part of a total is only for finding a fault sooner.
                    let mut names = expr.names().into_iter();
                    if !names.any(|slot| self.vars[slot].kind == ValueKind::Hidden) {
                        let (holds, reason) = (self.condition(expr), quoted(complaint));
                        self.line(format!("require({holds}, {reason});"));
                    }
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let head = match &repeat.open {
            Some(open) => {
                let (name, counts) = (self.name(open.count), self.bounds(open.count, None));
                self.line(match open.terminator.as_ref().map(quoted) {
                    Some(line) => format!("BlocksUntil {name}({counts}, {line});"),
                    None => format!("BlocksToEnd {name}({counts});"),
                });
                format!("while ({name}.next())")
            }
            None => self.loop_head(repeat.slot, &repeat.count, repeat.position),
        };
        self.each_turn(&head, &self.clauses(repeat), |code| {
            code.steps(&repeat.body)
        });
    }

    fn clauses(&self, repeat: &Repeat) -> Vec<Rule> {
        let mut rules = Vec::new();
        for budget in &repeat.budgets {
            // An inner repeat has no limits, and leaves its total for the outer one to add up.
            let [least, most] = [&budget.least, &budget.most].map(|limit| match limit {
                Some(limit) if budget.subtotal.is_none() => self.number(limit),
                _ => "{}".to_owned(),
            });
            let settings = format!("{}, {least}, {most}", quoted(&budget.complaint));
            let slot = budget.subtotal.unwrap_or(budget.floor);
            rules.push(Rule::new(
                "Total",
                slot,
                settings,
                self.number(&budget.cost),
            ));
        }
        for (index, tuple) in repeat.tuples.iter().enumerate() {
            let names = tuple.names.iter().map(|&slot| self.name(slot));
            let parts = names.chain(tuple.formulas.iter().map(|it| self.number(it)));
            let id = format!("{}x{index}", repeat.slot);
            rules.push(Rule::new("Distinct", id, "", listed(parts)));
        }
        rules.extend((repeat.sorted.iter()).flat_map(|&slot| self.order(slot, self.name(slot))));
        for &slot in &repeat.rows {
            let is_distinct = self.vars[slot].row_rule == Some(RowRule::Distinct);
            let class = if is_distinct {
                "DistinctRows"
            } else {
                "Symmetric"
            };
            rules.push(Rule::new(class, slot, "", self.name(slot)));
        }
        if let Some(graph) = &repeat.graph {
            let flags = [
                graph.simple.then_some("Graph::simple"),
                graph.connected.then_some("Graph::connected"),
                graph.acyclic.then_some("Graph::dag"),
                graph.reachable.then_some("Graph::reachable"),
                graph.route.then_some("Graph::route"),
            ];
            let flags = Vec::from_iter(flags.into_iter().flatten()).join(" | ");
            let [first, last] = [&graph.first_vertex, &graph.last_vertex].map(|it| self.number(it));
            let ends = listed(graph.directed(graph.ends).map(|end| self.name(end)));
            rules.push(Rule::new(
                "Graph",
                repeat.slot,
                listed([first, last, flags]),
                ends,
            ));
        }
        rules
    }
}
