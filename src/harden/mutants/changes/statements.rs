//! Mistakes in whole statements: one that is left out, a loop that runs once, and a total that overflows.

use std::collections::HashSet;

use tree_sitter::Node;

use super::Mutator;
use crate::compile::words;
use crate::harden::mutants::Mistake;
use crate::harden::mutants::syntax::{Syntax, is_field, parts};
use crate::language::Family;

/// Java does not compile if the assignment to such a variable might not happen.
pub fn declared_unassigned<'a>(syntax: &'a Syntax) -> HashSet<&'a str> {
    let must_be_assigned =
        |it: Node| it.kind() == "local_variable_declaration" || syntax.text(it).contains("final ");
    let is_blank = |node: &Node| {
        syntax.family == Family::Java
            && node.kind() == "variable_declarator"
            && node.child_by_field_name("value").is_none()
            && node.parent().is_some_and(must_be_assigned)
    };
    let blanks = syntax.nodes(|_| false).into_iter().filter(is_blank);
    blanks.map(|it| syntax.field_text(it, "name")).collect()
}

impl Mutator<'_> {
    pub(super) fn change_statement(&mut self, statement: Node) -> Option<()> {
        let can_go = match statement.kind() {
            "expression_statement" => {
                let expression = statement.named_child(0)?;
                self.narrow_total(statement, expression);
                expression.kind() != "string" && !self.gives_first_value(expression)
            }
            "return_statement" | "break_statement" | "continue_statement" => {
                is_special_case(statement)?
            }
            "while_statement" => return self.run_once(statement),
            _ => false,
        };
        let nothing = if self.is_python() { "pass" } else { ";" };
        can_go.then(|| self.add(Mistake::DroppedStatement, statement, nothing))
    }

    fn run_once(&mut self, statement: Node) -> Option<()> {
        let rest = self.syntax.text(statement).strip_prefix("while")?;
        let jumps = words(rest).any(|it| matches!(it, "break" | "continue"));
        (!jumps).then(|| self.add(Mistake::IfForWhile, statement, format!("if{rest}")))
    }

    /// Without such an assignment, the program would fail on any input, or not compile.
    fn gives_first_value(&mut self, expression: Node) -> bool {
        let target = self.syntax.field_text(expression, "left");
        match expression.kind() {
            "assignment" => !target.contains('[') && self.assigned.insert(target),
            "assignment_expression" => self.unassigned.contains(target.trim_start_matches("this.")),
            _ => false,
        }
    }

    fn narrow_total(&mut self, statement: Node, expression: Node) -> Option<()> {
        let syntax = self.syntax;
        let operator = syntax.field_text(expression, "operator");
        let total = expression.child_by_field_name("left")?;
        let term = expression.child_by_field_name("right")?;
        let is_count = operator != "*=" && syntax.number(term).is_some();
        if ["+=", "-=", "*="].contains(&operator) && !is_count && self.may_be_wide(total) {
            let total = syntax.text(total);
            let value = format!("{total} {} {}", &operator[..1], syntax.operand(term));
            let assignment = format!("{total} = {}", self.narrowed(&value));
            self.add_within(Mistake::NarrowerInteger, statement, expression, &assignment);
        }
        Some(())
    }
}

/// Whether a jump ends an `if` with no `else`, so that the program has a way on without it.
fn is_special_case(jump: Node) -> Option<bool> {
    let parent = jump.parent()?;
    let ends_block = matches!(parent.kind(), "block" | "compound_statement")
        && parts(parent).last() == Some(&jump);
    let branch = if ends_block { parent } else { jump };
    let other_branch = branch.parent()?.child_by_field_name("alternative");
    Some(is_field(branch, "consequence") && other_branch.is_none())
}
