//! The mistakes that a mutant can make, and where in a source each of them fits.

mod operators;
mod statements;
mod values;
mod widths;

use std::collections::HashSet;

use tree_sitter::Node;

use super::mutant::{Mistake, Mutant, SyntaxKind};
use super::syntax::{Syntax, ancestors};
use crate::compile::words;
use crate::language::Family;

/// A longer expression or statement is a table, or a whole function in disguise.
const LONGEST_SITE: usize = 400;

/// In the order of the source; `None` for a language that cannot be mutated. `largest_size` is the
/// most items that an input can have, if that is known.
pub fn mutants_of(source: &str, family: Family, largest_size: Option<u64>) -> Option<Vec<Mutant>> {
    let syntax = &Syntax::parse(source, family)?;
    let mut mutator = Mutator {
        syntax,
        wide_names: widths::wide_names(syntax),
        largest_size,
        assigned: HashSet::new(),
        unassigned: statements::declared_unassigned(syntax),
        mutants: Vec::new(),
    };
    for node in syntax.nodes(|it| syntax.is_inert(it)) {
        // Macros in the place of keywords leave errors in the tree. What is around them is sound.
        if node.has_error() || node.byte_range().len() > LONGEST_SITE {
            continue;
        }
        mutator.change_array_size(node);
        if mutator.is_evaluated_at_run_time(node) {
            mutator.change_operator(node);
            mutator.change_call(node);
            mutator.change_start_value(node);
            mutator.change_statement(node);
        }
    }
    mutator.mutants.sort_by_key(|it| it.sites[0].start);
    Some(mutator.mutants)
}

/// Its `change_` methods each look at one node, and give `None` as soon as it is not their kind.
struct Mutator<'a> {
    syntax: &'a Syntax<'a>,
    wide_names: HashSet<&'a str>,
    largest_size: Option<u64>,
    /// The targets of the assignments so far.
    assigned: HashSet<&'a str>,
    /// Java's variables that are declared without a value.
    unassigned: HashSet<&'a str>,
    mutants: Vec<Mutant>,
}

impl Mutator<'_> {
    fn add(&mut self, mistake: Mistake, node: Node, replacement: impl Into<String>) {
        let syntax_kind = match node.parent() {
            _ if node.kind().ends_with("_statement") => SyntaxKind::Statement,
            Some(parent) if parent.kind() == "array_declarator" => SyntaxKind::Constant,
            _ => SyntaxKind::Expression,
        };
        self.mutants.push(Mutant {
            mistake,
            sites: vec![node.byte_range()],
            replacement: replacement.into(),
            syntax_kind,
        });
    }

    /// One mutant for all the nodes that have this text and get this replacement.
    fn add_everywhere(&mut self, mistake: Mistake, node: Node, replacement: String) {
        let twin = self.mutants.iter_mut().find(|it| {
            (it.mistake, &it.replacement) == (mistake, &replacement)
                && &self.syntax.source[it.sites[0].clone()] == self.syntax.text(node)
        });
        match twin {
            Some(twin) => twin.sites.push(node.byte_range()),
            None => self.add(mistake, node, replacement),
        }
    }

    /// A mutant of `node`, with only `part` of it replaced.
    fn add_within(&mut self, mistake: Mistake, node: Node, part: Node, replacement: &str) {
        let before = &self.syntax.source[node.start_byte()..part.start_byte()];
        let after = &self.syntax.source[part.end_byte()..node.end_byte()];
        self.add(mistake, node, format!("{before}{replacement}{after}"));
    }

    fn is_python(&self) -> bool {
        self.syntax.family == Family::Python
    }

    /// C works out its array sizes, labels and lasting variables as it compiles.
    fn is_evaluated_at_run_time(&self, node: Node) -> bool {
        if !self.syntax.family.is_c_or_cpp() {
            return true;
        }
        let syntax = self.syntax;
        let mut inner = node;
        for outer in ancestors(node) {
            let text = syntax.text(outer);
            let label = outer.child_by_field_name("value");
            match outer.kind() {
                "function_definition" | "lambda_expression" => return true,
                "array_declarator" => return false,
                "case_statement" if label == Some(inner) => return false,
                "declaration" if text.starts_with("static ") => return false,
                "declaration" if text.starts_with("const ") => {
                    return syntax.number(node).is_none() && !is_constant(syntax.text(node));
                }
                _ => inner = outer,
            }
        }
        false
    }
}

/// By custom, the names of constants have no lower-case letter.
fn is_constant(expression: &str) -> bool {
    words(expression).all(|it| it.starts_with(char::is_numeric) || !it.contains(char::is_lowercase))
}
