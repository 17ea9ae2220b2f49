//! A quoted mark between two declarations, as in `x in 1..9 "," y in 1..9`, stands in the input
//! where the space would. A reader ends the first value at the mark, so that cannot hold it.

use super::parser::Parser;
use super::tokens::TokenKind;
use crate::error::Result;
use crate::spec::expr::Slot;
use crate::spec::model::{Step, ValueKind, Var};

const NOT_SINGLE: &str = "a mark joins two single values that are never empty and hold no space; for more, write a regular expression";

impl Parser<'_> {
    pub fn sees_mark(&self) -> bool {
        self.tokens.peek().kind == TokenKind::Quoted
    }

    /// One declaration, and any that marks join to it.
    pub fn joined_declarations(&mut self, steps: &mut Vec<Step>) -> Result<()> {
        self.declaration(steps)?;
        while self.sees_mark() {
            let (token, joint) = (self.tokens.take(), steps.len());
            let mark = match *token.unquoted().as_bytes() {
                [mark] if mark.is_ascii_punctuation() => mark,
                _ => {
                    let message =
                        "a mark between two values is one punctuation character, such as \",\"";
                    return self.refuse(token, message);
                }
            };
            self.declaration(steps)?;
            let (before, after) = steps.split_at(joint);
            let (Some(left), Some(_)) = (
                self.first_single(before.iter().rev()),
                self.first_single(after.iter()),
            ) else {
                return self.refuse(token, NOT_SINGLE);
            };
            let left = &mut self.vars[left];
            if can_hold(left, mark) {
                let message = format!(
                    "`{}` can hold this mark too, so its end could not be told; write a regular expression",
                    left.name
                );
                return self.refuse(token, message);
            }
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
