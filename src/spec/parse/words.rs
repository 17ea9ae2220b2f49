//! What follows `in` for text: an alphabet, a regular expression, or a choice of words.

use std::sync::Arc;

use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::{ValueKind, Var};
use crate::spec::spelling::LONGEST_TOKEN;
use crate::spec::word::{Automaton, Grammar};

impl Parser<'_> {
    /// `followed` says that more of the same declaration comes after it on its line.
    pub fn word(&mut self, name: Token, followed: bool) -> Result<Var> {
        let token = self.tokens.peek();
        let pattern =
            (token.kind == TokenKind::Pattern).then(|| Automaton::new(self.tokens.take().text));
        let pattern = pattern
            .transpose()
            .map_err(|fault| self.tokens.error(token, fault))?;
        let alphabet = match &pattern {
            Some(pattern) => pattern.alphabet.clone(),
            None => self.alphabet()?,
        };
        let start = if pattern.is_some() {
            token
        } else {
            self.tokens.ahead(1)
        };
        let (lo, hi) = self.lengths(start, pattern.as_ref())?;
        let mut var = Var::new(name.text, name.line, ValueKind::Word(alphabet), lo, hi);
        var.grammar = pattern.map(|pattern| Grammar::Pattern(Arc::new(pattern)));
        if var.grammar.is_none() && self.tokens.eat("balanced") {
            check_pairs(var.alphabet()).map_err(|fault| self.tokens.error(token, fault))?;
            var.grammar = Some(Grammar::Balanced);
        }
        // A reader could not tell where an empty word, or one with spaces, ends.
        let followed = followed
            || self.sees_mark()
            || self.tokens.sees(",") && self.tokens.ahead(1).text != "require";
        let message = match var.lo {
            Expr::Number(..0) => "a length cannot be negative",
            Expr::Number(0) if followed => {
                "only the last word of a line can be empty; start from 1"
            }
            _ if followed && var.alphabet().contains(&b' ') => {
                "only the last word of a line can hold spaces; `\\S` is any other character"
            }
            _ => {
                var.lo = self.at_least(var.lo, followed.into());
                return Ok(var);
            }
        };
        self.refuse(start, message)
    }

    fn lengths(&mut self, start: Token, pattern: Option<&Automaton>) -> Result<(Expr, Expr)> {
        let own = pattern.map(|pattern| pattern.lengths);
        if !self.tokens.eat("[") {
            let own =
                own.ok_or_else(|| self.tokens.unexpected("a length such as `[5]` or `[1..n]`"))?;
            return Ok((Expr::Number(own.lo), Expr::Number(own.hi)));
        }
        let mut lo = self.arithmetic()?;
        let mut hi = if self.tokens.eat("..") {
            self.arithmetic()?
        } else {
            lo.clone()
        };
        if let Some(own) = own {
            lo = self.at_least(lo, own.lo);
            if hi.span(&self.declared()).hi > own.hi {
                hi = hi.extreme(Op::Min, Expr::Number(own.hi));
            }
        }
        self.check_order(start, &lo, &hi)?;
        self.tokens.expect("]")?;
        Ok((lo, hi))
    }

    pub fn alphabet(&mut self) -> Result<Vec<u8>> {
        let token = self.tokens.peek();
        alphabet(self.plain_text()?.as_bytes()).map_err(|fault| self.tokens.error(token, fault))
    }

    pub fn choice(&mut self, name: Token) -> Result<Var> {
        let mut words = Vec::new();
        for (token, word) in self.braced(|it| Ok((it.tokens.peek(), it.plain_text()?)))? {
            if words.contains(&word) {
                return self.refuse(token, "this word is there twice; remove one");
            }
            if word.len() > LONGEST_TOKEN {
                let message =
                    format!("a word here can have at most {LONGEST_TOKEN} bytes; shorten it");
                return self.refuse(token, message);
            }
            words.push(word);
        }
        let (first, last) = (Expr::Number(0), Expr::Number(words.len() as i128 - 1));
        Ok(Var::new(
            name.text,
            name.line,
            ValueKind::Choice(words),
            first,
            last,
        ))
    }

    fn plain_text(&mut self) -> Result<String> {
        if self.tokens.peek().kind != TokenKind::Quoted {
            return self.expected("a word in double quotes");
        }
        let token = self.tokens.take();
        let text = token.unquoted();
        if text.is_empty()
            || text.contains(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}')
        {
            return self.refuse(
                token,
                "this needs at least one character, and no white space",
            );
        }
        Ok(text)
    }
}

fn alphabet(mut text: &[u8]) -> Result<Vec<u8>, &'static str> {
    let kinds = [
        u8::is_ascii_lowercase,
        u8::is_ascii_uppercase,
        u8::is_ascii_digit,
    ];
    let mut letters = Vec::new();
    while let [first, after @ ..] = text {
        let (last, rest) = match after {
            [b'-', last, rest @ ..] if kinds.iter().any(|is| is(first) && is(last)) => (last, rest),
            [b'-', last, ..] if first.is_ascii_alphabetic() && last.is_ascii_alphabetic() => {
                return Err("a range of letters keeps to one case, as in \"a-zA-Z\"");
            }
            _ => (first, after),
        };
        if !first.is_ascii() {
            return Err(
                "an alphabet takes only ASCII characters; use a choice such as `{\"é\", \"ü\"}`",
            );
        }
        if first > last {
            return Err("a range of characters runs backwards; swap its ends");
        }
        for letter in *first..=*last {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        text = rest;
    }
    Ok(letters)
}

fn check_pairs(alphabet: &[u8]) -> Result<(), &'static str> {
    let is_pair = |pair: &[u8]| match pair {
        [open, close] => !b")]}>".contains(open) && !b"([{<".contains(close),
        _ => false,
    };
    let message = "`balanced` takes pairs of an opening and a closing letter, as in \"()[]\"";
    alphabet.chunks(2).all(is_pair).then_some(()).ok_or(message)
}
