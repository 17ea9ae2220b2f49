//! What follows `in` for numbers: a range, a set, and the holes that `except` makes.

use super::lexer::Token;
use super::parser::{Parser, check_order, combine};
use crate::error::Result;
use crate::spec::model::{Expr, Op, Slot, ValueKind, Var};

const MOST_DIGITS: u32 = 18;

/// Where a bound starts, and its value in units of the last of so many digits.
struct Bound<'t>(Token<'t>, Expr, u32);

impl Bound<'_> {
    fn scaled(self, digits: u32) -> Result<Expr> {
        let Self(start, value, places) = self;
        let too_fine = format!("this bound needs at least `digits {places}` after the range");
        match digits.checked_sub(places) {
            Some(0) => Ok(value),
            Some(more) => combine(start, value, Op::Multiply, 10i128.pow(more).into()),
            None => start.refuse(too_fine),
        }
    }
}

impl<'t> Parser<'t> {
    pub fn range(&mut self, name: Token) -> Result<Var> {
        let start = self.peek();
        let lo = self.bound()?;
        self.expect("..")?;
        let hi = self.bound()?;
        let digits = self.digits()?;
        let lo = lo.scaled(digits)?;
        let hi = hi.scaled(digits)?;
        check_order(start, &lo, &hi)?;
        Ok(number(name, digits, lo, hi))
    }

    /// The range from the least member to the greatest, with holes between the members.
    pub fn set(&mut self, name: Token) -> Result<Var> {
        let bounds = self.braced(Self::bound)?;
        let digits = self.digits()?;
        let mut members = Vec::new();
        for bound @ Bound(start, ..) in bounds {
            let Expr::Number(member) = bound.scaled(digits)? else {
                return start.refuse("a set takes only constants; use a range and `require`");
            };
            let is_new = !members.contains(&member);
            start.ensure(is_new, "this number is there twice; remove one")?;
            members.push(member);
        }
        members.sort_unstable();
        let [lo, hi] = [members[0], members[members.len() - 1]].map(Expr::Number);
        let apart = members.windows(2).filter(|pair| pair[0] + 1 < pair[1]);
        let holes = apart.map(|pair| [pair[0] + 1, pair[1] - 1].map(Expr::Number));
        let mut var = number(name, digits, lo, hi);
        var.holes.extend(holes);
        Ok(var)
    }

    /// `except 0`, `except {0, k}`, or `except a` for the items of an array.
    pub fn except(&mut self, start: Token, var: &mut Var) -> Result<()> {
        let digits = match var.kind {
            ValueKind::Integer => 0,
            ValueKind::Decimal(digits) => digits,
            _ => return start.refuse("`except` is only for numbers"),
        };
        let is_array = |&slot: &Slot| self.vars[slot].list.is_some() && self.ahead(1).text != "[";
        if let Some(array) = self.find(self.peek().text).filter(is_array) {
            var.avoids.push(array);
            let are_integers = digits == 0 && self.vars[array].kind == ValueKind::Integer;
            let message = "only integers can avoid the items of an array of integers";
            return self.take().ensure(are_integers, message);
        }
        let holes = match self.sees("{") {
            true => self.braced(Self::bound)?,
            false => vec![self.bound()?],
        };
        for hole in holes {
            let hole = hole.scaled(digits)?;
            var.holes.push([hole.clone(), hole]);
        }
        Ok(())
    }

    /// Zero for integers.
    fn digits(&mut self) -> Result<u32> {
        if !self.eat("digits") {
            return Ok(0);
        }
        let Ok(digits @ 1..=MOST_DIGITS) = self.peek().text.parse() else {
            return self.expected(&format!("a number in 1..{MOST_DIGITS}"));
        };
        self.take();
        Ok(digits)
    }

    fn bound(&mut self) -> Result<Bound<'t>> {
        let start = self.peek();
        let is_negative = self.sees("-");
        let Some((value, places @ 1..)) = self.ahead(is_negative.into()).number() else {
            return Ok(Bound(start, self.arithmetic()?, 0));
        };
        self.at += 1 + usize::from(is_negative);
        let value = if is_negative { -value } else { value };
        Ok(Bound(start, value.into(), places))
    }
}

fn number(name: Token, digits: u32, lo: Expr, hi: Expr) -> Var {
    match digits {
        0 => name.var(ValueKind::Integer, lo, hi),
        _ => name.var(ValueKind::Decimal(digits), lo, hi),
    }
}
