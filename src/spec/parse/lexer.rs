//! The tokens of a spec, and errors that point at one.

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::spec::model::{Expr, ValueKind, Var};
use crate::text::printable_line;

const SYMBOLS: [&str; 21] = [
    "..", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{",
    "}", ",", ";",
];

const MOST_TOKENS: usize = 4000;
/// How many characters an error shows on each side of its caret.
const CONTEXT: usize = 70;

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Name,
    Number,
    /// With its quotes.
    Quoted,
    /// A regular expression, with its slashes.
    Pattern,
    Symbol,
    LineEnd,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub line: u64,
    pub offset: usize,
    /// The whole spec.
    source: &'t str,
}

/// The last is of the kind `End`.
pub fn tokenise(source: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::<Token>::new();
    let mut rest = source;
    let mut line = 1;
    let is_blank = |c: char| c != '\n' && (c.is_whitespace() || c == '\u{feff}');
    let too_many = format!("a spec can have at most {MOST_TOKENS} tokens; use a generator program");
    loop {
        rest = rest.trim_start_matches(is_blank);
        if rest.starts_with('#') {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        }
        let mut token = Token {
            kind: TokenKind::End,
            text: "",
            line,
            offset: source.len() - rest.len(),
            source,
        };
        if rest.is_empty() {
            tokens.push(token);
            return Ok(tokens);
        }
        token.ensure(tokens.len() < MOST_TOKENS, &too_many)?;
        let found = match tokens.last() {
            // Division never follows `in`.
            Some(last) if last.text == "in" && rest.starts_with('/') => split_enclosed(rest),
            _ => split(rest),
        };
        let (kind, length) = found.map_err(|fault| token.error(fault))?;
        token.kind = kind;
        token.text = &rest[..length];
        rest = &rest[length..];
        line += u64::from(token.text == "\n");
        tokens.push(token);
    }
}

impl Token<'_> {
    /// A number as its digits and how many of them follow the point: `2.5e3` is `(2500, 0)`.
    pub fn number(self) -> Option<(i128, u32)> {
        let (digits, exponent) = self.text.split_once(['e', 'E']).unwrap_or((self.text, "0"));
        let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
        let digits: i128 = format!("{whole}{part}").parse().ok()?;
        let exponent: u32 = exponent.parse().ok()?;
        let places: u32 = part.len().try_into().ok()?;
        let scale = 10i128.checked_pow(exponent.saturating_sub(places))?;
        Some((digits.checked_mul(scale)?, places.saturating_sub(exponent)))
    }

    pub fn unquoted(self) -> String {
        let mut chars = self.text[1..self.text.len() - 1].chars().peekable();
        String::from_iter(std::iter::from_fn(|| match chars.next()? {
            '\\' => chars.next_if(|c| matches!(c, '"' | '\\')).or(Some('\\')),
            c => Some(c),
        }))
    }

    /// The name that this token declares.
    pub fn var(self, kind: ValueKind, lo: Expr, hi: Expr) -> Var {
        Var::new(self.text, self.line, kind, lo, hi)
    }

    /// The text from this token to the end of `last`.
    pub fn through(self, last: Self) -> String {
        printable_line(&self.source[self.offset..last.offset + last.text.len()])
    }

    pub fn ensure(self, holds: bool, message: impl Display) -> Result<()> {
        if holds { Ok(()) } else { self.refuse(message) }
    }

    pub fn refuse<T>(self, message: impl Display) -> Result<T> {
        Err(self.error(message))
    }

    pub fn error(self, message: impl Display) -> Error {
        let (before, after) = self.source.split_at(self.offset);
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or("").chars().collect();
        let shown = |text: String| printable_line(&text.replace('\t', " "));
        let start = before.len().saturating_sub(CONTEXT);
        let lead = shown(before[start..].iter().collect());
        let rest_of_line = after.lines().next().unwrap_or("");
        let rest = shown(rest_of_line.chars().take(CONTEXT).collect());
        let column = before.len() as u64 + 1;
        let indent = " ".repeat(lead.chars().count());
        Error::usage(format!("{message}\n  {lead}{rest}\n  {indent}^")).at(self.line, column)
    }
}

/// The kind and length of the token that `text` starts with.
fn split(text: &str) -> Result<(TokenKind, usize), String> {
    let bytes = text.as_bytes();
    let word_end = |start: usize| {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        start + bytes[start..].iter().take_while(in_word).count()
    };
    match bytes {
        [b'\n' | b';', ..] => Ok((TokenKind::LineEnd, 1)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok((TokenKind::Name, word_end(0))),
        [b'0'..=b'9', ..] => match bytes[word_end(0)..] {
            [b'.', b'0'..=b'9', ..] => Ok((TokenKind::Number, word_end(word_end(0) + 1))),
            _ => Ok((TokenKind::Number, word_end(0))),
        },
        [b'"', ..] => split_enclosed(text),
        _ => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => Ok((TokenKind::Symbol, symbol.len())),
            None => Err(stray(text.chars().next().unwrap_or(' '))),
        },
    }
}

/// A quote or a pattern ends at the mark that it starts with, unless that is escaped. A slash within
/// square brackets does not count either.
fn split_enclosed(text: &str) -> Result<(TokenKind, usize), String> {
    let bytes = text.as_bytes();
    let mark = &text[..1];
    let (kind, what) = match mark {
        "/" => (TokenKind::Pattern, "pattern"),
        _ => (TokenKind::Quoted, "quote"),
    };
    let mut at = 1;
    let mut in_class = false;
    loop {
        match bytes[at..] {
            [] | [b'\n', ..] => return Err(format!("this {what} is never closed; add a `{mark}`")),
            [byte, ..] if byte == bytes[0] && !in_class => return Ok((kind, at + 1)),
            [b'\\', b' '..=b'~', ..] => at += 1,
            [bracket @ (b'[' | b']'), ..] => in_class = mark == "/" && bracket == b'[',
            _ => {}
        }
        at += 1;
    }
}

fn stray(found: char) -> String {
    let hint = match found {
        '=' => "declare with `in` and compare with `==`",
        '.' => "a range is written `1..9`",
        '\'' => "words go in double quotes",
        '&' | '|' | '!' => "write `and`, `or` and `not`",
        _ => "remove it",
    };
    let found = printable_line(&found.to_string());
    format!("`{found}` has no meaning here; {hint}")
}
