//! Mistakes in values: a wrong start, an infinity that can be reached, and too small an array.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::{Mutator, is_constant};
use crate::harden::mutants::Mistake;
use crate::harden::mutants::syntax::{ancestors, is_field, parts};

/// In lower case.
static INFINITY: LazyLock<Regex> = LazyLock::new(|| {
    let names = r#"l?inf|infinity|oo|math\.inf|float\(['"]inf['"]\)"#;
    let limits = r"(int|llong)_(max|min)|(integer|long)\.(max|min)_value";
    Regex::new(&format!("^({names}|{limits})$")).expect("a valid pattern")
});
/// Half of a smaller array is not a mistake that anybody makes.
const SMALLEST_ARRAY: u64 = 8;
/// A larger number is a bound or a modulus.
const LARGEST_START: f64 = 1e6;
/// About what 32 bits hold.
const SMALLEST_INFINITY: f64 = 4e9;

impl Mutator<'_> {
    pub(super) fn change_start_value(&mut self, node: Node) -> Option<()> {
        let text = self.syntax.text(node);
        if self.is_infinity(node) {
            return self.change_infinity(node);
        }
        if !self.is_start_value(node)? {
            return None;
        }
        let others = match (text, self.syntax.number(node)) {
            ("true", _) => vec!["false".into()],
            ("false", _) => vec!["true".into()],
            ("True", _) => vec!["False".into()],
            ("False", _) => vec!["True".into()],
            (_, Some(value)) if value.abs() > LARGEST_START => Vec::new(),
            (_, Some(value @ (0.0 | -1.0))) => vec![(value + 1.0).to_string()],
            (_, Some(value)) => vec!["0".into(), (value + 1.0).to_string()],
            // As in `best = a[0]`.
            _ if text.ends_with("[0]") && text.matches('[').count() == 1 => vec!["0".into()],
            _ => Vec::new(),
        };
        for other in others {
            self.add(Mistake::StartValue, node, other);
        }
        Some(())
    }

    fn is_start_value(&self, node: Node) -> Option<bool> {
        let syntax = self.syntax;
        let parent = node.parent()?;
        let is_last = || parts(parent).last() == Some(&node);
        Some(match parent.kind() {
            "init_declarator" | "variable_declarator" => is_field(node, "value"),
            "assignment" => is_field(node, "right"),
            "assignment_expression" => {
                is_field(node, "right") && syntax.field_text(parent, "operator") == "="
            }
            "expression_list" => is_field(parent, "right"),
            "list" => is_field(parent, "left"),
            "return_statement" => !ancestors(parent).any(|it| {
                it.kind() == "function_definition"
                    && syntax.field_text(it, "declarator").starts_with("main")
            }),
            "argument_list" if is_last() && parts(parent).len() > 1 => {
                let owner = parent.parent()?;
                let callee = syntax.callee(owner).map(|it| syntax.text(it));
                owner.kind() == "init_declarator" || matches!(callee, Some("fill" | "assign"))
            }
            _ => false,
        })
    }

    fn is_infinity(&self, node: Node) -> bool {
        let text = self.syntax.text(node).to_lowercase();
        let fields = ["name", "field", "attribute", "declarator", "left"];
        let is_operand = (node.parent()).is_none_or(|it| it.kind().starts_with("binary"));
        let is_named = || !is_operand && fields.iter().any(|field| is_field(node, field));
        let number = self.syntax.number(node);
        let is_huge = number.is_some_and(|it| it.abs() > SMALLEST_INFINITY);
        is_huge || text.replace(' ', "") == "10**18" || (INFINITY.is_match(&text) && !is_named())
    }

    fn change_infinity(&mut self, node: Node) -> Option<()> {
        let text = self.syntax.text(node).to_lowercase();
        let is_low = text.contains("min") || text.starts_with('-');
        let parent = node.parent()?;
        if is_low {
            self.add(Mistake::StartValue, node, "0");
        } else if self.syntax.text(parent) == format!("-{}", self.syntax.text(node)) {
            self.add(Mistake::StartValue, parent, "0");
        }
        let reachable = format!("{}1000000000", if is_low { "-" } else { "" });
        self.add_everywhere(Mistake::NarrowerInteger, node, reachable);
        Some(())
    }

    /// An array of fixed size is halved. One that grows with the input stops at half the largest.
    pub(super) fn change_array_size(&mut self, node: Node) -> Option<()> {
        let syntax = self.syntax;
        let declares_vector = |it| syntax.field_text(it, "type").contains("vector<");
        let size = match node.kind() {
            "array_declarator" => node.child_by_field_name("size")?,
            "dimensions_expr" => node.named_child(0)?,
            "binary_operator" if node.child_by_field_name("left")?.kind() == "list" => {
                let repeats = syntax.field_text(node, "operator") == "*";
                node.child_by_field_name("right").filter(|_| repeats)?
            }
            "init_declarator" if declares_vector(node.parent()?) => {
                let arguments = node.child_by_field_name("value")?;
                let first = arguments.named_child(0)?;
                let is_count = arguments.kind() == "argument_list"
                    && !syntax.text(first).contains("begin")
                    && self.is_evaluated_at_run_time(node);
                is_count.then_some(first)?
            }
            _ => return None,
        };
        if (syntax.number(size)).is_some_and(|it| it < SMALLEST_ARRAY as f64) {
            return None;
        }
        let operand = syntax.operand(size);
        let smaller = if is_constant(&operand) || !self.is_evaluated_at_run_time(node) {
            format!("{operand} {} 2", if self.is_python() { "//" } else { "/" })
        } else {
            let most = self.largest_size.filter(|&it| it >= SMALLEST_ARRAY)? / 2;
            match self.is_python() {
                true => format!("min({operand}, {most})"),
                false => format!("{operand} < {most} ? {operand} : {most}"),
            }
        };
        self.add_everywhere(Mistake::SmallerArray, size, smaller);
        Some(())
    }
}
