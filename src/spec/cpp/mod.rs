//! A spec as a standalone validator in C++17, for contest systems that require one.
//!
//! It shares no logic with the walk, and a test holds the two to the same answers. `helpers.hpp`
//! is in sections, each emitted only if the code after it has one of the words on its `//:` line.

mod code;
mod values;

use super::model::{Repeat, RowRule, Spec, Step, is_budget_check};
use code::{Code, Rule, listed, quoted};

/// The exit codes of a validator.
#[derive(Clone, Copy)]
pub enum ValidatorExits {
    /// 0 for a valid input, and 1 for an invalid one.
    Plain,
    /// 42 and 43.
    Kattis,
}

impl Spec {
    /// It takes ranges as its arguments.
    pub fn cpp_validator(&self, exits: ValidatorExits) -> String {
        let (valid, invalid) = match exits {
            ValidatorExits::Plain => (0, 1),
            ValidatorExits::Kattis => (42, 43),
        };
        let names = listed(self.targets().iter().map(quoted));
        with_helpers(format!(
            "{}\nconst int EXIT_VALID = {valid}, EXIT_INVALID = {invalid};\n\
             const std::vector<std::string> RANGE_NAMES{{{names}}};\n\n{}",
            self.cpp_function(),
            include_str!("main.cpp")
        ))
    }

    /// `read_input()`, which throws `Invalid`.
    pub(super) fn cpp_function(&self) -> String {
        let mut code = Code::new(&self.vars);
        code.line("void read_input() {");
        code.steps(&self.steps);
        code.line("end_input();");
        code.line("}");
        code.text
    }
}

/// The sections are gone through from the last, so that one can ask for an earlier one.
pub(super) fn with_helpers(mut program: String) -> String {
    for section in include_str!("helpers.hpp").rsplit("\n//: ") {
        let (words, text) = section.split_once('\n').unwrap_or_default();
        if words.starts_with("//") {
            program = format!("{section}\n{program}");
        } else if words.split(' ').any(|word| program.contains(word)) {
            program = format!("{text}\n{program}");
        }
    }
    program
}

impl Code<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Value(slot) => self.value(*slot),
                Step::EndLine => self.line("end_line();"),
                Step::Repeat(repeat) => self.repeat(repeat),
                Step::If(expr, _, [then, otherwise]) => {
                    self.line(format!("if ({}) {{", self.condition(expr)));
                    self.steps(then);
                    if !otherwise.is_empty() {
                        self.line("} else {");
                        self.steps(otherwise);
                    }
                    self.line("}");
                }
                // A block's part of a total is only for finding a fault sooner.
                Step::Require(expr, ..) if is_budget_check(expr, self.vars) => {}
                Step::Require(expr, _, complaint) => {
                    let holds = self.condition(expr);
                    let reason = quoted(complaint);
                    self.line(format!("require({holds}, {reason});"));
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let head = match &repeat.open {
            Some(open) => {
                let name = self.name(open.count);
                let counts = self.bounds(open.count, None);
                self.line(match open.terminator.as_ref().map(quoted) {
                    Some(line) => format!("BlocksUntil {name}({counts}, {line});"),
                    None => format!("BlocksToEnd {name}({counts});"),
                });
                format!("while ({name}.next())")
            }
            None => self.loop_head(repeat.slot, &repeat.count, repeat.position),
        };
        self.each_turn(&head, &self.clauses(repeat), |it| it.steps(&repeat.body));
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
            let id = budget.subtotal.unwrap_or(budget.floor);
            let cost = self.number(&budget.cost);
            rules.push(Rule::new("Total", id, &settings, &cost));
        }
        for (index, tuple) in repeat.tuples.iter().enumerate() {
            let names = tuple.names.iter().map(|&slot| self.name(slot));
            let parts = names.chain(tuple.formulas.iter().map(|it| self.number(it)));
            let id = format!("{}x{index}", repeat.slot);
            rules.push(Rule::new("Distinct", id, "", &listed(parts)));
        }
        rules.extend((repeat.sorted.iter()).flat_map(|&slot| self.order(slot, &self.name(slot))));
        for &slot in &repeat.rows {
            let class = match self.vars[slot].row_rule {
                Some(RowRule::Distinct) => "DistinctRows",
                _ => "Symmetric",
            };
            rules.push(Rule::new(class, slot, "", &self.name(slot)));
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
            let [first, last] = graph.vertices.each_ref().map(|it| self.number(it));
            let ends = listed(graph.directed(graph.ends).map(|end| self.name(end)));
            let settings = listed([first, last, flags]);
            rules.push(Rule::new("Graph", repeat.slot, &settings, &ends));
        }
        rules
    }
}
