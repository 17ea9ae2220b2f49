//! Arithmetic and conditions, by precedence climbing.

use super::lexer::{Token, TokenKind};
use super::parser::{Parser, combine};
use crate::error::Result;
use crate::spec::model::{Expr, Op, ValueKind};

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

#[derive(Clone, Copy)]
enum Type {
    Number,
    Condition,
}

type Term = (Expr, Type);

/// The expression, if it is of the type that is wanted.
fn checked(start: Token, (expr, found): Term, wanted: Type) -> Result<Expr> {
    start.refuse(match (wanted, found) {
        (Type::Condition, Type::Number) => "expected a condition such as `n > 0`, found a number",
        (Type::Number, Type::Condition) => {
            "expected a number, found a condition; join conditions with `and`"
        }
        _ => return Ok(expr),
    })
}

impl Precedence {
    /// The type of an expression whose loosest operator is of this level.
    fn result(self) -> Type {
        match self <= Self::Compare {
            true => Type::Condition,
            false => Type::Number,
        }
    }
}

impl Parser<'_> {
    pub fn arithmetic(&mut self) -> Result<Expr> {
        self.expression(Precedence::Sum)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        self.expression(Precedence::Or)
    }

    fn expression(&mut self, loosest: Precedence) -> Result<Expr> {
        checked(self.peek(), self.term(loosest)?, loosest.result())
    }

    fn term(&mut self, loosest: Precedence) -> Result<Term> {
        let start = self.peek();
        let mut left = self.operand()?;
        while let Some((level, right_level, op)) = operator(self.peek().text)
            && level >= loosest
        {
            let sign = self.take();
            let a = checked(start, left, right_level.result())?;
            let b = match level {
                Precedence::Power => self.nested(|it| it.expression(right_level))?,
                _ => self.expression(right_level)?,
            };
            let expr = match sign.text {
                "!=" | ">" => combine(sign, a, op, b)?.negated(),
                "<" => combine(sign, b, op, a)?.negated(),
                ">=" => combine(sign, b, op, a)?,
                _ => combine(sign, a, op, b)?,
            };
            left = (expr, level.result());
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Term> {
        let start = self.peek();
        let number = if self.eat("(") {
            let inner = self.nested(|it| it.term(Precedence::Or))?;
            return self.expect(")").map(|()| inner);
        } else if self.eat("not") {
            let inner = self.nested(|it| it.expression(Precedence::Not))?;
            return Ok((inner.negated(), Type::Condition));
        } else if self.eat("-") {
            let inner = self.nested(|it| it.expression(Precedence::Sign))?;
            combine(start, 0.into(), Op::Subtract, inner)?
        } else if start.kind == TokenKind::Number {
            self.literal()?.into()
        } else if self.ahead(1).text == "(" {
            self.call()?
        } else {
            return self.variable();
        };
        Ok((number, Type::Number))
    }

    pub fn literal(&mut self) -> Result<i128> {
        let token = self.take_kind(TokenKind::Number, "a number such as `0`")?;
        token.refuse(match token.number() {
            Some((value, 0)) => return Ok(value),
            Some(_) => "a decimal can only be a whole bound, as in `x in 0.5..1.5 digits 2`",
            None => {
                "this is not a number that fits in 128 bits; write one like `15`, `2e5` or `2*n`"
            }
        })
    }

    fn variable(&mut self) -> Result<Term> {
        let (name, slot) = self.known_name("a number or a name")?;
        let var = self.vars[slot].clone();
        let is_item = self.sees("[") && var.has_parts();
        let value = match is_item {
            true => self.subscript(name, slot)?,
            false => Expr::Name(slot),
        };
        let what = match &var.kind {
            _ if var.list.is_some() && !is_item => {
                "an array; use an item, or its `sum(...)`, `min(...)`, `max(...)` or `count(...)`"
            }
            ValueKind::Word(alphabet) if is_item => {
                let letters = alphabet.iter().map(|&it| char::from(it).to_string());
                return self.choice_test(value, &Vec::from_iter(letters));
            }
            ValueKind::Word(_) => {
                "a word; use its `len(...)`, or declare it as a choice: `{\"L\", \"R\"}`"
            }
            ValueKind::Decimal(_) => "a decimal; only integers can be used here",
            ValueKind::Choice(words) => return self.choice_test(value, words),
            _ => return Ok((value, Type::Number)),
        };
        name.refuse(format!("`{}` is {what}", name.text))
    }

    fn choice_test(&mut self, value: Expr, words: &[String]) -> Result<Term> {
        let signs = "`==` or `!=` after a choice of words or a letter";
        let differs = self.sees("!=");
        self.take_if(differs || self.sees("=="), signs)?;
        let test = value.apply(Op::Equal, self.one_of(words)?);
        Ok((if differs { test.negated() } else { test }, Type::Condition))
    }

    /// The index of the quoted word that comes next.
    pub fn one_of(&mut self, words: &[String]) -> Result<i128> {
        let token = self.peek();
        let is_next = |word: &String| token.kind == TokenKind::Quoted && token.unquoted() == *word;
        let Some(index) = words.iter().position(is_next) else {
            return self.expected(&format!("one of {words:?}"));
        };
        self.take();
        Ok(index as i128)
    }
}
