//! `repeat`: how many blocks there are, and how they end.

use super::budget::SLOTS_A_BUDGET;
use super::parser::Parser;
use super::tokens::{Token, TokenKind};
use crate::error::Result;
use crate::spec::analysis::least_line;
use crate::spec::expr::Expr;
use crate::spec::model::{LeastLine, OpenEnd, Repeat, Step, ValueKind, Var};
use crate::spec::spelling::LONGEST_TOKEN;

impl<'t> Parser<'t> {
    pub fn repeat(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        let (start, outer_names) = (self.tokens.take(), self.scope.len());
        let position = self.sees_position().then(|| self.position()).transpose()?;
        let (count, open) = match &position {
            Some((_, _, count)) => (count.clone(), None),
            None => self.number_of_blocks(start)?,
        };
        let mut repeat = Repeat::new(self.hidden_slot(), start.line, count, Vec::new());
        repeat.open = open;
        self.terminator(&mut repeat)?;
        // Clauses use the block's names, so they are passed over now and read after it.
        let clauses = self.tokens.eat("with").then_some(self.tokens.at);
        if clauses.is_some() {
            let skipped = self.tokens.until("{");
            let sums = skipped.iter().filter(|token| token.text == "sum").count();
            self.tokens.at += skipped.len();
            (0..SLOTS_A_BUDGET * sums).for_each(|_| _ = self.hidden_slot());
        }
        repeat.position = position
            .map(|(name, var, _)| self.declare(name, var))
            .transpose()?;
        repeat.body = self.braces(false)?;
        let mut conditions = Vec::new();
        if let Some(clauses) = clauses {
            let end = std::mem::replace(&mut self.tokens.at, clauses);
            conditions = self.clauses(&mut repeat)?;
            self.terminator(&mut repeat)?;
            self.tokens.skip_newlines();
            self.tokens.expect("{")?;
            self.tokens.at = end;
        }
        self.scope.truncate(outer_names);
        self.check_blocks(start, &mut repeat)?;
        // A reader knows a count that is not written only after the blocks.
        let at = if repeat.open.is_some() {
            0
        } else {
            conditions.len()
        };
        conditions.insert(at, Step::Repeat(Box::new(repeat)));
        steps.extend(conditions);
        Ok(())
    }

    fn number_of_blocks(&mut self, start: Token) -> Result<(Expr, Option<OpenEnd>)> {
        let (first, lo) = (self.tokens.peek(), self.arithmetic()?);
        let hi = match self.tokens.peek().text {
            "until" => lo.clone(),
            _ if self.tokens.eat("..") => self.arithmetic()?,
            _ => return Ok((lo, None)),
        };
        self.check_order(first, &lo, &hi)?;
        let lo = self.at_least(lo, 0);
        let count = self.add(Var::new(start.text, start.line, ValueKind::Blocks, lo, hi));
        let open = OpenEnd {
            count,
            terminator: None,
            first_line: LeastLine::Token,
        };
        Ok((Expr::Name(count), Some(open)))
    }

    fn terminator(&mut self, repeat: &mut Repeat) -> Result<()> {
        let Some(open) = repeat
            .open
            .as_mut()
            .filter(|open| open.terminator.is_none())
        else {
            return Ok(());
        };
        if !self.tokens.eat("until") {
            return Ok(());
        }
        let token = self.tokens.peek();
        if token.kind != TokenKind::Quoted {
            return self.expected("a line in double quotes, such as `\"0 0\"`");
        }
        let line = self
            .tokens
            .take()
            .unquoted()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        if !(1..=LONGEST_TOKEN).contains(&line.len())
            || line.contains(|c: char| c.is_control() || c == '\u{feff}')
        {
            let message = format!("this line needs 1 to {LONGEST_TOKEN} bytes of printable text");
            return self.refuse(token, message);
        }
        open.terminator = Some(line);
        Ok(())
    }

    fn check_blocks(&mut self, start: Token, repeat: &mut Repeat) -> Result<()> {
        let first_line = least_line(&repeat.body, &self.vars, &self.declared());
        let message = match &mut repeat.open {
            _ if repeat.body.is_empty() => "this repeats nothing; put a line in its block",
            _ if self.ended => {
                "a repeat within this one runs to the end of the input; end it with a line, as in `until \"0\"`"
            }
            Some(_) if first_line == LeastLine::Missing => {
                "blocks with no count written must each have a line; put one outside any `if`"
            }
            Some(open) => {
                (open.first_line, self.ended) = (first_line, open.terminator.is_none());
                return Ok(());
            }
            None => return Ok(()),
        };
        self.refuse(start, message)
    }
}
