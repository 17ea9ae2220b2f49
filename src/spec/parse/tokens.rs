//! The tokens of a spec, and errors that point at one.

use std::collections::HashSet;

pub use super::lexer::TokenKind;
use super::lexer::{split, split_pattern};
use crate::error::{Error, Result};
use crate::text::printable_line;

const MOST_TOKENS: usize = 4000;
const MOST_DEPTH: usize = 32;

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub line: u64,
    offset: usize,
}

pub struct Tokens<'t> {
    text: &'t str,
    all: Vec<Token<'t>>,
    /// The index of the next token.
    pub at: usize,
    depth: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Result<Self> {
        let mut tokens = Self {
            text,
            all: Vec::new(),
            at: 0,
            depth: 0,
        };
        let (mut rest, mut line) = (text, 1);
        loop {
            rest = rest
                .trim_start_matches(|c: char| c != '\n' && (c.is_whitespace() || c == '\u{feff}'));
            if rest.starts_with('#') {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            }
            let offset = text.len() - rest.len();
            let mut token = Token {
                kind: TokenKind::End,
                text: "",
                line,
                offset,
            };
            if rest.is_empty() {
                tokens.all.push(token);
                return Ok(tokens);
            }
            if tokens.all.len() == MOST_TOKENS {
                let message = format!(
                    "a spec can have at most {MOST_TOKENS} tokens; use a generator program"
                );
                return Err(tokens.error(token, message));
            }
            // Division never follows `in`.
            let is_pattern =
                rest.starts_with('/') && tokens.all.last().is_some_and(|last| last.text == "in");
            let found = if is_pattern {
                split_pattern(rest)
            } else {
                split(rest)
            };
            let (kind, length) = found.map_err(|fault| tokens.error(token, fault))?;
            (token.kind, token.text) = (kind, &rest[..length]);
            line += u64::from(token.text == "\n");
            tokens.all.push(token);
            rest = &rest[length..];
        }
    }

    pub fn peek(&self) -> Token<'t> {
        self.ahead(0)
    }

    pub fn ahead(&self, steps: usize) -> Token<'t> {
        self.all[(self.at + steps).min(self.all.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'t> {
        let token = self.peek();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.at += usize::from(seen);
        seen
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{text}`")))
        }
    }

    pub fn skip_newlines(&mut self) {
        while self.eat("\n") {}
    }

    /// The tokens from here up to `text` outside square brackets, or up to the end of the line.
    pub fn until(&self, text: &str) -> &[Token<'t>] {
        let (rest, mut depth) = (&self.all[self.at..], 0);
        let ends = |token: &Token| {
            depth += i32::from(token.text == "[") - i32::from(token.text == "]");
            depth <= 0 && token.text == text
                || matches!(token.kind, TokenKind::LineEnd | TokenKind::End)
        };
        &rest[..rest.iter().position(ends).unwrap_or(0)]
    }

    /// At least as many as the different measures that the spec takes of `name`.
    pub fn measures_of(&self, name: Token) -> usize {
        let text = |at: usize| self.all.get(at).map_or("", |token| token.text);
        let is_use = |&at: &usize| text(at) == name.text && self.all[at].offset != name.offset;
        let measure = |at: usize| {
            let after = [1, 2, 3].map(|steps| text(at + steps));
            match (text(at.wrapping_sub(2)), text(at.wrapping_sub(1)), after) {
                (_, _, ["[", index, "]"]) => Some(["[", index, ""]),
                (function @ ("sum" | "min" | "max"), "(", [")", ..]) => Some([function, "", ""]),
                ("count", "(", [",", ..]) => Some(after),
                _ => None,
            }
        };
        let uses = (0..self.all.len()).filter(is_use);
        uses.filter_map(measure).collect::<HashSet<_>>().len()
    }

    /// The text from `first` to the latest token taken.
    pub fn since(&self, first: Token) -> String {
        let last = self.all[self.at - 1];
        printable_line(&self.text[first.offset..last.offset + last.text.len()])
    }

    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            let message = format!("this is nested more than {MOST_DEPTH} deep; flatten it");
            return Err(self.error(self.all[self.at.saturating_sub(1)], message));
        }
        Ok(())
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let token = self.peek();
        let found = match token.text {
            "" => "the end of the spec".to_owned(),
            "\n" => "the end of the line".to_owned(),
            text => format!(
                "`{}`",
                printable_line(&text.chars().take(40).collect::<String>())
            ),
        };
        self.error(token, format!("expected {expected}, found {found}"))
    }

    pub fn error(&self, token: Token, message: impl AsRef<str>) -> Error {
        let (before, after) = self.text.split_at(token.offset);
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or("").chars().collect();
        let shown = |text: String| printable_line(&text.replace('\t', " "));
        let lead = shown(before[before.len().saturating_sub(70)..].iter().collect());
        let rest_of_line = after.lines().next().unwrap_or("");
        let rest = shown(rest_of_line.chars().take(70).collect());
        let (message, indent) = (message.as_ref(), " ".repeat(lead.chars().count()));
        Error::usage(format!("{message}\n  {lead}{rest}\n  {indent}^"))
            .at(token.line, before.len() as u64 + 1)
    }
}

impl Token<'_> {
    /// A number as its digits and how many of them follow the point: `2.5e3` is `(2500, 0)`.
    pub fn number(self) -> Option<(i128, u32)> {
        let (digits, exponent) = self.text.split_once(['e', 'E']).unwrap_or((self.text, "0"));
        let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
        let digits: i128 = format!("{whole}{part}").parse().ok()?;
        let (exponent, places): (u32, u32) = (exponent.parse().ok()?, part.len().try_into().ok()?);
        let scale = 10i128.checked_pow(exponent.saturating_sub(places))?;
        Some((digits.checked_mul(scale)?, places.saturating_sub(exponent)))
    }

    pub fn unquoted(self) -> String {
        let mut chars = self.text[1..self.text.len() - 1].chars().peekable();
        std::iter::from_fn(|| match chars.next()? {
            '\\' => chars.next_if(|c| matches!(c, '"' | '\\')).or(Some('\\')),
            c => Some(c),
        })
        .collect()
    }
}
