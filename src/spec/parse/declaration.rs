//! `name in ...`: single values and arrays. `numbers` and `words` read what follows `in`.

use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{List, Repeat, Step, Tuple, ValueKind, Var};
use crate::spec::order::Order;
use crate::spec::word::Grammar;

pub const ORDERED_TWICE: &str = "this name has an order already; remove one";

impl<'t> Parser<'t> {
    /// One or more names that share what follows `in`.
    pub fn declaration(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        // What follows `in` is read once for each name, so that each gets a `Var` of its own.
        let domain = self.tokens.at + self.tokens.until("in").len();
        let first = self.tokens.ahead(domain - self.tokens.at + 1);
        let is_word = matches!(first.kind, TokenKind::Quoted | TokenKind::Pattern);
        loop {
            let name = self.name("a name, `repeat`, `if` or `require`")?;
            // Each word has a length of its own, so an array of them is a repeat on one line.
            let repeat = (is_word && self.tokens.sees("[")).then(|| self.hidden_slot());
            let outer_names = self.scope.len();
            let list = self.tokens.eat("[").then(|| self.list()).transpose()?;
            let next_name = self.tokens.eat(",").then_some(self.tokens.at);
            if next_name.is_some() {
                self.tokens.at = domain;
            }
            self.tokens.expect("in")?;
            let var = self.domain(name, list, next_name.is_some())?;
            self.scope.truncate(outer_names);
            match repeat {
                Some(slot) => steps.push(self.word_array(slot, name, var)?),
                None => _ = self.value(name, var, steps)?,
            }
            match next_name {
                Some(at) => self.tokens.at = at,
                None => return Ok(()),
            }
        }
    }

    /// After its `[`.
    fn list(&mut self) -> Result<List> {
        let (position, count) = if self.sees_position() {
            let (name, var, count) = self.position()?;
            (Some(self.declare(name, var)?), count)
        } else {
            (None, self.arithmetic()?)
        };
        self.tokens.expect("]")?;
        Ok(List {
            count,
            position,
            distinct: false,
        })
    }

    fn domain(&mut self, name: Token, mut list: Option<List>, shared: bool) -> Result<Var> {
        let first = self.tokens.peek();
        let member = (1..)
            .map(|steps| self.tokens.ahead(steps))
            .find(|token| token.text != "\n");
        let mut var = match first.kind {
            TokenKind::Quoted | TokenKind::Pattern => self.word(name, shared || list.is_some())?,
            _ if first.text != "{" => self.range(name)?,
            _ if member.is_some_and(|member| member.kind == TokenKind::Quoted) => {
                self.choice(name)?
            }
            _ => self.set(name)?,
        };
        loop {
            let flag = self.tokens.peek();
            match (flag.text, &mut list) {
                ("except", _) => {
                    self.except(&mut var)?;
                    continue;
                }
                ("distinct", Some(list)) => list.distinct = true,
                ("sorted" | "descending", Some(_)) if var.is_number() => {
                    let order = Order::named(flag.text);
                    if var.order.is_some() && var.order != order {
                        return self.refuse(flag, ORDERED_TWICE);
                    }
                    var.order = order;
                }
                ("distinct" | "sorted" | "descending", _) => {
                    let message = "this is only for an array of numbers, such as `a[n] in 1..9`";
                    return self.refuse(flag, message);
                }
                _ => return Ok(Var { list, ..var }),
            }
            self.tokens.take();
        }
    }

    fn value(&mut self, name: Token, var: Var, steps: &mut Vec<Step>) -> Result<Slot> {
        let is_balanced = matches!(var.grammar, Some(Grammar::Balanced));
        let slot = self.declare(name, var)?;
        steps.push(Step::Value(slot));
        // Said outright, so that the names in its length heed it.
        if is_balanced {
            let parity = Expr::Name(slot).apply(Op::Remainder, Expr::Number(2));
            let complaint = format!("`{}` is balanced, so its length must be even", name.text);
            steps.push(Step::require(parity.negated(), name.line, complaint));
        }
        Ok(slot)
    }

    fn word_array(&mut self, slot: Slot, name: Token, mut var: Var) -> Result<Step> {
        let (Some(list), ValueKind::Word(_)) = (var.list.take(), &var.kind) else {
            return self.refuse(name, "expected an array of words");
        };
        let mut repeat = Repeat::new(slot, name.line, list.count, Vec::new());
        let names = vec![self.value(name, var, &mut repeat.body)?];
        self.scope.pop();
        repeat.position = list.position;
        repeat.tuples.extend(list.distinct.then(|| Tuple {
            names,
            ..Tuple::default()
        }));
        Ok(Step::Repeat(Box::new(repeat)))
    }

    /// One or more items between braces, which may run over several lines.
    pub fn braced<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.tokens.expect("{")?;
        let mut items = Vec::new();
        loop {
            self.tokens.skip_newlines();
            items.push(item(self)?);
            self.tokens.skip_newlines();
            if !self.tokens.eat(",") {
                return self.tokens.expect("}").map(|()| items);
            }
        }
    }
}
