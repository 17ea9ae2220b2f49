//! `repeat`: its count or position, its block, and the line that ends it.

use super::budget::SLOTS_PER_BUDGET;
use super::lexer::{Token, TokenKind};
use super::parser::{Parser, check_order};
use crate::error::Result;
use crate::spec::analysis::least_line;
use crate::spec::model::{Expr, LeastLine, OpenEnd, Repeat, Step, ValueKind};
use crate::spec::spelling::LONGEST_TOKEN;

impl Parser<'_> {
    pub fn repeat(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        let start = self.take();
        let outer_names = self.scope.len();
        let position = self.position()?;
        let mut repeat = Repeat::default();
        (repeat.count, repeat.open) = match &position {
            Some((_, _, count)) => (count.clone(), None),
            None => self.number_of_blocks(start)?,
        };
        repeat.slot = self.hidden_slots(1).start;
        repeat.line = start.line;
        self.terminator(&mut repeat)?;
        // Clauses use the block's names, so they are passed over now and read after it.
        let clauses = self.eat("with").then_some(self.at);
        if clauses.is_some() {
            let skipped = self.tokens_before("{");
            let sums = skipped.iter().filter(|token| token.text == "sum").count();
            self.at += skipped.len();
            self.hidden_slots(SLOTS_PER_BUDGET * sums);
        }
        if let Some((name, var, _)) = position {
            repeat.position = Some(self.declare(name, var)?);
        }
        repeat.body = self.braces(false)?;
        let mut conditions = Vec::new();
        if let Some(clauses) = clauses {
            let end = std::mem::replace(&mut self.at, clauses);
            conditions = self.clauses(&mut repeat)?;
            self.terminator(&mut repeat)?;
            self.skip_newlines();
            self.expect("{")?;
            self.at = end;
        }
        self.scope.truncate(outer_names);
        self.check_blocks(start, &mut repeat)?;
        // A reader knows a count that is not written only after the blocks.
        if repeat.open.is_none() {
            steps.append(&mut conditions);
        }
        steps.push(Step::Repeat(Box::new(repeat)));
        steps.extend(conditions);
        Ok(())
    }

    fn number_of_blocks(&mut self, start: Token) -> Result<(Expr, Option<OpenEnd>)> {
        let first = self.peek();
        let lo = self.arithmetic()?;
        let hi = match self.peek().text {
            "until" => lo.clone(),
            _ if self.eat("..") => self.arithmetic()?,
            _ => return Ok((lo, None)),
        };
        check_order(first, &lo, &hi)?;
        let open = OpenEnd {
            count: self.add_var(start.var(ValueKind::Blocks, self.at_least(lo, 0), hi)),
            terminator: None,
            first_line: LeastLine::Token,
        };
        Ok((Expr::Name(open.count), Some(open)))
    }

    fn terminator(&mut self, repeat: &mut Repeat) -> Result<()> {
        if let Some(open) = &mut repeat.open
            && open.terminator.is_none()
            && self.eat("until")
        {
            let expected = "a line in double quotes, such as `\"0 0\"`";
            let token = self.take_kind(TokenKind::Quoted, expected)?;
            let line = Vec::from_iter(token.unquoted().split_whitespace()).join(" ");
            let is_printable = !line.contains(|c: char| c.is_control() || c == '\u{feff}');
            let message = format!("this line needs 1 to {LONGEST_TOKEN} bytes of printable text");
            let fits = (1..=LONGEST_TOKEN).contains(&line.len());
            token.ensure(is_printable && fits, message)?;
            open.terminator = Some(line);
        }
        Ok(())
    }

    fn check_blocks(&mut self, start: Token, repeat: &mut Repeat) -> Result<()> {
        let message = "this repeats nothing; put a line in its block";
        start.ensure(!repeat.body.is_empty(), message)?;
        let message = "a repeat within this one runs to the end of the input; end it with a line, as in `until \"0\"`";
        start.ensure(!self.is_input_over, message)?;
        if let Some(open) = &mut repeat.open {
            open.first_line = least_line(&repeat.body, &self.vars, &self.declared_spans());
            self.is_input_over = open.terminator.is_none();
            let message =
                "blocks with no count written must each have a line; put one outside any `if`";
            start.ensure(open.first_line != LeastLine::Missing, message)?;
        }
        Ok(())
    }
}
