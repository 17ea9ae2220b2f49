//! Walks a source's tokens, and repairs the constructs that one token gives away.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::compile::lexer::Lexed;

/// Bounds the repairs that read far ahead, so that no source takes quadratic time.
pub const MOST_READS_AHEAD: usize = 500;
/// In tokens, from a function's name to the end of its parameters.
const LONGEST_SIGNATURE: usize = 40;
/// A format may be joined from pieces, as in `"%" "I64d"` and `"%I64" "d"`. `%%` starts none.
static FORMAT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("%%|%[-+ #.*0-9]*I64([diuoxX]|$)|^I64[diuoxX]$").unwrap());

#[derive(Default)]
pub struct Repair {
    /// What was found, as in "`void main`".
    pub construct: String,
    /// What a standard compiler wants instead.
    pub remedy: String,
    /// The construct compiles, and then misbehaves, so a failed build will not reveal it.
    pub compiles: bool,
    pub edits: Vec<(Range<usize>, String)>,
    pub prelude: String,
}

pub struct Finder<'a> {
    pub source: &'a str,
    pub is_cpp: bool,
    pub tokens: Vec<(usize, &'a str)>,
    pub repairs: Vec<Repair>,
    pub reads_ahead: usize,
}

impl Finder<'_> {
    /// The one repair of this construct, to add edits to. The arguments are as in `Repair`.
    pub fn repair(&mut self, construct: &str, remedy: &str, compiles: bool) -> &mut Repair {
        let known = self.repairs.iter().position(|it| it.construct == construct);
        let at = known.unwrap_or(self.repairs.len());
        if known.is_none() {
            self.repairs.push(Repair {
                construct: construct.to_owned(),
                remedy: remedy.to_owned(),
                compiles,
                ..Repair::default()
            });
        }
        &mut self.repairs[at]
    }

    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.1)
    }

    /// The words that lead up to this one.
    pub fn before<const N: usize>(&self, at: usize) -> [&str; N] {
        std::array::from_fn(|index| self.word((at + index).wrapping_sub(N)))
    }

    /// The source from the first token to the last, both included.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].0..self.tokens[last].0 + self.tokens[last].1.len()
    }

    pub fn formats(&mut self, lexed: &Lexed) {
        let source = self.source;
        let has_format = |string: &&Range<usize>| source[string.start..string.end].contains("I64");
        for string in lexed.strings.iter().filter(has_format) {
            let formats = FORMAT.find_iter(&source[string.clone()]);
            for format in formats.filter(|it| it.as_str() != "%%") {
                let range = string.start + format.start()..string.start + format.end();
                let modern = format.as_str().replace("I64", "ll");
                let repair = self.repair("`%I64d`", "write `%lld`", true);
                repair.edits.push((range, modern));
            }
        }
    }

    pub fn construct_at(&mut self, at: usize) {
        let here = self.span(at, at);
        let word = self.tokens[at].1;
        match word {
            "__int64" | "_int64" if !self.defines(at) => {
                let repair = self.repair("`__int64`", "write `long long`", false);
                repair.edits.push((here, "long long".into()));
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit())
                && word.to_lowercase().ends_with("i64") =>
            {
                let repair = self.repair("`1i64`", "write `1LL`", false);
                repair.edits.push((here.end - 3..here.end, "LL".into()));
            }
            "void"
                if self.word(at + 1) == "main" && self.may_read_ahead() && self.is_main(at + 1) =>
            {
                let mut edits = vec![(here, "int".to_owned())];
                let body = (at..self.tokens.len()).find(|&it| matches!(self.word(it), "{" | ";"));
                for inside in body.map_or(0..0, |start| start..self.closer(start)) {
                    if self.word(inside) == "return" && self.word(inside + 1) == ";" {
                        edits.push((self.span(inside, inside), "return 0".into()));
                    }
                }
                let repair = self.repair("`void main`", "write `int main`", !self.is_cpp);
                repair.edits.extend(edits);
            }
            _ => {}
        }
    }

    /// Whether the program starts here, and not at a `main` that calls this one, as `A::main()`.
    pub fn is_main(&self, name: usize) -> bool {
        let before = &self.tokens[..name];
        let count = |brace| before.iter().filter(|it| it.1 == brace).count();
        let is_member_call = |at| self.word(at) == "main" && self.is_member(at);
        self.word(name) == "main"
            && (count("{") == count("}") || !(0..self.tokens.len()).any(is_member_call))
    }

    /// Whether `.`, `->` or `::` comes before the name.
    pub fn is_member(&self, at: usize) -> bool {
        matches!(self.before(at), [_, "."] | ["-", ">"] | [":", ":"])
    }

    pub fn may_read_ahead(&mut self) -> bool {
        self.reads_ahead += 1;
        self.reads_ahead <= MOST_READS_AHEAD
    }

    /// Whether the program itself gives the name a meaning here.
    pub fn defines(&self, at: usize) -> bool {
        let closer = (at..at + LONGEST_SIGNATURE).find(|&it| self.word(it) == ")");
        let has_body = closer.is_some_and(|it| matches!(self.word(it + 1), "{" | "const"));
        match (self.before(at), self.word(at + 1)) {
            ([_, "define" | "ifdef" | "ifndef" | "."] | ["-", ">"], _) => true,
            ([_, "void" | "bool" | "char"] | ["char", "*"], _) => true,
            ([_, "long" | "int" | "string"], ";" | "(") => true,
            (_, next) => next == "(" && has_body,
        }
    }

    /// Where a name starts, with any `std::` or `::` before it.
    pub fn qualifier(&self, at: usize) -> usize {
        match self.before(at) {
            ["std", ":", ":"] => at - 3,
            [_, ":", ":"] => at - 2,
            _ => at,
        }
    }

    /// The token that closes the bracket at `opener`.
    pub fn closer(&self, opener: usize) -> usize {
        let mut depth = 0;
        let closes = |at: &usize| {
            match self.word(*at) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            depth <= 0
        };
        let last = self.tokens.len() - 1;
        (opener..=last).find(closes).unwrap_or(last)
    }
}
