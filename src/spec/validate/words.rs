//! Reads a word. One that may hold spaces is the rest of its line, taken as it stands if that
//! matches its pattern, and otherwise with its white space put right.

use super::reader::{Reader, expected};
use crate::error::{Error, Result};
use crate::spec::record::Entry;
use crate::spec::spelling::{describe_letters, quoted};
use crate::spec::walk::Request;
use crate::spec::word::Grammar;
use crate::spec::writer::Writer;
use crate::text::printable_line;

/// How much stray white space a line may have, beyond the length of its word.
const MOST_STRAY: usize = 4096;
const NO_LETTER: u8 = u8::MAX;

impl Reader<'_> {
    /// Returns its length.
    pub fn word(&mut self, request: &Request) -> Result<i128> {
        let var = request.var;
        let mut indices = [NO_LETTER; 256];
        for (index, &letter) in (0..).zip(var.alphabet()) {
            indices[usize::from(letter)] = index;
        }
        self.letters.clear();
        let grammar = var.grammar.as_ref();
        let length = match grammar.filter(|_| var.alphabet().contains(&b' ')) {
            Some(grammar) => self.line(request, grammar, &indices)?,
            None => self.token(request, &indices)?,
        };
        if let Some(at) = grammar.and_then(|grammar| grammar.first_fault(&self.letters)) {
            let letter = (self.letters.get(at)).map(|&index| var.alphabet()[usize::from(index)]);
            return Err(self.stray_letter(request, at as u64, letter.as_slice()));
        }
        if !request.span().contains(length.into()) {
            let message = format!("expected {}, found {length}", expected(request, None));
            return Err(self.scanner.error(message));
        }
        if let Some(record) = &mut self.record {
            let letters = self.letters.iter().map(|&letter| letter.into());
            record.push(Entry::Many(request.slot, letters.collect()));
        }
        self.report(request.slot, length.into(), request.span());
        Ok(length.into())
    }

    fn token(&mut self, request: &Request, indices: &[u8; 256]) -> Result<u64> {
        let optional = request.span().contains(0);
        match self.scanner.find_token(optional)? {
            true => self.echo.iter_mut().for_each(Writer::begin_token),
            false if optional => {}
            false => return Err(self.scanner.unexpected(&expected(request, None))),
        }
        let index_of = |letter: &u8| indices[usize::from(*letter)];
        let mut length = 0;
        loop {
            let piece = self.scanner.piece()?;
            if piece.is_empty() {
                return Ok(length);
            }
            if let Some(at) = piece.iter().position(|it| index_of(it) == NO_LETTER) {
                let rest = piece[at..].to_vec();
                return Err(self.stray_letter(request, length + at as u64, &rest));
            }
            length += piece.len() as u64;
            if let Some(echo) = &mut self.echo {
                echo.push(piece)?;
            }
            if self.record.is_some() || request.var.role.stepwise {
                self.letters.extend(piece.iter().map(index_of));
            }
        }
    }

    fn line(&mut self, request: &Request, grammar: &Grammar, indices: &[u8; 256]) -> Result<u64> {
        let span = request.span();
        let most = (span.hi.max(0) as usize).saturating_add(MOST_STRAY);
        let mut text = self.scanner.rest_of_line(span.contains(0), most)?;
        let letters = |text: &[u8]| Vec::from_iter(text.iter().map(|&at| indices[usize::from(at)]));
        let fits = |text: &[u8]| {
            span.contains(text.len() as i128) && grammar.first_fault(&letters(text)).is_none()
        };
        if !fits(&text) {
            let words = (text.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
            let respaced = Vec::from_iter(words).join(&b' ');
            let tidied = [text.trim_ascii_end().to_vec(), respaced];
            if let Some(tidy) = tidied.into_iter().find(|tidy| fits(tidy)) {
                text = tidy;
                self.scanner.stray_space = true;
            }
        }
        self.letters = letters(&text);
        if let Some(at) = self.letters.iter().position(|&index| index == NO_LETTER) {
            return Err(self.stray_letter(request, at as u64, &text[at..]));
        }
        if let Some(echo) = &mut self.echo {
            echo.spelt(request.var, &self.letters)?;
        }
        Ok(text.len() as u64)
    }

    /// `rest` starts with the letter at `index`, and is empty if the word ended too soon.
    fn stray_letter(&mut self, request: &Request, index: u64, rest: &[u8]) -> Error {
        let found = match String::from_utf8_lossy(rest).chars().next() {
            Some(letter) => quoted(letter.to_string().as_bytes()),
            None => "the end of it".to_owned(),
        };
        let name = &request.var.name;
        let expected = match &request.var.grammar {
            Some(Grammar::Pattern(it)) => format!("`{name}` to match {}", printable_line(&it.text)),
            Some(Grammar::Balanced) => format!("the brackets of `{name}` to balance"),
            None => describe_letters(request.var.alphabet()),
        };
        self.scanner.place.1 += index;
        self.scanner
            .error(format!("expected {expected}, found {found}"))
    }
}
