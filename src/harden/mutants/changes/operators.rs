//! Mistakes in operators and calls: comparisons, ends that are off by one, and overflow.

use tree_sitter::Node;

use super::Mutator;
use crate::harden::mutants::Mistake::{self, Comparison, MinForMax, NarrowerInteger, OffByOne};
use crate::harden::mutants::syntax::{ancestors, is_field, parts};

/// Operators and functions of which each may be written for the other.
const COUNTERPARTS: [(&str, &str, Mistake); 14] = [
    ("<", "<=", Comparison),
    (">", ">=", Comparison),
    ("==", "!=", Comparison),
    ("lower_bound", "upper_bound", Comparison),
    ("bisect_left", "bisect_right", Comparison),
    ("floor", "lower", Comparison),
    ("floorKey", "lowerKey", Comparison),
    ("floorEntry", "lowerEntry", Comparison),
    ("ceiling", "higher", Comparison),
    ("ceilingKey", "higherKey", Comparison),
    ("ceilingEntry", "higherEntry", Comparison),
    ("min", "max", MinForMax),
    ("fmin", "fmax", MinForMax),
    ("min_element", "max_element", MinForMax),
];

impl Mutator<'_> {
    pub(super) fn change_operator(&mut self, node: Node) -> Option<()> {
        let syntax = self.syntax;
        if matches!(node.kind(), "binary_expression" | "comparison_operator") {
            // Python chains them, as in `0 <= i < n`.
            for operator in node.children(&mut node.walk()) {
                self.swap(node, operator);
            }
        }
        if !["binary_expression", "binary_operator", "boolean_operator"].contains(&node.kind()) {
            return None;
        }
        let left = node.child_by_field_name("left")?;
        let right = node.child_by_field_name("right")?;
        let operator = syntax.field_text(node, "operator");
        let is_loop_test = is_field(node, "condition") && node.parent()?.kind() == "for_statement";
        let step = syntax.number(right).filter(|it| (1.0..=9.0).contains(it));
        match (operator, step) {
            ("&&" | "||" | "and" | "or", _) => {
                self.add(Comparison, node, syntax.text(left));
                self.add(Comparison, node, syntax.text(right));
            }
            ("<" | ">", _) if is_loop_test => {
                let sign = if operator == "<" { '-' } else { '+' };
                let sooner = format!("{} {sign} 1", syntax.operand(right));
                self.add_within(OffByOne, node, right, &sooner);
            }
            ("+" | "-", Some(1.0)) => self.add(OffByOne, node, syntax.text(left)),
            ("+" | "-", Some(it)) => {
                self.add_within(OffByOne, node, right, &(it - 1.0).to_string())
            }
            ("+" | "-" | "*" | "**", _) => self.narrow(node),
            // In C++ this is mostly output.
            ("<<", _) if syntax.number(left).is_some() => self.narrow(node),
            ("/" | "//" | "%", _) if left.kind() == "identifier" => self.narrow(left),
            _ => {}
        }
        Some(())
    }

    pub(super) fn change_call(&mut self, call: Node) -> Option<()> {
        let syntax = self.syntax;
        let callee = syntax.callee(call)?;
        let name = syntax.text(callee);
        let arguments = parts(call.child_by_field_name("arguments")?);
        // `Math.floor` and `str.lower` search nothing.
        let is_namesake = matches!(name, "floor" | "lower")
            && (self.is_python() || ["", "Math"].contains(&syntax.field_text(call, "object")));
        if !is_namesake {
            self.swap(call, callee);
        }
        match (name, &arguments[..]) {
            // A choice that is not made, as in a greedy solution.
            ("min" | "max", &[first, second]) if second.kind() != "keyword_argument" => {
                self.add(MinForMax, call, syntax.operand(first));
                self.add(MinForMax, call, syntax.operand(second));
            }
            ("sum" | "accumulate", [_, ..]) => self.narrow(call),
            ("range", &[end]) if self.is_python() => {
                self.add(OffByOne, end, format!("1, {}", syntax.text(end)));
                self.shift(end, '-');
            }
            ("range", &[start, end, ..]) if self.is_python() => {
                self.shift(start, '+');
                // An end such as `n + 1` has its mutant already.
                if end.kind() != "binary_operator" {
                    self.shift(end, '-');
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Writes the counterpart of `word`, if it has one.
    fn swap(&mut self, node: Node, word: Node) {
        let text = self.syntax.text(word);
        let pair = COUNTERPARTS.iter().find(|it| it.0 == text || it.1 == text);
        if let Some(&(one, other, mistake)) = pair {
            self.add_within(mistake, node, word, if text == one { other } else { one });
        }
    }

    fn shift(&mut self, bound: Node, sign: char) {
        let shifted = format!("{} {sign} 1", self.syntax.operand(bound));
        self.add(OffByOne, bound, shifted);
    }

    fn narrow(&mut self, node: Node) {
        let mut around = ancestors(node).take(3).map(|it| it.kind());
        let is_position = around.any(|it| it == "array_access" || it.starts_with("subscript"));
        let is_list = parts(node).iter().any(|it| it.kind() == "list");
        if !is_position && !is_list && self.may_be_wide(node) {
            let narrowed = self.narrowed(self.syntax.text(node));
            self.add(NarrowerInteger, node, narrowed);
        }
    }
}
