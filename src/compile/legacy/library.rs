//! Repairs calls to functions that only Windows compilers had. `library.h` has their stand-ins.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::finder::Finder;

/// For each name: the name that its stand-in is defined under, and that definition.
static STAND_INS: LazyLock<HashMap<&str, (&str, &str)>> = LazyLock::new(|| {
    let mut stand_ins = HashMap::new();
    for part in include_str!("library.h").split("\n\n/* ").skip(1) {
        let (names, definition) = part.split_once(" */\n").unwrap_or_default();
        let first = names.split(' ').next().unwrap_or_default();
        stand_ins.extend(names.split(' ').map(|name| (name, (first, definition))));
    }
    stand_ins
});

impl Finder<'_> {
    /// A function that the program defines itself is left alone.
    pub(super) fn library_calls(&mut self) {
        let is_known = |name: &str| {
            STAND_INS.contains_key(name) || name.ends_with("scanf_s") || name == "system"
        };
        let uses = Vec::from_iter((0..self.tokens.len()).filter(|&at| is_known(self.word(at))));
        let definitions = uses.iter().filter(|&&at| self.defines(at));
        let own: HashSet<&str> = definitions.map(|&at| self.tokens[at].1).collect();
        for at in uses {
            let name = self.tokens[at].1;
            // A name that is the whole body of a macro is called through that.
            let is_call = self.word(at + 1) == "(" || matches!(self.before(at), ["define", _]);
            if !is_call || own.contains(name) {
                continue;
            }
            let written = self.span(self.qualifier(at), at);
            if let Some((first, definition)) = STAND_INS.get(name) {
                let (remedy, compiles) = match name {
                    // C takes it undeclared, and then cuts the pointer that it returns to 32 bits.
                    "gets" => ("use `fgets`", !self.is_cpp),
                    _ => ("use a standard function", false),
                };
                let repair = self.repair(&format!("`{name}`"), remedy, compiles);
                repair.edits.push((written, format!("minijudge_{first}")));
                repair.prelude = format!("#include <stdio.h>\n{definition}\n");
            } else if name == "system" && self.word(at + 4) == ")" {
                let argument = &self.source[self.span(at + 2, at + 3)];
                if argument.to_lowercase().starts_with("\"pause") {
                    let call = self.span(self.qualifier(at), at + 4);
                    let repair = self.repair("`system(\"pause\")`", "remove it", true);
                    repair.edits.push((call, "0".into()));
                }
            } else if matches!(name, "scanf_s" | "sscanf_s" | "fscanf_s") && self.may_read_ahead() {
                let sizes = self.buffer_sizes(at + 1, usize::from(name != "scanf_s"));
                let plain = name.trim_end_matches("_s");
                let repair = self.repair(&format!("`{name}`"), &format!("write `{plain}`"), false);
                repair.edits.push((written, plain.to_owned()));
                let removals = sizes.into_iter().map(|range| (range, String::new()));
                repair.edits.extend(removals);
            }
        }
    }

    /// `scanf_s` takes a size after each buffer, which `scanf` would take for a pointer.
    fn buffer_sizes(&self, opener: usize, format_at: usize) -> Vec<Range<usize>> {
        if self.word(opener) != "(" {
            return Vec::new();
        }
        let end = self.closer(opener);
        let mut separators = vec![self.tokens[opener].0];
        let mut at = opener + 1;
        while at < end {
            if self.word(at) == "," {
                separators.push(self.tokens[at].0);
            }
            at = self.closer(at) + 1;
        }
        separators.push(self.tokens[end].0);
        let mut arguments = separators.windows(2).map(|pair| pair[0]..pair[1]);
        let format = self.source[arguments.nth(format_at).unwrap_or_default()].replace("%%", "");
        let conversions = format.split('%').skip(1).filter(|it| !it.starts_with('*'));
        let kinds = conversions.map(|it| it.trim_start_matches(char::is_numeric));
        let takes_buffer = Vec::from_iter(kinds.map(|it| it.starts_with(['s', 'c', '['])));
        if arguments.len() <= takes_buffer.len() {
            return Vec::new();
        }
        (takes_buffer.into_iter())
            .filter_map(|buffer| arguments.nth(buffer.into()).filter(|_| buffer))
            .collect()
    }
}
