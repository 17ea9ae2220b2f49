//! What follows `in` for numbers: a range, a set, and the holes that `except` makes.

use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::{ValueKind, Var};

const MOST_DIGITS: u32 = 18;

/// `value` in units of the last of `places` digits.
struct Bound<'t> {
    value: Expr,
    places: u32,
    start: Token<'t>,
}

impl<'t> Parser<'t> {
    pub fn range(&mut self, name: Token) -> Result<Var> {
        let lo = self.bound()?;
        self.tokens.expect("..")?;
        let hi = self.bound()?;
        let (start, digits) = (lo.start, self.digits()?);
        let (lo, hi) = (self.scaled(lo, digits)?, self.scaled(hi, digits)?);
        self.check_order(start, &lo, &hi)?;
        Ok(number(name, digits, lo, hi))
    }

    /// The range from the least member to the greatest, with holes between the members.
    pub fn set(&mut self, name: Token) -> Result<Var> {
        let bounds = self.braced(Self::bound)?;
        let (digits, mut members) = (self.digits()?, Vec::new());
        for bound in bounds {
            let start = bound.start;
            match self.scaled(bound, digits)? {
                Expr::Number(member) if !members.contains(&member) => members.push(member),
                Expr::Number(_) => {
                    return self.refuse(start, "this number is there twice; remove one");
                }
                _ => {
                    return self.refuse(
                        start,
                        "a set takes only constants; use a range and `require`",
                    );
                }
            }
        }
        members.sort_unstable();
        let [lo, hi] = [members[0], members[members.len() - 1]].map(Expr::Number);
        let mut var = number(name, digits, lo, hi);
        let apart = members.windows(2).filter(|pair| pair[0] + 1 < pair[1]);
        var.holes = apart
            .map(|pair| [pair[0] + 1, pair[1] - 1].map(Expr::Number))
            .collect();
        Ok(var)
    }

    /// `except 0`, `except {0, k}`, or `except a` for the items of an array.
    pub fn except(&mut self, var: &mut Var) -> Result<()> {
        let start = self.tokens.take();
        let digits = match var.kind {
            ValueKind::Integer => 0,
            ValueKind::Decimal(digits) => digits,
            _ => return self.refuse(start, "`except` is only for numbers"),
        };
        let name = self.tokens.peek();
        if let Some(array) = self
            .find(name.text)
            .filter(|&it| self.vars[it].list.is_some())
            && self.tokens.ahead(1).text != "["
        {
            if digits > 0 || self.vars[array].kind != ValueKind::Integer {
                return self.refuse(
                    name,
                    "only integers can avoid the items of an array of integers",
                );
            }
            self.tokens.take();
            var.avoids.push(array);
            return Ok(());
        }
        let holes = match self.tokens.sees("{") {
            true => self.braced(Self::bound)?,
            false => vec![self.bound()?],
        };
        for hole in holes {
            let hole = self.scaled(hole, digits)?;
            var.holes.push([hole.clone(), hole]);
        }
        Ok(())
    }

    /// Zero for integers.
    fn digits(&mut self) -> Result<u32> {
        if !self.tokens.eat("digits") {
            return Ok(0);
        }
        let Ok(digits @ 1..=MOST_DIGITS) = self.tokens.peek().text.parse() else {
            return self.expected(&format!("a number in 1..{MOST_DIGITS}"));
        };
        self.tokens.take();
        Ok(digits)
    }

    fn bound(&mut self) -> Result<Bound<'t>> {
        let start = self.tokens.peek();
        let negative = start.text == "-";
        let literal = self.tokens.ahead(negative.into());
        if let Some((value, places @ 1..)) = literal
            .number()
            .filter(|_| literal.kind == TokenKind::Number)
        {
            self.tokens.at += 1 + usize::from(negative);
            let value = Expr::Number(if negative { -value } else { value });
            return Ok(Bound {
                value,
                places,
                start,
            });
        }
        Ok(Bound {
            value: self.arithmetic()?,
            places: 0,
            start,
        })
    }

    fn scaled(&self, bound: Bound, digits: u32) -> Result<Expr> {
        match digits.checked_sub(bound.places) {
            Some(0) => Ok(bound.value),
            Some(more) => self.combine(
                bound.start,
                bound.value,
                Op::Multiply,
                Expr::Number(10i128.pow(more)),
            ),
            None => {
                let message = format!(
                    "this bound needs at least `digits {}` after the range",
                    bound.places
                );
                self.refuse(bound.start, message)
            }
        }
    }
}

fn number(name: Token, digits: u32, lo: Expr, hi: Expr) -> Var {
    let kind = if digits == 0 {
        ValueKind::Integer
    } else {
        ValueKind::Decimal(digits)
    };
    Var::new(name.text, name.line, kind, lo, hi)
}
