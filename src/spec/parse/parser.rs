//! What every part of the parser shares: its place among the tokens, and the names in scope.

use std::collections::HashSet;
use std::ops::Range;

use super::lexer::{Token, TokenKind, tokenise};
use crate::error::Result;
use crate::spec::model::{Expr, Op, Slot, Span, Var};
use crate::text::{nearest, printable_line};

const MOST_DEPTH: usize = 32;
const MOST_NAMES: usize = 250;
const KEYWORDS: [&str; 9] = [
    "in", "repeat", "with", "if", "else", "require", "and", "or", "not",
];

#[derive(Default)]
pub struct Parser<'t> {
    tokens: Vec<Token<'t>>,
    /// The index of the next token.
    pub at: usize,
    depth: usize,
    pub vars: Vec<Var>,
    pub scope: Vec<Slot>,
    /// A repeat has run to the end of the input.
    pub is_input_over: bool,
    /// Slots set aside for measures, which do not count as names.
    pub spare_slots: Vec<Slot>,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Result<Self> {
        Ok(Self {
            tokens: tokenise(text)?,
            // The first slot is `SIZE`.
            vars: vec![Var::hidden()],
            ..Self::default()
        })
    }

    pub fn peek(&self) -> Token<'t> {
        self.ahead(0)
    }

    pub fn ahead(&self, steps: usize) -> Token<'t> {
        self.tokens[(self.at + steps).min(self.tokens.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'t> {
        let token = self.peek();
        self.at += usize::from(token.kind != TokenKind::End);
        token
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.at += usize::from(seen);
        seen
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        self.take_if(self.sees(text), &format!("`{text}`"))?;
        Ok(())
    }

    pub fn take_if(&mut self, fits: bool, expected: &str) -> Result<Token<'t>> {
        match fits {
            true => Ok(self.take()),
            false => self.expected(expected),
        }
    }

    pub fn take_kind(&mut self, kind: TokenKind, expected: &str) -> Result<Token<'t>> {
        self.take_if(self.peek().kind == kind, expected)
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        let start = String::from_iter(self.peek().text.chars().take(40));
        let found = match start.as_str() {
            "" => "the end of the spec".to_owned(),
            "\n" => "the end of the line".to_owned(),
            text => format!("`{}`", printable_line(text)),
        };
        Err(self.peek().error(format!("expected {what}, found {found}")))
    }

    pub fn skip_newlines(&mut self) {
        while self.eat("\n") {}
    }

    /// The tokens from here up to `text` outside square brackets, or up to the end of the line.
    pub fn tokens_before(&self, text: &str) -> &[Token<'t>] {
        let rest = &self.tokens[self.at..];
        let mut depth = 0;
        let ends = |token: &Token| {
            depth += i32::from(token.text == "[") - i32::from(token.text == "]");
            depth <= 0 && token.text == text
                || matches!(token.kind, TokenKind::LineEnd | TokenKind::End)
        };
        &rest[..rest.iter().position(ends).unwrap_or(0)]
    }

    /// The text from `first` to the latest token taken.
    pub fn text_since(&self, first: Token<'t>) -> String {
        first.through(self.tokens[self.at - 1])
    }

    /// Reads what is nested in the latest token taken.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let message = format!("this is nested more than {MOST_DEPTH} deep; flatten it");
        self.tokens[self.at - 1].ensure(self.depth < MOST_DEPTH, message)?;
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    pub fn name(&mut self, expected: &str) -> Result<Token<'t>> {
        let Token { kind, text, .. } = self.peek();
        let is_name = kind == TokenKind::Name && !KEYWORDS.contains(&text);
        self.take_if(is_name, expected)
    }

    /// A name in scope.
    pub fn known_name(&mut self, expected: &str) -> Result<(Token<'t>, Slot)> {
        let name = self.name(expected)?;
        if let Some(slot) = self.find(name.text) {
            return Ok((name, slot));
        }
        let in_scope = self.scope.iter().map(|&slot| self.vars[slot].name.as_str());
        let way_out = if self.vars.iter().any(|var| var.name == name.text) {
            "it ended with the block that declares it"
        } else if name.text == "i" {
            "name the position, as in `repeat i in 1..n` or `a[i in 1..n]`"
        } else if let Some(likely) = nearest(name.text, in_scope) {
            &format!("did you mean `{likely}`?")
        } else {
            "declare it before it is used"
        };
        name.refuse(format!("`{}` is not known here; {way_out}", name.text))
    }

    pub fn find(&self, name: &str) -> Option<Slot> {
        let mut scope = self.scope.iter().copied();
        scope.find(|&slot| self.vars[slot].name == name)
    }

    pub fn declare(&mut self, name: Token, var: Var) -> Result<Slot> {
        let taken = format!("`{}` is already a name here; choose another", name.text);
        name.ensure(self.find(name.text).is_none(), taken)?;
        let full = format!("a spec can have at most {MOST_NAMES} names and repeats; use an array");
        name.ensure(self.vars.len() - self.spare_slots.len() <= MOST_NAMES, full)?;
        let slot = self.add_var(var);
        self.scope.push(slot);
        // A measure is found out later in the text, but its slot must come before later names.
        if self.vars[slot].has_parts() {
            let spare = self.hidden_slots(self.most_measures_of(name));
            self.spare_slots.extend(spare);
        }
        Ok(slot)
    }

    /// At least as many as the different measures that the spec takes of `name`.
    fn most_measures_of(&self, name: Token) -> usize {
        let text = |at: usize| self.tokens.get(at).map_or("", |token| token.text);
        let is_use = |&at: &usize| text(at) == name.text && self.tokens[at].offset != name.offset;
        let measure = |at: usize| {
            let after = [1, 2, 3].map(|steps| text(at + steps));
            match (text(at.wrapping_sub(2)), text(at.wrapping_sub(1)), after) {
                (_, _, ["[", index, "]"]) => Some(["[", index, ""]),
                (function @ ("sum" | "min" | "max"), "(", [")", ..]) => Some([function, "", ""]),
                ("count", "(", [",", ..]) => Some(after),
                _ => None,
            }
        };
        let uses = (0..self.tokens.len()).filter(is_use);
        uses.filter_map(measure).collect::<HashSet<_>>().len()
    }

    /// A slot with no name in scope.
    pub fn add_var(&mut self, mut var: Var) -> Slot {
        var.declared = var.reach(&self.declared_spans());
        self.vars.push(var);
        self.vars.len() - 1
    }

    pub fn hidden_slots(&mut self, count: usize) -> Range<Slot> {
        self.vars.extend(vec![Var::hidden(); count]);
        self.vars.len() - count..self.vars.len()
    }

    pub fn declared_spans(&self) -> Vec<Span> {
        self.vars.iter().map(|var| var.declared).collect()
    }

    /// `max(expr, least)`, written so only if `expr` can be less.
    pub fn at_least(&self, expr: Expr, least: i128) -> Expr {
        match expr.span(&self.declared_spans()).lo >= least {
            true => expr,
            false => expr.extreme(Op::Max, least.into()),
        }
    }
}

pub fn check_order(start: Token, lo: &Expr, hi: &Expr) -> Result<()> {
    let is_empty = matches!((lo, hi), (Expr::Number(lo), Expr::Number(hi)) if lo > hi);
    let message = "this range is empty, so the spec cannot be satisfied; put the smaller end first";
    start.ensure(!is_empty, message)
}

/// Constants are worked out here, so that a fault in one gets its caret.
pub fn combine(at: Token, a: Expr, op: Op, b: Expr) -> Result<Expr> {
    /// Bounds the depth of a tree such as `n+n+n+...`, and so the stack that walks it.
    const MOST_TERMS: u64 = 100;
    if let (Expr::Number(a), Expr::Number(b)) = (&a, &b) {
        let value = op.value(*a, *b).map(Expr::Number);
        return value.map_err(|fault| at.error(format!("this {fault}; change it")));
    }
    let message = format!("an expression can have at most {MOST_TERMS} terms; shorten it");
    at.ensure(a.terms() + b.terms() <= MOST_TERMS, message)?;
    Ok(a.apply(op, b))
}
