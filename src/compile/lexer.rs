//! Just enough lexing of C, C++ and Java to tell code from comments and literals.

use std::ops::Range;

/// Each is read to the end of its line, so this keeps one long line from taking quadratic time.
const MOST_TESTED_INCLUDES: usize = 100;

pub struct Lexed {
    /// The source, byte for byte in place, with comments and the insides of literals blanked.
    pub code: String,
    /// The insides of the string literals.
    pub strings: Vec<Range<usize>>,
    comments: Vec<Range<usize>>,
}

impl Lexed {
    pub fn new(source: &str) -> Self {
        let bytes = source.as_bytes();
        let mut code = bytes.to_vec();
        let mut strings = Vec::new();
        let mut comments = Vec::new();
        let end_of = |from: usize, closer: &str| {
            let length = source[from..].find(closer);
            length.map_or(bytes.len(), |length| from + length)
        };
        let mut at = 0;
        while at < bytes.len() {
            // What to blank, and how many bytes to pass after it. Only a comment leaves none.
            let (blank, closer_length) = match bytes[at..] {
                [b'/', b'/', ..] => (at..end_of(at, "\n"), 0),
                [b'/', b'*', ..] => (at..(end_of(at + 2, "*/") + 2).min(bytes.len()), 0),
                [b'"', b'"', b'"', b'\n', ..] => (at + 3..end_of(at + 3, "\"\"\""), 3),
                [b'R', b'"', ..] if raw_tag(&source[at + 2..]).is_some() => {
                    let tag = raw_tag(&source[at + 2..]).unwrap_or_default();
                    let start = at + 3 + tag.len();
                    let closer = format!("){tag}\"");
                    (start..end_of(start, &closer), closer.len())
                }
                [b'"', ..] => {
                    let inside = at + 1..end_of_literal(bytes, at);
                    strings.push(inside.clone());
                    (inside, 1)
                }
                // Rust's lifetime opens no literal.
                [b'&', ..] if bytes[at..].starts_with(b"&'static") => (at..at, 2),
                [b'\'', ..] => (at + 1..end_of_literal(bytes, at), 1),
                // In a number, `'` only separates the digits.
                [b'0'..=b'9', ..] if !source[..at].ends_with(is_word) => {
                    let goes_on = |it: &&u8| it.is_ascii_alphanumeric() || **it == b'\'';
                    (at..at, bytes[at..].iter().take_while(goes_on).count())
                }
                _ => (at..at, 1),
            };
            if closer_length == 0 {
                comments.push(blank.clone());
            }
            at = blank.end + closer_length;
            for byte in code[blank].iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
        }
        Self {
            code: String::from_utf8_lossy(&code).into_owned(),
            strings,
            comments,
        }
    }

    /// The source with its comments blanked, and its literals as they are.
    pub fn uncommented(&self, source: &str) -> String {
        let blank = |it: &Range<usize>| (it.clone(), self.code[it.clone()].to_owned());
        edited(source, self.comments.iter().map(blank).collect())
    }

    /// Each identifier or number, and each other visible character, with its offset.
    pub fn tokens(&self) -> Vec<(usize, &str)> {
        let mut tokens = Vec::new();
        let mut rest = self.code.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            tokens.push((self.code.len() - rest.len(), &rest[..length]));
            rest = rest[length..].trim_start();
        }
        tokens
    }

    /// Each line of the code, with its offset.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.code.split_inclusive('\n').scan(0, |next, line| {
            Some((std::mem::replace(next, *next + line.len()), line))
        })
    }

    /// Where each `#include` names its header, with the quotes or angle brackets.
    pub fn includes(&self) -> Vec<Range<usize>> {
        self.directives("include").filter_map(header_at).collect()
    }

    /// The same, for each `__has_include(…)`.
    pub fn tested_includes(&self) -> Vec<Range<usize>> {
        let tested = |(at, test): (usize, &str)| {
            let line = self.code[at + test.len()..].lines().next()?;
            let header = line.trim_start_matches([' ', '(']);
            header_at((at + test.len() + line.len() - header.len(), header))
        };
        let tests = self.code.match_indices("__has_include");
        Vec::from_iter(tests.take(MOST_TESTED_INCLUDES).filter_map(tested))
    }

    /// The macros that are included in place of a header's name.
    pub fn included_macros(&self) -> Vec<&str> {
        let named = self.directives("include").map(|(_, rest)| rest);
        let computed = named.filter(|rest| !rest.starts_with(['"', '<', '_']));
        computed.filter_map(|rest| words(rest).next()).collect()
    }

    /// Where one of these macros is defined as a header's name.
    pub fn headers_defined_as(&self, macros: &[&str]) -> Vec<Range<usize>> {
        let header_in = |(start, rest): (usize, &str)| {
            let name = words(rest).next().filter(|name| macros.contains(name))?;
            let value = rest.strip_prefix(name)?.trim_start();
            header_at((start + rest.len() - value.len(), value))
        };
        self.directives("define").filter_map(header_in).collect()
    }

    /// What follows each `#NAME` on its line, with its offset.
    fn directives<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        self.lines().filter_map(move |(start, line)| {
            let directive = line.trim_start().strip_prefix('#')?.trim_start();
            let rest = directive.strip_prefix(name)?.trim_start();
            Some((start + line.len() - rest.len(), rest))
        })
    }
}

fn header_at((start, rest): (usize, &str)) -> Option<Range<usize>> {
    let closer = match rest.chars().next()? {
        '"' => '"',
        '<' => '>',
        _ => return None,
    };
    Some(start..start + rest[1..].find(closer)? + 2)
}

/// The identifiers and numbers in any text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word(c)).filter(|word| !word.is_empty())
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The `x` of a raw string that goes on with `x(`.
fn raw_tag(rest: &str) -> Option<&str> {
    let (length, next) = rest.char_indices().take(17).find(|it| !is_word(it.1))?;
    (next == '(').then(|| &rest[..length])
}

fn end_of_literal(bytes: &[u8], opener_at: usize) -> usize {
    let mut at = opener_at + 1;
    while at < bytes.len() && bytes[at] != bytes[opener_at] && bytes[at] != b'\n' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

/// Applies replacements; one that overlaps an earlier one is left out.
pub fn edited(source: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut result = String::with_capacity(source.len());
    let mut copied = 0;
    for (range, replacement) in edits {
        if range.start >= copied {
            result.push_str(&source[copied..range.start]);
            result.push_str(&replacement);
            copied = range.end;
        }
    }
    result + &source[copied..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn comments_and_literals_are_not_code() {
        let lexed = Lexed::new("a // b 你\n/* c */ \"d\\\"e\" '\"' 1'000 f");
        let words: Vec<&str> = lexed.tokens().into_iter().map(|(_, word)| word).collect();
        assert_eq!(words, ["a", "\"", "\"", "'", "'", "1", "'", "000", "f"]);
    }

    #[test]
    fn a_separator_among_hexadecimal_digits_opens_no_literal() {
        assert_eq!(Lexed::new("0xFF'FF; u8'a' }").code, "0xFF'FF; u8' ' }");
    }

    #[test]
    fn a_raw_string_includes_nothing() {
        let lexed = Lexed::new("R\"x(\n)\"\n#include \"a.h\"\n)x\";\n#include \"b.h\"");
        assert_eq!(lexed.includes().len(), 1);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn offsets_into_the_code_fit_the_source(source in "(#include|[R/*\"'\\\\()<>\n 1a你])*") {
            let lexed = Lexed::new(&source);
            prop_assert_eq!(lexed.code.len(), source.len());
            for range in lexed.includes().into_iter().chain(lexed.strings) {
                prop_assert!(source.get(range).is_some());
            }
        }
    }
}
