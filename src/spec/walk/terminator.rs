//! No block of `repeat ... until "0 0"` may start with that line. The first line of each block is
//! held against it value by value, so `0.00 0.00` counts as `0 0`, as it would for a program.

use super::request::{Flow, stuck};
use crate::spec::model::Var;
use crate::spec::spelling::parse_value;

const FAULT: &str = "a block starts with the line that ends its repeat";

/// What is left of each terminator that the current line has matched so far.
#[derive(Clone, Default)]
pub struct Terminators<'s>(Vec<&'s str>);

impl<'s> Terminators<'s> {
    pub fn watch(&mut self, line: &'s str) {
        self.0.push(line);
    }

    pub fn is_watching(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub fn value(&mut self, var: &Var, value: i128) {
        if self.is_watching() {
            self.advance(var.mark, |token| parse_value(var, token) == Some(value));
        }
    }

    pub fn text(&mut self, text: &[u8], mark: Option<u8>) {
        for word in text.split(|&it| it == b' ').filter(|it| !it.is_empty()) {
            self.advance(mark, |token| token == word);
        }
    }

    /// Refuses a value that would complete a terminator, while another can still be chosen.
    pub fn fault(&self, var: &Var, value: i128) -> Option<&'static str> {
        let completes = |rest: &&str| parse_value(var, rest.as_bytes()) == Some(value);
        (var.role.ends_line && self.0.iter().any(completes)).then_some(FAULT)
    }

    #[inline]
    pub fn end_line(&mut self) -> Flow {
        match self.is_watching() && self.0.drain(..).any(str::is_empty) {
            true => stuck(FAULT),
            false => Ok(()),
        }
    }

    /// Drops each terminator whose next token, up to the mark or a space, does not match.
    fn advance(&mut self, mark: Option<u8>, matches: impl Fn(&[u8]) -> bool) {
        let separator = mark.map_or(' ', char::from);
        self.0.retain_mut(|rest| {
            let token;
            (token, *rest) = rest.split_once(separator).unwrap_or((rest, ""));
            !token.is_empty() && matches(token.as_bytes())
        });
    }
}
