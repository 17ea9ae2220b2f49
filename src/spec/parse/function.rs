//! Functions and subscripts. What one takes of an array or word becomes a name of its own, in a
//! slot that was set aside when the array or word was declared.

use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot, Subscript};
use crate::spec::model::{Measure, ValueKind, Var};

impl Parser<'_> {
    /// After its `(`.
    pub fn call(&mut self, function: Token) -> Result<Expr> {
        let expr = match (function.text, self.lone_array()) {
            ("sum", Some(array)) => self.measure(function, array, Measure::Sum)?,
            ("min", Some(array)) => self.measure(function, array, Measure::Min)?,
            ("max", Some(array)) => self.measure(function, array, Measure::Max)?,
            ("len", Some(array)) => self.length_of(array),
            ("min", None) => self.extreme(function, Op::Min)?,
            ("max", None) => self.extreme(function, Op::Max)?,
            ("abs", None) => {
                let value = self.argument()?;
                let negated =
                    self.combine(function, Expr::Number(0), Op::Subtract, value.clone())?;
                self.combine(function, value, Op::Max, negated)?
            }
            ("len", None) => self.length()?,
            ("count", None) if self.tokens.ahead(1).text == "," => self.count(function)?,
            ("count", None) => self.inner_condition()?,
            (name, _) => {
                let message = match name {
                    "sum" => "`sum` takes an array; a total over blocks goes after `with`",
                    "count" => "say what to count, as in `count(a, 0)`",
                    _ => {
                        "there is no such function; use `min`, `max`, `abs`, `sum`, `len` or `count`"
                    }
                };
                return self.refuse(function, message);
            }
        };
        self.tokens.expect(")")?;
        Ok(expr)
    }

    /// Takes the name of an array, if it is the whole argument.
    pub fn lone_array(&mut self) -> Option<Slot> {
        let slot = self.find(self.tokens.peek().text)?;
        let is_lone = self.vars[slot].list.is_some() && self.tokens.ahead(1).text == ")";
        self.tokens.at += usize::from(is_lone);
        is_lone.then_some(slot)
    }

    fn extreme(&mut self, function: Token, op: Op) -> Result<Expr> {
        let mut expr = self.argument()?;
        while self.tokens.eat(",") {
            let next = self.argument()?;
            expr = self.combine(function, expr, op, next)?;
        }
        Ok(expr)
    }

    fn length(&mut self) -> Result<Expr> {
        let (name, slot) = self.known_name("the name of a word")?;
        if !self.vars[slot].is_word() {
            return self.refuse(name, "`len` takes a word, such as `s in \"a-z\"[1..9]`");
        }
        Ok(Expr::Name(slot))
    }

    /// Of an array or a word.
    pub fn length_of(&self, slot: Slot) -> Expr {
        (self.vars[slot].list.as_ref()).map_or(Expr::Name(slot), |list| list.count.clone())
    }

    /// `count(row, "S")` or `count(a, 0)`.
    fn count(&mut self, function: Token) -> Result<Expr> {
        let (name, slot) = self.known_name("the name of a word or an array")?;
        self.tokens.expect(",")?;
        let var = self.vars[slot].clone();
        let counted = match &var.kind {
            ValueKind::Word(alphabet) => self.letters_among(alphabet)?,
            _ if var.list.is_none() => {
                let message = "this counts within a word or an array; for a single value, write `count(x == 1)`";
                return self.refuse(name, message);
            }
            ValueKind::Choice(words) => vec![self.one_of(words)?],
            _ => {
                let sign = if self.tokens.eat("-") { -1 } else { 1 };
                let value = (self.tokens.peek().kind == TokenKind::Number).then(|| self.literal());
                match value.transpose()? {
                    Some(Expr::Number(value)) => vec![sign * value],
                    _ => return self.expected("a number such as `0`"),
                }
            }
        };
        self.measure(function, slot, Measure::Count(counted))
    }

    fn letters_among(&mut self, alphabet: &[u8]) -> Result<Vec<i128>> {
        let token = self.tokens.peek();
        let letters = if self.tokens.eat("\" \"") {
            vec![b' ']
        } else {
            self.alphabet()?
        };
        let index = |letter: u8| Some(alphabet.iter().position(|&known| known == letter)? as i128);
        let indices = letters.into_iter().map(index).collect::<Option<_>>();
        indices.ok_or_else(|| {
            self.tokens
                .error(token, "the word can never hold one of these letters")
        })
    }

    /// `[index]` after the name of an array or word.
    pub fn subscript(&mut self, name: Token, list: Slot) -> Result<Expr> {
        self.tokens.expect("[")?;
        let is_one_token = self.tokens.ahead(1).text == "]";
        let written = self.argument()?;
        self.tokens.expect("]")?;
        let var = &mut self.vars[list];
        var.indexed = true;
        let (is_word, position) = (var.is_word(), var.list.as_ref().and_then(|it| it.position));
        let first = position.map_or(Expr::Number(1), |slot| self.vars[slot].lo.clone());
        let index = self.combine(name, written, Op::Subtract, first)?;
        // An item such as `a[1]` or `a[n]` is known by its index in time to be chosen to fit.
        let is_early = is_one_token && index.names().iter().all(|&slot| slot < list);
        let forecast = match (is_word, is_early) {
            (true, _) => None,
            (_, true) => self
                .slot_for(list, Measure::Item(index.clone()))
                .or(Some(list)),
            _ => Some(list),
        };
        Ok(Expr::Item(Box::new(Subscript {
            list,
            index,
            forecast,
        })))
    }

    pub fn measure(&mut self, function: Token, of: Slot, measure: Measure) -> Result<Expr> {
        let is_count = matches!(measure, Measure::Count(_));
        let slot = match self.vars[of].kind {
            ValueKind::Integer => self.slot_for(of, measure),
            ValueKind::Word(_) | ValueKind::Choice(_) if is_count => self.slot_for(of, measure),
            _ => None,
        };
        let message = format!("`{}` takes an array of integers", function.text);
        slot.map(Expr::Name)
            .ok_or_else(|| self.tokens.error(function, message))
    }

    /// The name for this measure of an array or word. `None` if no slot was set aside for it.
    fn slot_for(&mut self, of: Slot, measure: Measure) -> Option<Slot> {
        let (items, length, owner) = (Expr::Name(of), self.length_of(of), &self.vars[of]);
        let (lo, hi) = match measure {
            Measure::Count(_) => (Expr::Number(0), length),
            Measure::Sum if owner.is_distinct_list() => {
                // Distinct items lie at least 0, 1, 2, ... from either bound.
                let pairs = length.clone().apply(Op::Multiply, length.clone().plus(-1));
                let spread = pairs.apply(Op::Divide, Expr::Number(2));
                let sum = length.apply(Op::Multiply, items);
                (
                    sum.clone().apply(Op::Add, spread.clone()),
                    sum.apply(Op::Subtract, spread),
                )
            }
            Measure::Sum => {
                let sum = length.apply(Op::Multiply, items);
                (sum.clone(), sum)
            }
            _ => (items.clone(), items),
        };
        let mut var = Var::new("", owner.line, ValueKind::Measure(measure), lo, hi);
        if let Some(&known) = owner
            .measures
            .iter()
            .find(|&&slot| self.vars[slot].kind == var.kind)
        {
            return Some(known);
        }
        let slot = of + 1 + owner.measures.len();
        if !self.spare_slots.contains(&slot) {
            return None;
        }
        var.declared = var.reach(&self.declared());
        self.vars[slot] = var;
        self.vars[of].measures.push(slot);
        Some(slot)
    }
}
