//! Arithmetic and conditions, by precedence climbing.

use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::ValueKind;

/// Bounds the depth of a tree such as `n+n+n+...`, and so the stack that walks it.
const MOST_TERMS: u64 = 100;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Sign,
    Power,
}

/// An operator's own level, the level of its right side, and what it does.
fn operator(text: &str) -> Option<(Precedence, Precedence, Op)> {
    Some(match text {
        "or" => (Precedence::Or, Precedence::And, Op::Or),
        "and" => (Precedence::And, Precedence::Not, Op::And),
        "==" | "!=" => (Precedence::Compare, Precedence::Sum, Op::Equal),
        "<" | "<=" | ">" | ">=" => (Precedence::Compare, Precedence::Sum, Op::AtMost),
        "+" => (Precedence::Sum, Precedence::Product, Op::Add),
        "-" => (Precedence::Sum, Precedence::Product, Op::Subtract),
        "*" => (Precedence::Product, Precedence::Sign, Op::Multiply),
        "/" => (Precedence::Product, Precedence::Sign, Op::Divide),
        "%" => (Precedence::Product, Precedence::Sign, Op::Remainder),
        "^" => (Precedence::Power, Precedence::Sign, Op::Power),
        _ => return None,
    })
}

struct Term<'t> {
    expr: Expr,
    is_condition: bool,
    start: Token<'t>,
}

impl<'t> Parser<'t> {
    pub fn arithmetic(&mut self) -> Result<Expr> {
        let term = self.term(Precedence::Sum)?;
        self.checked(term, false)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        let term = self.term(Precedence::Or)?;
        self.checked(term, true)
    }

    fn checked(&self, term: Term, is_condition: bool) -> Result<Expr> {
        let message = match (is_condition, term.is_condition) {
            (true, false) => "expected a condition such as `n > 0`, found a number",
            (false, true) => "expected a number, found a condition; join conditions with `and`",
            _ => return Ok(term.expr),
        };
        self.refuse(term.start, message)
    }

    fn term(&mut self, loosest: Precedence) -> Result<Term<'t>> {
        let mut left = self.operand()?;
        while let Some((level, right_level, op)) = operator(self.tokens.peek().text)
            && level >= loosest
        {
            let (sign, start) = (self.tokens.take(), left.start);
            let right = match level {
                Precedence::Power => self.nested(right_level)?,
                _ => self.term(right_level)?,
            };
            let joins_conditions = level <= Precedence::And;
            let (a, b) = (
                self.checked(left, joins_conditions)?,
                self.checked(right, joins_conditions)?,
            );
            let expr = match sign.text {
                "!=" | ">" => self.combine(sign, a, op, b)?.negated(),
                "<" => self.combine(sign, b, op, a)?.negated(),
                ">=" => self.combine(sign, b, op, a)?,
                _ => self.combine(sign, a, op, b)?,
            };
            left = Term {
                expr,
                is_condition: level <= Precedence::Compare,
                start,
            };
        }
        Ok(left)
    }

    fn nested(&mut self, loosest: Precedence) -> Result<Term<'t>> {
        self.tokens.descend()?;
        let term = self.term(loosest)?;
        self.tokens.ascend();
        Ok(term)
    }

    /// Constants are worked out here, so that a fault in one gets its caret.
    pub fn combine(&self, at: Token, a: Expr, op: Op, b: Expr) -> Result<Expr> {
        if let (Expr::Number(a), Expr::Number(b)) = (&a, &b) {
            let value = op.value(*a, *b).map(Expr::Number);
            return value
                .map_err(|fault| self.tokens.error(at, format!("this {fault}; change it")));
        }
        if a.terms() + b.terms() > MOST_TERMS {
            let message = format!("an expression can have at most {MOST_TERMS} terms; shorten it");
            return self.refuse(at, message);
        }
        Ok(a.apply(op, b))
    }

    fn operand(&mut self) -> Result<Term<'t>> {
        let start = self.tokens.peek();
        let (expr, is_condition) = if self.tokens.eat("(") {
            let inner = self.nested(Precedence::Or)?;
            self.tokens.expect(")")?;
            (inner.expr, inner.is_condition)
        } else if self.tokens.eat("not") {
            let inner = self.nested(Precedence::Not)?;
            (self.checked(inner, true)?.negated(), true)
        } else if self.tokens.eat("-") {
            let inner = self.nested(Precedence::Sign)?;
            let inner = self.checked(inner, false)?;
            (
                self.combine(start, Expr::Number(0), Op::Subtract, inner)?,
                false,
            )
        } else if start.kind == TokenKind::Number {
            (self.literal()?, false)
        } else {
            let name = self.name("a number or a name")?;
            if self.tokens.eat("(") {
                (self.call(name)?, false)
            } else {
                self.variable(name)?
            }
        };
        Ok(Term {
            expr,
            is_condition,
            start,
        })
    }

    pub fn literal(&mut self) -> Result<Expr> {
        let token = self.tokens.take();
        let message = match token.number() {
            Some((value, 0)) => return Ok(Expr::Number(value)),
            Some(_) => "a decimal can only be a whole bound, as in `x in 0.5..1.5 digits 2`",
            None => {
                "this is not a number that fits in 128 bits; write one like `15`, `2e5` or `2*n`"
            }
        };
        self.refuse(token, message)
    }

    /// A number within brackets or among a function's arguments.
    pub fn argument(&mut self) -> Result<Expr> {
        let term = self.nested(Precedence::Sum)?;
        self.checked(term, false)
    }

    pub fn inner_condition(&mut self) -> Result<Expr> {
        let term = self.nested(Precedence::Or)?;
        self.checked(term, true)
    }

    /// Also says whether it is a condition.
    fn variable(&mut self, name: Token) -> Result<(Expr, bool)> {
        let slot = self.look_up(name)?;
        let var = self.vars[slot].clone();
        let is_item = self.tokens.sees("[") && (var.is_word() || var.list.is_some());
        let value = if is_item {
            self.subscript(name, slot)?
        } else {
            Expr::Name(slot)
        };
        let what = match &var.kind {
            _ if var.list.is_some() && !is_item => {
                "an array; use an item, or its `sum(...)`, `min(...)`, `max(...)` or `count(...)`"
            }
            ValueKind::Word(alphabet) if is_item => {
                let letters = alphabet
                    .iter()
                    .map(|&letter| char::from(letter).to_string());
                return Ok((self.choice_test(value, &letters.collect::<Vec<_>>())?, true));
            }
            ValueKind::Word(_) => {
                "a word; use its `len(...)`, or declare it as a choice: `{\"L\", \"R\"}`"
            }
            ValueKind::Decimal(_) => "a decimal; only integers can be used here",
            ValueKind::Choice(words) => return Ok((self.choice_test(value, words)?, true)),
            _ => return Ok((value, false)),
        };
        self.refuse(name, format!("`{}` is {what}", name.text))
    }

    fn choice_test(&mut self, value: Expr, words: &[String]) -> Result<Expr> {
        let differs = self.tokens.eat("!=");
        if !differs && !self.tokens.eat("==") {
            return self.expected("`==` or `!=` after a choice of words or a letter");
        }
        let test = value.apply(Op::Equal, Expr::Number(self.one_of(words)?));
        Ok(if differs { test.negated() } else { test })
    }

    /// The index of the quoted word that comes next.
    pub fn one_of(&mut self, words: &[String]) -> Result<i128> {
        let token = self.tokens.peek();
        let word = (token.kind == TokenKind::Quoted).then(|| token.unquoted());
        let Some(index) = words.iter().position(|known| Some(known) == word.as_ref()) else {
            return self.expected(&format!("one of {words:?}"));
        };
        self.tokens.take();
        Ok(index as i128)
    }
}
