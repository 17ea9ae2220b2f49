//! Reads the values of an input, and passes them on to whoever asked for them.

use std::io::Read;

use super::scanner::Scanner;
use crate::error::Result;
use crate::spec::expr::Slot;
use crate::spec::measure::Position;
use crate::spec::record::{Entry, Record};
use crate::spec::span::Span;
use crate::spec::spelling::{describe, parse_value};
use crate::spec::walk::Request;
use crate::spec::writer::Writer;

/// How a valid input is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Exact,
    /// It differs from the spec's own form in white space.
    Spaced,
}

pub struct Reader<'a> {
    pub scanner: Scanner<'a>,
    pub echo: Option<Writer<'a>>,
    pub record: Option<Record>,
    pub visit: Option<&'a mut dyn FnMut(Slot, i128, Span)>,
    /// Of the latest word, as indices in its alphabet, if anything needs them.
    pub letters: Vec<u8>,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self {
            scanner: Scanner::new(input),
            echo: None,
            record: None,
            visit: None,
            letters: Vec::new(),
        }
    }

    pub fn form(&self) -> Form {
        match self.scanner.stray_space {
            true => Form::Spaced,
            false => Form::Exact,
        }
    }

    #[inline]
    pub fn show(&mut self, slot: Slot, value: i128, span: Span) {
        if let Some(visit) = &mut self.visit {
            visit(slot, value, span);
        }
    }

    pub fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(record) = &mut self.record {
            record.push(entry());
        }
    }

    pub fn value(&mut self, request: &Request, item: Option<Position>) -> Result<i128> {
        let expected = || {
            let item = item.map(|item| format!("item {} of {} in ", item.index + 1, item.count));
            let (what, name) = (describe(request.var, &request.domain), &request.var.name);
            format!("{what} for {}`{name}`", item.unwrap_or_default())
        };
        if !self.scanner.find_token(false)? {
            return Err(self.scanner.missing(&expected()));
        }
        self.scanner.read_token()?;
        let token = self.scanner.token.as_slice();
        let Some(value) =
            parse_value(request.var, token).filter(|&value| request.domain.contains(value))
        else {
            return Err(self.scanner.unexpected(&expected()));
        };
        if let Some(echo) = &mut self.echo {
            echo.begin_token();
            echo.push(token)?;
        }
        self.show(request.slot, value, request.span());
        Ok(value)
    }
}
