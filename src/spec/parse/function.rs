//! Functions and subscripts. What one takes of an array or word becomes a name of its own, in a
//! slot that was set aside when the array or word was declared.

use super::lexer::Token;
use super::parser::{Parser, combine};
use crate::error::Result;
use crate::spec::model::{Expr, Measure, Op, Slot, Subscript, ValueKind, Var};
use crate::spec::word::indices_in;

impl Parser<'_> {
    pub fn call(&mut self) -> Result<Expr> {
        let function = self.name("a number or a name")?;
        self.expect("(")?;
        let expr = match (function.text, self.lone_array()) {
            ("sum", Some(array)) => self.measure(function, array, Measure::Sum),
            ("min", Some(array)) => self.measure(function, array, Measure::Min),
            ("max", Some(array)) => self.measure(function, array, Measure::Max),
            ("len", Some(array)) => Ok(self.length_of(array)),
            ("min", None) => self.extreme(function, Op::Min),
            ("max", None) => self.extreme(function, Op::Max),
            ("abs", None) => {
                let value = self.nested(Self::arithmetic)?;
                let negated = combine(function, 0.into(), Op::Subtract, value.clone())?;
                combine(function, value, Op::Max, negated)
            }
            ("len", None) => {
                let (name, slot) = self.known_name("the name of a word")?;
                let message = "`len` takes a word, such as `s in \"a-z\"[1..9]`";
                name.ensure(self.vars[slot].is_word(), message)?;
                Ok(Expr::Name(slot))
            }
            ("count", None) if self.ahead(1).text == "," => self.count(function),
            ("count", None) => self.nested(Self::condition),
            (name, _) => function.refuse(match name {
                "sum" => "`sum` takes an array; a total over blocks goes after `with`",
                "count" => "say what to count, as in `count(a, 0)`",
                _ => "there is no such function; use `min`, `max`, `abs`, `sum`, `len` or `count`",
            }),
        }?;
        self.expect(")").map(|()| expr)
    }

    /// Takes the name of an array, if it is the whole argument.
    pub fn lone_array(&mut self) -> Option<Slot> {
        let slot = self.find(self.peek().text)?;
        let is_lone = self.vars[slot].list.is_some() && self.ahead(1).text == ")";
        self.at += usize::from(is_lone);
        is_lone.then_some(slot)
    }

    fn extreme(&mut self, function: Token, op: Op) -> Result<Expr> {
        let mut expr = self.nested(Self::arithmetic)?;
        while self.eat(",") {
            expr = combine(function, expr, op, self.nested(Self::arithmetic)?)?;
        }
        Ok(expr)
    }

    /// Of an array or a word.
    pub fn length_of(&self, slot: Slot) -> Expr {
        let list = self.vars[slot].list.as_ref();
        list.map_or(Expr::Name(slot), |list| list.count.clone())
    }

    /// `count(row, "S")` or `count(a, 0)`.
    fn count(&mut self, function: Token) -> Result<Expr> {
        let (name, slot) = self.known_name("the name of a word or an array")?;
        self.expect(",")?;
        let var = self.vars[slot].clone();
        let single =
            "this counts within a word or an array; for a single value, write `count(x == 1)`";
        name.ensure(var.has_parts(), single)?;
        let counted = match &var.kind {
            ValueKind::Word(alphabet) => self.letters_among(alphabet)?,
            ValueKind::Choice(words) => vec![self.one_of(words)?],
            _ if self.eat("-") => vec![-self.literal()?],
            _ => vec![self.literal()?],
        };
        self.measure(function, slot, Measure::Count(counted))
    }

    fn letters_among(&mut self, alphabet: &[u8]) -> Result<Vec<i128>> {
        let token = self.peek();
        let letters = match self.eat("\" \"") {
            true => vec![b' '],
            false => self.alphabet()?,
        };
        let indices = indices_in(alphabet, &letters);
        indices.ok_or_else(|| token.error("the word can never hold one of these letters"))
    }

    /// `[index]` after the name of an array or word.
    pub fn subscript(&mut self, name: Token, list: Slot) -> Result<Expr> {
        self.expect("[")?;
        let is_one_token = self.ahead(1).text == "]";
        let written = self.nested(Self::arithmetic)?;
        self.expect("]")?;
        self.vars[list].indexed = true;
        let is_word = self.vars[list].is_word();
        let position = self.vars[list].position();
        let first = position.map_or(1.into(), |slot| self.vars[slot].lo.clone());
        let index = combine(name, written, Op::Subtract, first)?;
        // An item such as `a[1]` or `a[n]` is known by its index in time to be chosen to fit.
        let is_early = is_one_token && index.names().iter().all(|&slot| slot < list);
        let item = (is_early && !is_word).then(|| Measure::Item(index.clone()));
        let item = item.and_then(|item| self.slot_for(list, item));
        Ok(Expr::Item(Box::new(Subscript {
            list,
            index,
            forecast: (!is_word).then(|| item.unwrap_or(list)),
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
        Ok(Expr::Name(slot.ok_or_else(|| function.error(message))?))
    }

    /// The name for this measure of an array or word. `None` if no slot was set aside for it.
    fn slot_for(&mut self, of: Slot, measure: Measure) -> Option<Slot> {
        let items = Expr::Name(of);
        let length = self.length_of(of);
        let owner = &self.vars[of];
        let [lo, hi] = match measure {
            Measure::Count(_) => [0.into(), length],
            Measure::Sum => length.sums_of(&items, owner.is_distinct_list()),
            _ => [items.clone(), items],
        };
        let mut var = Var::new("", owner.line, ValueKind::Measure(measure), lo, hi);
        let is_same = |&slot: &Slot| self.vars[slot].kind == var.kind;
        let known = owner.measures.iter().copied().find(is_same);
        let slot = of + 1 + owner.measures.len();
        if known.is_some() || !self.spare_slots.contains(&slot) {
            return known;
        }
        var.declared = var.reach(&self.declared_spans());
        self.vars[slot] = var;
        self.vars[of].measures.push(slot);
        Some(slot)
    }
}
