//! `name in ...`: single values, arrays, and the marks that join values. `numbers` and `words` read
//! what follows `in`.

use super::lexer::{Token, TokenKind};
use super::parser::{Parser, combine};
use crate::error::Result;
use crate::spec::model::{Expr, List, Op, Order, Repeat, Slot, Step, Tuple, ValueKind, Var};
use crate::spec::word::Grammar;

pub const ORDERED_TWICE: &str = "this name has an order already; remove one";
const NOT_SINGLE: &str = "a mark joins two single values that are never empty and hold no space; for more, write a regular expression";

impl<'t> Parser<'t> {
    /// One or more names that share what follows `in`.
    fn declaration(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        // What follows `in` is read once for each name, so that each gets a `Var` of its own.
        let domain = self.at + self.tokens_before("in").len();
        let first = self.ahead(domain - self.at + 1);
        let is_word = matches!(first.kind, TokenKind::Quoted | TokenKind::Pattern);
        loop {
            let name = self.name("a name, `repeat`, `if` or `require`")?;
            // Each word has a length of its own, so an array of them is a repeat on one line.
            let repeat = (is_word && self.sees("[")).then(|| self.hidden_slots(1).start);
            let outer_names = self.scope.len();
            let list = self.eat("[").then(|| self.list()).transpose()?;
            let next_name = self.eat(",").then_some(self.at);
            if next_name.is_some() {
                self.at = domain;
            }
            self.expect("in")?;
            let var = self.domain(name, list, next_name.is_some())?;
            self.scope.truncate(outer_names);
            match repeat {
                Some(slot) => steps.push(self.word_array(slot, name, var)?),
                None => _ = self.value(name, var, steps)?,
            }
            match next_name {
                Some(at) => self.at = at,
                None => return Ok(()),
            }
        }
    }

    /// After its `[`.
    fn list(&mut self) -> Result<List> {
        let mut list = List::default();
        match self.position()? {
            Some((name, var, count)) => {
                list.position = Some(self.declare(name, var)?);
                list.count = count;
            }
            None => list.count = self.arithmetic()?,
        }
        self.expect("]").map(|()| list)
    }

    /// If `i in lo..hi` comes next: the name, what it stands for, and how many values it has.
    pub fn position(&mut self) -> Result<Option<(Token<'t>, Var, Expr)>> {
        if self.ahead(1).text != "in" {
            return Ok(None);
        }
        let name = self.name("a name for the position")?;
        self.expect("in")?;
        let lo = self.arithmetic()?;
        self.expect("..")?;
        let hi = self.arithmetic()?;
        let count = match combine(name, lo.clone(), Op::Subtract, 1.into())? {
            Expr::Number(0) => hi.clone(),
            before => combine(name, hi.clone(), Op::Subtract, before)?,
        };
        let var = name.var(ValueKind::Position, lo, hi);
        Ok(Some((name, var, self.at_least(count, 0))))
    }

    /// What follows `in`. With `shared`, more names of the declaration are still to come.
    fn domain(&mut self, name: Token, list: Option<List>, shared: bool) -> Result<Var> {
        let mut later = (1..).map(|steps| self.ahead(steps));
        let member = later.find(|token| token.text != "\n").map(|it| it.kind);
        let mut var = match self.peek().kind {
            TokenKind::Quoted | TokenKind::Pattern => self.word(name, shared || list.is_some())?,
            _ if !self.sees("{") => self.range(name)?,
            _ if member == Some(TokenKind::Quoted) => self.choice(name)?,
            _ => self.set(name)?,
        };
        var.list = list;
        while let "except" | "distinct" | "sorted" | "descending" = self.peek().text {
            let flag = self.take();
            let is_number = var.is_number();
            match (flag.text, &mut var.list) {
                ("except", _) => self.except(flag, &mut var)?,
                ("distinct", Some(list)) => list.distinct = true,
                (_, Some(_)) if is_number => {
                    let order = order_named(flag);
                    flag.ensure(*var.order.get_or_insert(order) == order, ORDERED_TWICE)?;
                }
                _ => flag.refuse("this is only for an array of numbers, such as `a[n] in 1..9`")?,
            }
        }
        Ok(var)
    }

    fn value(&mut self, name: Token, var: Var, steps: &mut Vec<Step>) -> Result<Slot> {
        let is_balanced = matches!(var.grammar, Some(Grammar::Balanced));
        let slot = self.declare(name, var)?;
        steps.push(Step::Value(slot));
        // Said outright, so that the names in its length heed it.
        if is_balanced {
            let parity = Expr::Name(slot).apply(Op::Remainder, 2);
            let complaint = format!("`{}` is balanced, so its length must be even", name.text);
            steps.push(Step::Require(parity.negated(), name.line, complaint));
        }
        Ok(slot)
    }

    /// `slot` is for the repeat that it becomes.
    fn word_array(&mut self, slot: Slot, name: Token, mut var: Var) -> Result<Step> {
        let list = var.list.take().unwrap_or_default();
        let mut repeat = Repeat {
            slot,
            line: name.line,
            count: list.count,
            position: list.position,
            ..Repeat::default()
        };
        let names = vec![self.value(name, var, &mut repeat.body)?];
        self.scope.pop();
        repeat.tuples.extend(list.distinct.then(|| Tuple {
            names,
            ..Tuple::default()
        }));
        Ok(Step::Repeat(Box::new(repeat)))
    }

    /// One or more items between braces, which may run over several lines.
    pub fn braced<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("{")?;
        let mut items = Vec::new();
        loop {
            self.skip_newlines();
            items.push(item(self)?);
            self.skip_newlines();
            if !self.eat(",") {
                return self.expect("}").map(|()| items);
            }
        }
    }

    pub fn sees_mark(&self) -> bool {
        self.peek().kind == TokenKind::Quoted
    }

    /// One declaration, and any that marks join to it. A mark, as in `x in 1..9 "," y in 1..9`, stands
    /// where the space would. A reader ends the first value at the mark, so that cannot hold it.
    pub fn joined_declarations(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        self.declaration(steps)?;
        while self.sees_mark() {
            let token = self.take();
            let joint = steps.len();
            let no_mark = "a mark between two values is one punctuation character, such as \",\"";
            let mark = match *token.unquoted().as_bytes() {
                [mark] if mark.is_ascii_punctuation() => mark,
                _ => return token.refuse(no_mark),
            };
            self.declaration(steps)?;
            let left = self.first_single(steps[..joint].iter().rev());
            let left = left.filter(|_| self.first_single(steps[joint..].iter()).is_some());
            let left = &mut self.vars[left.ok_or_else(|| token.error(NOT_SINGLE))?];
            let message = format!(
                "`{}` can hold this mark too, so its end could not be told; write a regular expression",
                left.name
            );
            token.ensure(!can_hold(left, mark), message)?;
            left.mark = Some(mark);
        }
        Ok(())
    }

    /// The first value among `steps`, if it is always one token.
    fn first_single<'s>(&self, mut steps: impl Iterator<Item = &'s Step>) -> Option<Slot> {
        let &Step::Value(slot) = steps.find(|step| !matches!(step, Step::Require(..)))? else {
            return None;
        };
        let var = &self.vars[slot];
        let may_be_empty = var.is_word() && var.declared.lo < 1;
        (var.list.is_none() && !may_be_empty && !can_hold(var, b' ')).then_some(slot)
    }
}

fn can_hold(var: &Var, letter: u8) -> bool {
    match &var.kind {
        ValueKind::Word(alphabet) => alphabet.contains(&letter),
        ValueKind::Choice(words) => words.iter().any(|word| word.as_bytes().contains(&letter)),
        ValueKind::Decimal(_) if letter == b'.' => true,
        _ => letter == b'-' && var.declared.lo < 0,
    }
}

/// `keyword` is `sorted` or `descending`.
pub fn order_named(keyword: Token) -> Order {
    match keyword.text {
        "sorted" => Order::Ascending,
        _ => Order::Descending,
    }
}
