//! Text to `Spec`: lines, blocks and conditions.

mod budget;
mod clause;
mod declaration;
mod expression;
mod function;
mod lexer;
mod numbers;
mod parser;
mod repeat;
mod words;

use super::analysis::analyse;
use super::model::{Expr, Spec, Step};
use crate::error::Result;
use lexer::TokenKind;
use parser::Parser;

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

impl Parser<'_> {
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
            start.ensure(!self.is_input_over || start.text == "require", message)?;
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
        let complaint = format!("`{}` does not hold", self.text_since(start));
        Ok(Step::Require(condition, start.line, complaint))
    }

    fn branch(&mut self, open: bool) -> Result<Step> {
        let line = self.take().line;
        let outer_names = self.scope.len();
        let expr = self.condition()?;
        let then = self.braces(open)?;
        self.scope.truncate(outer_names);
        let then_ended = std::mem::take(&mut self.is_input_over);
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
        self.is_input_over |= then_ended;
        Ok(Step::If(expr, line, [then, otherwise]))
    }
}
