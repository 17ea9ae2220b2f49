//! One program that holds many mutants, and becomes the one that its environment names.
//!
//! In a compiled language each change sits behind a test of the mutant's number, on a line of its
//! own, so that an error's line tells which is at fault. Python compiles in no time, so there the
//! program carries its source as data, edits it, and runs the result.

use std::cmp::Reverse;
use std::ops::Range;

use serde_json::json;

use super::mutant::{Mutant, SyntaxKind};
use super::syntax::Syntax;
use crate::language::Family;

/// Holds the number of the mutant to be. With a number that none has, the program is unchanged.
pub const MUTANT_VARIABLE: &str = "MINIJUDGE_MUTANT";

/// It includes no header and avoids the word `int`, since the solution may define either's names.
const C_PRELUDE: &str = r#"
extern char *minijudge_getenv(const char *) __asm__("getenv");
static unsigned minijudge_mutant;
__attribute__((constructor(101))) static void minijudge_choose(void) {
    for (char *digit = minijudge_getenv("MINIJUDGE_MUTANT"); digit && *digit; digit++)
        minijudge_mutant = 10 * minijudge_mutant + (*digit - '0');
}
"#;

const JAVA_POSTLUDE: &str = r#"
class MinijudgeMutant {
    static final int NUMBER = java.lang.Integer.parseInt(java.lang.System.getProperty(
        "MINIJUDGE_MUTANT", java.lang.System.getenv().getOrDefault("MINIJUDGE_MUTANT", "0")));
}
"#;

const PYTHON_DRIVER: &str = r#"
from bisect import bisect_left, bisect_right

def as_int32(value, type=type, int=int):
    return (value + 2**31) % 2**32 - 2**31 if type(value) is int else value

def minijudge_edit(source, edits):
    import os
    sites, replacement = edits.get(os.environ.get("MINIJUDGE_MUTANT"), ([], ""))
    text = source.encode()
    for start, end in sites[::-1]:
        text = text[:start] + replacement.encode() + text[end:]
    return text.decode()
"#;

#[derive(Default)]
pub struct Schemata {
    pub text: String,
    /// For each finished line of the text, the number of the mutant that it belongs to.
    owners: Vec<Option<usize>>,
}

struct Edit {
    site: Range<usize>,
    number: usize,
    /// What goes before the site and after it.
    wrapping: (String, &'static str),
}

impl Schemata {
    /// The mutants are numbered from 1. None may need a build of its own.
    pub fn new(source: &str, family: Family, mutants: &[Mutant]) -> Self {
        let mut schemata = Self::default();
        match Syntax::parse(source, family) {
            Some(syntax) if family == Family::Python => schemata.embed(&syntax, mutants),
            Some(syntax) => schemata.weave(&syntax, mutants),
            None => schemata.text = source.to_owned(),
        }
        schemata
    }

    /// The numbers of the mutants that a compiler's errors in `file` point at.
    pub fn blame(&self, compiler_output: &str, file: &str) -> Vec<usize> {
        let owner = |message: &str| {
            let (line, _) = message.strip_prefix(file)?.get(1..)?.split_once(':')?;
            let index = line.parse::<usize>().ok()?.checked_sub(1)?;
            *self.owners.get(index)?
        };
        let is_error = |it: &&str| it.contains("error") || it.contains("required from here");
        let errors = compiler_output.lines().filter(is_error);
        errors.filter_map(owner).collect()
    }

    fn embed(&mut self, syntax: &Syntax, mutants: &[Mutant]) {
        // In plain sight, so that a warm start can do them once.
        for node in syntax.top_level() {
            if node.kind().contains("import") {
                self.text += &format!("{}\n", syntax.text(node));
            }
        }
        let edits = (1..).zip(mutants).map(|(number, mutant): (usize, _)| {
            let sites: Vec<_> = mutant.sites.iter().map(|it| [it.start, it.end]).collect();
            (number.to_string(), json!([sites, mutant.replacement]))
        });
        // JSON's strings, lists and objects are Python's too.
        let source = json!(syntax.source);
        let edits = serde_json::Value::from_iter(edits);
        self.text += &format!("{PYTHON_DRIVER}\nexec(minijudge_edit({source}, {edits}))\n");
    }

    fn weave(&mut self, syntax: &Syntax, mutants: &[Mutant]) {
        let chosen = match syntax.family {
            Family::Java => "MinijudgeMutant.NUMBER",
            _ => "minijudge_mutant",
        };
        let mut edits = Vec::new();
        for (number, mutant) in (1..).zip(mutants) {
            let test = format!("{chosen} == {number}");
            let changed = &mutant.replacement;
            let wrapping = match mutant.syntax_kind {
                SyntaxKind::Statement => (format!("{{ if ({test}) {{ {changed} }} else "), "}\n"),
                _ => (format!("({test} ? ({changed}) : ("), "))\n"),
            };
            edits.extend(mutant.sites.iter().map(|site| Edit {
                site: site.clone(),
                number,
                wrapping: wrapping.clone(),
            }));
        }
        edits.sort_by_key(|it| (it.site.start, Reverse(it.site.end)));
        if syntax.family == Family::Java {
            self.splice(syntax.source, 0, &edits);
            return self.write(JAVA_POSTLUDE, None);
        }
        // A precompiled header is used only if no code comes before it.
        let first_edit = edits.first().map_or(0, |it| it.site.start);
        let starts = syntax.top_level().into_iter().map(|it| it.start_byte());
        let start = starts.filter(|&it| it <= first_edit).max().unwrap_or(0);
        self.write(&syntax.source[..start], None);
        self.write(C_PRELUDE, None);
        self.splice(syntax.source, start, &edits);
    }

    /// Copies the source from `position` on. The edits are in order, and nest as the syntax does.
    fn splice(&mut self, source: &str, mut position: usize, edits: &[Edit]) {
        let mut open: Vec<&Edit> = Vec::new();
        for next in edits.iter().map(Some).chain([None]) {
            let start = next.map_or(source.len(), |it| it.site.start);
            while let Some(edit) = open.pop_if(|it| it.site.end <= start) {
                self.write(&source[position..edit.site.end], Some(edit));
                self.write(edit.wrapping.1, Some(edit));
                position = edit.site.end;
            }
            self.write(&source[position..start], open.last().copied());
            position = start;
            let Some(edit) = next else { break };
            self.write("\n", open.last().copied());
            self.write(&edit.wrapping.0, Some(edit));
            open.push(edit);
        }
    }

    fn write(&mut self, text: &str, within: Option<&Edit>) {
        self.text += text;
        let lines = text.matches('\n').map(|_| within.map(|it| it.number));
        self.owners.extend(lines);
    }
}
