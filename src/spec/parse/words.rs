//! What follows `in` for text: an alphabet, a regular expression, or a choice of words.

use std::sync::Arc;

use super::lexer::{Token, TokenKind};
use super::parser::{Parser, check_order};
use crate::error::Result;
use crate::spec::model::{Expr, Op, Span, ValueKind, Var};
use crate::spec::spelling::LONGEST_TOKEN;
use crate::spec::word::{Automaton, Grammar};

impl<'t> Parser<'t> {
    /// `followed` says that more of the same declaration comes after it on its line.
    pub fn word(&mut self, name: Token, followed: bool) -> Result<Var> {
        let token = self.peek();
        let mut pattern = None;
        let (alphabet, start) = if token.kind == TokenKind::Pattern {
            let automaton = Automaton::new(self.take().text).map_err(|fault| token.error(fault))?;
            (pattern.insert(automaton).alphabet.clone(), token)
        } else {
            (self.alphabet()?, self.ahead(1))
        };
        let (lo, hi) = self.lengths(start, pattern.as_ref().map(|it| it.lengths))?;
        let mut var = name.var(ValueKind::Word(alphabet), lo, hi);
        var.grammar = pattern.map(|pattern| Grammar::Pattern(Arc::new(pattern)));
        if var.grammar.is_none() && self.eat("balanced") {
            let message =
                "`balanced` takes pairs of an opening and a closing letter, as in \"()[]\"";
            token.ensure(var.alphabet().chunks(2).all(is_pair), message)?;
            var.grammar = Some(Grammar::Balanced);
        }
        let is_before_name = self.sees(",") && self.ahead(1).text != "require";
        let followed = followed || self.sees_mark() || is_before_name;
        let negative = matches!(var.lo, Expr::Number(..0));
        start.ensure(!negative, "a length cannot be negative")?;
        // A reader could not tell where an empty word, or one with spaces, ends.
        if followed {
            let message = "only the last word of a line can be empty; start from 1";
            start.ensure(var.lo != Expr::Number(0), message)?;
            let message =
                "only the last word of a line can hold spaces; `\\S` is any other character";
            start.ensure(!var.alphabet().contains(&b' '), message)?;
        }
        var.lo = self.at_least(var.lo, followed.into());
        Ok(var)
    }

    /// `own` holds the lengths that a regular expression allows.
    fn lengths(&mut self, start: Token, own: Option<Span>) -> Result<(Expr, Expr)> {
        if let Some(own) = own.filter(|_| !self.sees("[")) {
            return Ok((own.lo.into(), own.hi.into()));
        }
        self.take_if(self.sees("["), "a length such as `[5]` or `[1..n]`")?;
        let mut lo = self.arithmetic()?;
        let mut hi = match self.eat("..") {
            true => self.arithmetic()?,
            false => lo.clone(),
        };
        if let Some(own) = own {
            lo = self.at_least(lo, own.lo);
            if hi.span(&self.declared_spans()).hi > own.hi {
                hi = hi.extreme(Op::Min, own.hi.into());
            }
        }
        check_order(start, &lo, &hi)?;
        self.expect("]").map(|()| (lo, hi))
    }

    pub fn alphabet(&mut self) -> Result<Vec<u8>> {
        let (token, text) = self.plain_text()?;
        let mut text = text.as_bytes();
        let mut letters = Vec::new();
        let kinds = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];
        let kind_of = |letter: &u8| kinds.iter().position(|kind| kind.contains(letter));
        while let [first, after @ ..] = text {
            let is_alike = |last| kind_of(first).is_some() && kind_of(first) == kind_of(last);
            let (last, rest) = match after {
                [b'-', last, rest @ ..] if is_alike(last) => (last, rest),
                [b'-', last, ..] if first.is_ascii_alphabetic() && last.is_ascii_alphabetic() => {
                    return token.refuse("a range of letters keeps to one case, as in \"a-zA-Z\"");
                }
                _ => (first, after),
            };
            let foreign =
                "an alphabet takes only ASCII characters; use a choice such as `{\"é\", \"ü\"}`";
            token.ensure(first.is_ascii(), foreign)?;
            let backwards = "a range of characters runs backwards; swap its ends";
            token.ensure(first <= last, backwards)?;
            let new = Vec::from_iter((*first..=*last).filter(|it| !letters.contains(it)));
            letters.extend(new);
            text = rest;
        }
        Ok(letters)
    }

    pub fn choice(&mut self, name: Token) -> Result<Var> {
        let mut words = Vec::new();
        let too_long = format!("a word here can have at most {LONGEST_TOKEN} bytes; shorten it");
        for (token, word) in self.braced(Self::plain_text)? {
            let is_new = !words.contains(&word);
            token.ensure(is_new, "this word is there twice; remove one")?;
            token.ensure(word.len() <= LONGEST_TOKEN, &too_long)?;
            words.push(word);
        }
        let last = words.len() as i128 - 1;
        Ok(name.var(ValueKind::Choice(words), 0.into(), last.into()))
    }

    fn plain_text(&mut self) -> Result<(Token<'t>, String)> {
        let token = self.take_kind(TokenKind::Quoted, "a word in double quotes")?;
        let text = token.unquoted();
        let is_unseen = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
        let message = "this needs at least one character, and no white space";
        token.ensure(!text.is_empty() && !text.contains(is_unseen), message)?;
        Ok((token, text))
    }
}

fn is_pair(letters: &[u8]) -> bool {
    matches!(letters, [open, close] if !b")]}>".contains(open) && !b"([{<".contains(close))
}
