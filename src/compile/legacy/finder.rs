//! Walks a source's tokens, and repairs the constructs that one token gives away.

use std::ops::Range;

use crate::compile::lexer::Lexed;

/// Bounds the repairs that read far ahead, so that no source takes quadratic time.
pub const MOST_FAR_EDITS: usize = 500;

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
    pub far_edits: usize,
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

    /// The source from the first token to the last, both included.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].0..self.tokens[last].0 + self.tokens[last].1.len()
    }

    pub fn formats(&mut self, lexed: &Lexed) {
        for string in &lexed.strings {
            let text = &self.source[string.clone()];
            for (at, _) in text.match_indices("I64") {
                let before = text[..at]
                    .trim_end_matches(|c: char| c.is_ascii_digit() || "-+ #.*".contains(c));
                let percents = before.len() - before.trim_end_matches('%').len();
                let rest = &text[at + 3..];
                let converts = rest.starts_with(['d', 'i', 'u', 'o', 'x', 'X']);
                // A format may be joined from pieces, as in `"%" "I64d"` and `"%I64" "d"`.
                let is_piece = text.len() == 4 && converts;
                if is_piece || (percents % 2 == 1 && (converts || rest.is_empty())) {
                    let start = string.start + at;
                    let repair = self.repair("`%I64d`", "write `%lld`", true);
                    repair.edits.push((start..start + 3, "ll".into()));
                }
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
            "void" if self.word(at + 1) == "main" && self.may_read_ahead() => {
                let mut edits = vec![(here, "int".to_owned())];
                let body = (at..self.tokens.len()).find(|&it| matches!(self.word(it), "{" | ";"));
                for inside in body.map_or(0..0, |start| start..self.closer(start)) {
                    if self.word(inside) == "return" && self.word(inside + 1) == ";" {
                        edits.push((self.span(inside, inside), "return 0".into()));
                    }
                }
                let compiles = !self.is_cpp;
                let repair = self.repair("`void main`", "write `int main`", compiles);
                repair.edits.extend(edits);
            }
            _ => {}
        }
    }

    pub fn may_read_ahead(&mut self) -> bool {
        self.far_edits += 1;
        self.far_edits <= MOST_FAR_EDITS
    }

    /// Whether the program itself gives the name a meaning here.
    pub fn defines(&self, at: usize) -> bool {
        let before = self.word(at.wrapping_sub(1));
        let closer = (at..at + 40).find(|&it| self.word(it) == ")");
        let has_body = closer.is_some_and(|it| matches!(self.word(it + 1), "{" | "const"));
        let is_member = before == ">" && self.word(at.wrapping_sub(2)) == "-";
        (self.word(at + 1) == "(" && has_body)
            || is_member
            || matches!(
                before,
                "define" | "ifdef" | "ifndef" | "." | "void" | "bool" | "char"
            )
            || (before == "*" && self.word(at.wrapping_sub(2)) == "char")
            || (matches!(before, "long" | "int" | "string")
                && matches!(self.word(at + 1), ";" | "("))
    }

    /// Where a name starts, with any `std::` or `::` before it.
    pub fn qualifier(&self, at: usize) -> usize {
        match [3, 2, 1].map(|back| self.word(at.wrapping_sub(back))) {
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
        (opener..self.tokens.len())
            .find(closes)
            .unwrap_or(self.tokens.len() - 1)
    }
}
