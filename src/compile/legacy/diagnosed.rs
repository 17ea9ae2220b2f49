//! Repairs what only the compiler's messages give away.

use std::collections::BTreeSet;

use super::finder::Finder;
use crate::compile::lexer::{Lexed, words};

/// Unoptimised, a function that runs off its end returns whatever it computed last. Newer GCC
/// would put a trap there.
const UNOPTIMISED: &str = "#if __GNUC__ >= 13
#define MINIJUDGE_UNOPTIMISED __attribute__((optimize(\"O0\", \"no-unreachable-traps\"), noinline))
#else
#define MINIJUDGE_UNOPTIMISED __attribute__((optimize(\"O0\"), noinline))
#endif
";

impl Finder<'_> {
    /// A global that has the name of something that the standard library has gained since.
    pub(super) fn taken_names(&mut self, lexed: &Lexed, messages: &str) {
        let name_in = |line: &str| {
            let complaint = line.split_once("error: ")?.1;
            let quoted = match complaint.split_once(" as different kind") {
                Some((declaration, _)) => declaration.trim_end_matches(" redeclared"),
                None => (complaint.strip_prefix("reference to ")?).strip_suffix(" is ambiguous")?,
            };
            Some(words(quoted.split(['[', '(']).next()?).last()?.to_owned())
        };
        let includes = lexed.includes();
        for name in BTreeSet::from_iter(messages.lines().filter_map(name_in)) {
            let mut edits = Vec::new();
            let mut depth = 0;
            for at in 0..self.tokens.len() {
                depth += i32::from(self.word(at) == "{") - i32::from(self.word(at) == "}");
                let is_header = || includes.iter().any(|it| it.contains(&self.tokens[at].0));
                if self.word(at) == name && !is_header() && !self.is_librarys_or_method(at, depth) {
                    edits.push((self.span(at, at), format!("{name}_")));
                }
            }
            let construct = format!("a global named `{name}`");
            self.repair(&construct, "rename it", false).edits = edits;
        }
    }

    /// Whether the name here must stay: in `std::size`, `v.size()`, or the definition of such a
    /// method.
    fn is_librarys_or_method(&self, at: usize, depth: i32) -> bool {
        let [before] = self.before(at);
        let is_member = self.is_member(at) && self.qualifier(at) + 2 != at;
        let is_type = |word: &str| !matches!(word, "return" | "else");
        let follows_type = words(before).any(is_type) || matches!(before, "*" | "&");
        let is_definition = || {
            depth > 0 && follows_type && matches!(self.word(self.closer(at + 1) + 1), "{" | "const")
        };
        self.qualifier(at) + 3 == at || (self.word(at + 1) == "(" && (is_member || is_definition()))
    }

    /// A function that may end without a `return` gets one or, if it may rely on what it computed
    /// last, is compiled as old judges compiled it.
    pub(super) fn missing_returns(&mut self, messages: &str) {
        let is_about = |it: &&str| it.contains("non-void") && it.ends_with("[-Wreturn-type]");
        let line_of = |warning: &str| warning.split(':').nth(1)?.parse().ok();
        let warnings = messages.lines().filter(is_about);
        let lines: BTreeSet<usize> = warnings.filter_map(line_of).collect();
        if lines.is_empty() {
            return;
        }
        let is_clang = messages.contains("non-void function does not return");
        let line_ends: Vec<usize> = self.source.match_indices('\n').map(|(at, _)| at).collect();
        let mut at = 0;
        while at < self.tokens.len() {
            let Some((name, end)) = self.function_at(at) else {
                at += 1;
                continue;
            };
            let [first, last] =
                [at, end].map(|it| 1 + line_ends.partition_point(|&end| end < self.tokens[it].0));
            // In C it does no harm unless the value is used.
            let matters = !self.is_main(name) && (self.is_cpp || self.is_value_used(name));
            if lines.range(first..=last).next().is_some() && matters {
                let may_rely = self.may_return_by_accident(at, end);
                let (place, text) = match may_rely && !is_clang {
                    true => (name, "MINIJUDGE_UNOPTIMISED "),
                    false if self.is_cpp => (end, "return {};"),
                    false => (end, "return 0;"),
                };
                let start = self.tokens[place].0;
                let remedy = match may_rely && is_clang {
                    true => "return a value; Clang gives 0, and not what was computed last",
                    false => "return a value, or make the function `void`",
                };
                let repair = self.repair("a missing `return`", remedy, true);
                repair.edits.push((start..start, text.to_owned()));
                repair.prelude = UNOPTIMISED.to_owned();
            }
            at = end;
        }
    }

    /// If a function's parameters open here: where its name starts, and where its body ends.
    fn function_at(&mut self, opener: usize) -> Option<(usize, usize)> {
        if self.word(opener) != "(" || opener == 0 || !self.may_read_ahead() {
            return None;
        }
        let mut body = self.closer(opener) + 1;
        body += usize::from(self.word(body) == "const");
        let operator = (opener.saturating_sub(4)..opener).find(|&it| self.word(it) == "operator");
        let mut name = operator.unwrap_or(opener - 1);
        while name >= 3 && self.before(name) == [":", ":"] {
            name -= 3;
        }
        // A constructor's initialiser, and a statement in a macro, look the same from here.
        let is_declared = !matches!(self.before(name), [":" | "," | ")"]);
        let is_name =
            words(self.word(name)).any(|it| !matches!(it, "if" | "for" | "while" | "switch"));
        (self.word(body) == "{" && is_declared && is_name).then(|| (name, self.closer(body)))
    }

    /// Whether its last statement is no `return`, or it calls itself outside one.
    fn may_return_by_accident(&self, opener: usize, end: usize) -> bool {
        let is_in_return = |at: usize| {
            let mut before = (opener..at).rev().map(|it| self.word(it));
            before.find(|it| matches!(*it, ";" | "{" | "}" | "return")) == Some("return")
        };
        let last = (opener..end).rev().find(|&at| self.word(at) == ";");
        let mut calls = (opener..end).filter(|&at| self.word(at) == self.word(opener - 1));
        !last.is_some_and(is_in_return) || !calls.all(is_in_return)
    }

    fn is_value_used(&self, name: usize) -> bool {
        let ends = [";", "{", "}", ")", "else", "int"];
        let is_use = |at: usize| at != name && !ends.contains(&self.word(at.wrapping_sub(1)));
        (0..self.tokens.len()).any(|at| self.word(at) == self.word(name) && is_use(at))
    }
}
