//! Guesses which expressions hold more than 32 bits, from the names in them.
//!
//! Scopes are ignored. A wrong guess costs only a mutant that changes nothing.

use std::collections::HashSet;

use tree_sitter::Node;

use super::Mutator;
use crate::compile::words;
use crate::harden::mutants::syntax::{Syntax, declared_name};

const WIDE_TYPES: [&str; 6] = ["long", "Long", "int64_t", "uint64_t", "__int128", "auto"];

/// Wide types, their aliases, and whatever is declared with one.
pub fn wide_names<'a>(syntax: &'a Syntax) -> HashSet<&'a str> {
    let mut wide_names = HashSet::from(WIDE_TYPES);
    for node in syntax.nodes(|_| false) {
        let is_macro = node.kind() == "preproc_def";
        let meaning = syntax.field_text(node, if is_macro { "value" } else { "type" });
        if words(meaning).any(|it| wide_names.contains(it)) {
            let mut cursor = node.walk();
            let declarators = node.children_by_field_name("declarator", &mut cursor);
            let names = declarators.chain(node.child_by_field_name("name"));
            wide_names.extend(names.filter_map(declared_name).map(|it| syntax.text(it)));
        }
    }
    wide_names
}

impl Mutator<'_> {
    /// Python's integers never overflow, but those of the programs that its tests must fail do.
    pub fn may_be_wide(&self, expression: Node) -> bool {
        let text = self.syntax.text(expression);
        let is_long = |it: &str| it.starts_with(char::is_numeric) && it.ends_with(['L', 'l']);
        let is_wide = |word: &str| self.wide_names.contains(word) || is_long(word);
        let mut depth = 0;
        let mut outside_subscripts = text.to_owned();
        outside_subscripts.retain(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            depth == 0
        });
        !text.contains(['"', '\'']) && (self.is_python() || words(&outside_subscripts).any(is_wide))
    }

    /// `expression`, cut to 32 bits.
    pub fn narrowed(&self, expression: &str) -> String {
        match self.wide_names.contains("int") {
            _ if self.is_python() => format!("as_int32({expression})"),
            // After `#define int long long`.
            true => format!("(signed)({expression})"),
            false => format!("(int)({expression})"),
        }
    }
}
