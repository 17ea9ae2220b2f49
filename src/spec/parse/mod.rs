//! Text to `Spec`: lines, choices and repeats.

mod budget;
mod clause;
mod declaration;
mod expression;
mod function;
mod lexer;
mod numbers;
mod parser;
mod words;

use super::analysis::{analyse, least_line};
use super::model::{Expr, LeastLine, OpenEnd, Repeat, Spec, Step, ValueKind};
use super::spelling::LONGEST_TOKEN;
use crate::error::Result;
use budget::SLOTS_A_BUDGET;
use lexer::{Token, TokenKind};
use parser::{Parser, check_order};

impl Spec {
    /// An error has the line and column in `text`, no path, and ends with that line and a caret.
    pub fn parse(text: &str) -> Result<Spec> {
        let mut parser = Parser::new(text)?;
        let steps = parser.lines(false)?;
        if steps.is_empty() || parser.peek().kind != TokenKind::End {
            return parser.expected("a line such as `n in 1..9`");
        }
        Ok(analyse(&steps, &parser.vars))
    }
}

/// A constant such as `-5` or `2e5`.
pub fn integer(text: &str) -> Option<i128> {
    let mut parser = Parser::new(text).ok()?;
    match (parser.arithmetic().ok()?, parser.peek().kind) {
        (Expr::Number(value), TokenKind::End) => Some(value),
        _ => None,
    }
}

impl<'t> Parser<'t> {
    /// Up to `}` or the end. If a line of input is `open`, the first values go on with it.
    fn lines(&mut self, mut open: bool) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            while self.peek().kind == TokenKind::LineEnd {
                self.take();
            }
            if self.at_block_end() {
                steps.extend(open.then_some(Step::EndLine));
                return Ok(steps);
            }
            open = self.line(&mut steps, open)?;
        }
    }

    /// Returns whether the line of input is still open, as it is after a lone `require`.
    fn line(&mut self, steps: &mut Vec<Step>, open: bool) -> Result<bool> {
        let mut has_values = false;
        let still_open = loop {
            let start = self.peek();
            let message = "nothing can follow blocks that run to the end of the input; end them with a line, as in `until \"0\"`";
            start.ensure(!self.ended || start.text == "require", message)?;
            match start.text {
                "repeat" => {
                    let message = "a repeat starts its own line; for values on one line, write an array such as `a[n]`";
                    start.ensure(!has_values, message)?;
                    steps.extend(open.then_some(Step::EndLine));
                    self.repeat(steps)?;
                    break false;
                }
                "if" => {
                    steps.push(self.branch(open || has_values)?);
                    break false;
                }
                "require" => steps.push(self.requirement()?),
                _ => {
                    self.joined_declarations(steps)?;
                    has_values = true;
                }
            }
            if !self.eat(",") {
                steps.extend(has_values.then_some(Step::EndLine));
                break open && !has_values;
            }
            self.skip_newlines();
        };
        if self.peek().kind != TokenKind::LineEnd && !self.at_block_end() {
            return self.expected("the end of the line");
        }
        Ok(still_open)
    }

    fn at_block_end(&self) -> bool {
        self.sees("}") || self.peek().kind == TokenKind::End
    }

    /// Leaves the block's names in scope.
    fn braces(&mut self, open: bool) -> Result<Vec<Step>> {
        self.skip_newlines();
        self.expect("{")?;
        let steps = self.nested(|it| it.lines(open))?;
        self.expect("}").map(|()| steps)
    }

    fn requirement(&mut self) -> Result<Step> {
        let start = self.take();
        let condition = self.condition()?;
        let complaint = format!("`{}` does not hold", self.since(start));
        Ok(Step::Require(condition, start.line, complaint))
    }

    fn branch(&mut self, open: bool) -> Result<Step> {
        let line = self.take().line;
        let outer_names = self.scope.len();
        let expr = self.condition()?;
        let then = self.braces(open)?;
        self.scope.truncate(outer_names);
        let then_ended = std::mem::take(&mut self.ended);
        let after_then = self.at;
        self.skip_newlines();
        let otherwise = if !self.eat("else") {
            self.at = after_then;
            Vec::from_iter(open.then_some(Step::EndLine))
        } else if self.sees("if") {
            vec![self.nested(|it| it.branch(open))?]
        } else {
            self.braces(open)?
        };
        self.scope.truncate(outer_names);
        self.ended |= then_ended;
        Ok(Step::If(expr, line, [then, otherwise]))
    }

    fn repeat(&mut self, steps: &mut Vec<Step>) -> Result<()> {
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
            let skipped = self.until("{");
            let sums = skipped.iter().filter(|token| token.text == "sum").count();
            self.at += skipped.len();
            self.hidden_slots(SLOTS_A_BUDGET * sums);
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
            count: self.add(start.var(ValueKind::Blocks, self.at_least(lo, 0), hi)),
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
            let is_seen = !line.contains(|c: char| c.is_control() || c == '\u{feff}');
            let message = format!("this line needs 1 to {LONGEST_TOKEN} bytes of printable text");
            let fits = (1..=LONGEST_TOKEN).contains(&line.len());
            token.ensure(is_seen && fits, message)?;
            open.terminator = Some(line);
        }
        Ok(())
    }

    fn check_blocks(&mut self, start: Token, repeat: &mut Repeat) -> Result<()> {
        let message = "this repeats nothing; put a line in its block";
        start.ensure(!repeat.body.is_empty(), message)?;
        let message = "a repeat within this one runs to the end of the input; end it with a line, as in `until \"0\"`";
        start.ensure(!self.ended, message)?;
        if let Some(open) = &mut repeat.open {
            open.first_line = least_line(&repeat.body, &self.vars, &self.declared());
            self.ended = open.terminator.is_none();
            let message =
                "blocks with no count written must each have a line; put one outside any `if`";
            start.ensure(open.first_line != LeastLine::Missing, message)?;
        }
        Ok(())
    }
}
