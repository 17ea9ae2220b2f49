//! What every part of the parser shares: the tokens, and the names in scope.

use super::tokens::{Token, TokenKind, Tokens};
use crate::error::Result;
use crate::spec::expr::{Expr, Op, Slot};
use crate::spec::model::{ValueKind, Var};
use crate::spec::span::Span;
use crate::text::nearest;

const MOST_NAMES: usize = 250;
const KEYWORDS: [&str; 9] = [
    "in", "repeat", "with", "if", "else", "require", "and", "or", "not",
];

pub struct Parser<'t> {
    pub tokens: Tokens<'t>,
    pub vars: Vec<Var>,
    pub scope: Vec<Slot>,
    /// A repeat has run to the end of the input.
    pub ended: bool,
    /// Slots set aside for measures, which do not count as names.
    pub spare_slots: Vec<Slot>,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Result<Self> {
        Ok(Self {
            tokens: Tokens::new(text)?,
            // The first slot is `SIZE`.
            vars: vec![Var::hidden()],
            scope: Vec::new(),
            ended: false,
            spare_slots: Vec::new(),
        })
    }

    pub fn name(&mut self, expected: &str) -> Result<Token<'t>> {
        let token = self.tokens.peek();
        if token.kind != TokenKind::Name || KEYWORDS.contains(&token.text) {
            return self.expected(expected);
        }
        Ok(self.tokens.take())
    }

    /// A name in scope.
    pub fn known_name(&mut self, expected: &str) -> Result<(Token<'t>, Slot)> {
        let name = self.name(expected)?;
        Ok((name, self.look_up(name)?))
    }

    pub fn refuse<T>(&self, token: Token, message: impl AsRef<str>) -> Result<T> {
        Err(self.tokens.error(token, message))
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        Err(self.tokens.unexpected(what))
    }

    pub fn hidden_slot(&mut self) -> Slot {
        self.vars.push(Var::hidden());
        self.vars.len() - 1
    }

    pub fn declare(&mut self, name: Token, var: Var) -> Result<Slot> {
        if self.find(name.text).is_some() {
            let message = format!("`{}` is already a name here; choose another", name.text);
            return self.refuse(name, message);
        }
        if self.vars.len() - self.spare_slots.len() > MOST_NAMES {
            let message =
                format!("a spec can have at most {MOST_NAMES} names and repeats; use an array");
            return self.refuse(name, message);
        }
        let has_parts = var.is_word() || var.list.is_some();
        let measures = if has_parts {
            self.tokens.measures_of(name)
        } else {
            0
        };
        let slot = self.add(var);
        self.scope.push(slot);
        // A measure is found out later in the text, but its slot must come before later names.
        for _ in 0..measures {
            let spare = self.hidden_slot();
            self.spare_slots.push(spare);
        }
        Ok(slot)
    }

    /// A slot with no name in scope.
    pub fn add(&mut self, mut var: Var) -> Slot {
        var.declared = var.reach(&self.declared());
        self.vars.push(var);
        self.vars.len() - 1
    }

    pub fn declared(&self) -> Vec<Span> {
        self.vars.iter().map(|var| var.declared).collect()
    }

    /// Whether `i in` comes next.
    pub fn sees_position(&self) -> bool {
        self.tokens.ahead(1).text == "in"
    }

    /// `i in lo..hi`: the name, what it stands for, and how many values it goes through.
    pub fn position(&mut self) -> Result<(Token<'t>, Var, Expr)> {
        let name = self.name("a name for the position")?;
        self.tokens.expect("in")?;
        let lo = self.arithmetic()?;
        self.tokens.expect("..")?;
        let hi = self.arithmetic()?;
        let before = self.combine(name, lo.clone(), Op::Subtract, Expr::Number(1))?;
        let count = match before {
            Expr::Number(0) => hi.clone(),
            _ => self.combine(name, hi.clone(), Op::Subtract, before)?,
        };
        let count = self.at_least(count, 0);
        Ok((
            name,
            Var::new(name.text, name.line, ValueKind::Position, lo, hi),
            count,
        ))
    }

    pub fn at_least(&self, expr: Expr, least: i128) -> Expr {
        match expr.span(&self.declared()).lo >= least {
            true => expr,
            false => expr.extreme(Op::Max, Expr::Number(least)),
        }
    }

    pub fn check_order(&self, start: Token, lo: &Expr, hi: &Expr) -> Result<()> {
        match (lo, hi) {
            (Expr::Number(lo), Expr::Number(hi)) if lo > hi => self.refuse(
                start,
                "this range is empty, so the spec cannot be satisfied; put the smaller end first",
            ),
            _ => Ok(()),
        }
    }

    pub fn look_up(&self, name: Token) -> Result<Slot> {
        self.find(name.text).ok_or_else(|| {
            let in_scope = self.scope.iter().map(|&slot| self.vars[slot].name.as_str());
            let way_out = if self.vars.iter().any(|var| var.name == name.text) {
                "it ended with the block that declares it".to_owned()
            } else if name.text == "i" {
                "name the position, as in `repeat i in 1..n` or `a[i in 1..n]`".to_owned()
            } else if let Some(likely) = nearest(name.text, in_scope) {
                format!("did you mean `{likely}`?")
            } else {
                "declare it before it is used".to_owned()
            };
            self.tokens.error(
                name,
                format!("`{}` is not known here; {way_out}", name.text),
            )
        })
    }

    pub fn find(&self, name: &str) -> Option<Slot> {
        self.scope
            .iter()
            .copied()
            .find(|&slot| self.vars[slot].name == name)
    }
}
