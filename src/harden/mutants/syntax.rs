//! A parsed source, and the questions whose answers differ between the four grammars.

use tree_sitter::{Node, Parser, Tree};

use crate::compile::words;
use crate::language::Family;
use crate::text::mentions;

/// Calls that check or tidy up, and do not decide the answer.
const HOUSEKEEPING: [&str; 6] = ["assert", "cerr", "close", "free", "reserve", "stderr"];
/// Signs of a statement that tunes the runtime or redirects a stream.
const TUNING: [&str; 5] = [".tie(", "System.err", "recursionlimit", "_stdio", "freopen"];
const QUALIFIERS: [&str; 3] = ["type_qualifier", "storage_class_specifier", "modifiers"];

pub struct Syntax<'a> {
    pub source: &'a str,
    pub family: Family,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    /// `None` for a language that has no parser here.
    pub fn parse(source: &'a str, family: Family) -> Option<Self> {
        let grammar = match family {
            Family::C => tree_sitter_c::LANGUAGE,
            Family::Cpp => tree_sitter_cpp::LANGUAGE,
            Family::Java => tree_sitter_java::LANGUAGE,
            Family::Python => tree_sitter_python::LANGUAGE,
            _ => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        Some(Self {
            source,
            family,
            tree: parser.parse(source, None)?,
        })
    }

    pub fn text(&self, node: Node) -> &'a str {
        &self.source[node.byte_range()]
    }

    /// Empty if the node has no such part.
    pub fn field_text(&self, node: Node, field: &str) -> &'a str {
        (node.child_by_field_name(field)).map_or("", |it| self.text(it))
    }

    pub fn top_level(&self) -> Vec<Node<'_>> {
        parts(self.tree.root_node())
    }

    /// Every node in the order of the text, but for those that `skips`, and all within them.
    pub fn nodes(&self, skips: impl Fn(Node) -> bool) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        let mut pending = vec![self.tree.root_node()];
        while let Some(node) = pending.pop() {
            if !skips(node) {
                nodes.push(node);
                pending.extend(parts(node).into_iter().rev());
            }
        }
        nodes
    }

    /// The node's text, bracketed if an operator beside it could otherwise take it apart.
    pub fn operand(&self, node: Node) -> String {
        let loose = ["binary", "conditional", "ternary", "boolean", "assignment"];
        match loose.iter().any(|kind| node.kind().starts_with(kind)) {
            true => format!("({})", self.text(node)),
            false => self.text(node).to_owned(),
        }
    }

    /// The value of a decimal literal, with any sign and suffix.
    pub fn number(&self, node: Node) -> Option<f64> {
        let digits = self.text(node).trim_end_matches(['l', 'L', 'u', 'U']);
        let digits = digits.replace(['_', '\''], "");
        (digits.trim_start_matches('-')).strip_prefix(|c: char| c.is_ascii_digit())?;
        digits.parse().ok()
    }

    /// The last part of the name that a call calls: `max` in `std::max(a, b)`.
    pub fn callee<'t>(&self, call: Node<'t>) -> Option<Node<'t>> {
        let mut name = match call.kind() {
            "call" | "call_expression" => call.child_by_field_name("function")?,
            "method_invocation" => call,
            _ => return None,
        };
        while let Some(last) = any_field(name, &["name", "field", "attribute"]) {
            name = last;
        }
        Some(name)
    }

    /// Whether nothing in the node could matter to the answer, or be chosen as the program runs.
    pub fn is_inert(&self, node: Node) -> bool {
        let is_marked = |marks: &[&str]| {
            let is_mark = |part: Node| words(self.text(part)).any(|it| marks.contains(&it));
            (parts(node).into_iter()).any(|it| QUALIFIERS.contains(&it.kind()) && is_mark(it))
        };
        match node.kind() {
            "expression_statement" => {
                let head = self.text(node).split(['{', '\n']).next().unwrap_or("");
                mentions(head, &TUNING) || words(head).take(4).any(|it| HOUSEKEEPING.contains(&it))
            }
            "function_definition" => is_marked(&["constexpr", "consteval"]) || self.is_unused(node),
            "declaration" => is_marked(&["constexpr"]),
            "field_declaration" if self.family == Family::Java => is_marked(&["final"]),
            "assert_statement"
            | "static_assert_declaration"
            | "template_argument_list"
            | "enum_specifier"
            | "switch_label"
            | "annotation"
            | "string" => true,
            kind => kind.starts_with("preproc_"),
        }
    }

    /// Contestants paste in whole libraries, and call little of them.
    fn is_unused(&self, function: Node) -> bool {
        let name = declared_name(function).map_or("main", |it| self.text(it));
        let is_free = function.parent() == Some(self.tree.root_node());
        // Without a main program, it is a driver that calls them.
        let is_program = mentions(self.source, &["main", "input", "stdin"]);
        is_program && is_free && name != "main" && self.source.matches(name).nth(1).is_none()
    }
}

/// The named children, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    let is_code = |it: &Node| !it.is_extra() || it.is_error();
    Vec::from_iter(node.named_children(&mut node.walk()).filter(is_code))
}

/// The first of these parts that the node has.
fn any_field<'t>(node: Node<'t>, fields: &[&str]) -> Option<Node<'t>> {
    fields.iter().find_map(|it| node.child_by_field_name(it))
}

/// The name inside a declarator such as `*a[9] = {}`.
pub fn declared_name(mut node: Node) -> Option<Node> {
    while !node.kind().ends_with("identifier") {
        node = match node.kind() {
            "reference_declarator" => node.named_child(0)?,
            _ => any_field(node, &["declarator", "name"])?,
        };
    }
    Some(node)
}

pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Whether `node` is the `field` of its parent.
pub fn is_field(node: Node, field: &str) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node)
}
