//! Reads a word. One that may hold spaces is the rest of its line, taken as it stands if that
//! matches its pattern, and otherwise with its white space put right.

use super::reader::Reader;
use crate::error::{Error, Result};
use crate::spec::record::Entry;
use crate::spec::spelling::{describe, describe_letters, quoted};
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
        let mut indices = [NO_LETTER; 256];
        for (index, &letter) in (0..).zip(request.var.alphabet()) {
            indices[usize::from(letter)] = index;
        }
        self.letters.clear();
        let length = match &request.var.grammar {
            Some(grammar) if request.var.alphabet().contains(&b' ') => {
                self.line(request, grammar, &indices)?
            }
            _ => self.token(request, &indices)?,
        };
        if let Some(at) = request
            .var
            .grammar
            .as_ref()
            .and_then(|grammar| grammar.first_fault(&self.letters))
        {
            let letter = self
                .letters
                .get(at)
                .map(|&index| request.var.alphabet()[usize::from(index)]);
            return Err(self.stray_letter(request, at as u64, letter.as_slice()));
        }
        if !request.span().contains(length.into()) {
            return Err(self
                .scanner
                .error(format!("expected {}, found {length}", expected(request))));
        }
        if let Some(record) = &mut self.record {
            let letters = self.letters.iter().map(|&letter| letter.into());
            record.push(Entry::Many(request.slot, letters.collect()));
        }
        self.show(request.slot, length.into(), request.span());
        Ok(length.into())
    }

    fn token(&mut self, request: &Request, indices: &[u8; 256]) -> Result<u64> {
        let optional = request.span().contains(0);
        match self.scanner.find_token(optional)? {
            true => self.echo.iter_mut().for_each(Writer::begin_token),
            false if optional => {}
            false => return Err(self.scanner.missing(&expected(request))),
        }
        let index_of = |letter: &u8| indices[usize::from(*letter)];
        let mut length = 0;
        loop {
            let piece = self.scanner.piece()?;
            if piece.is_empty() {
                return Ok(length);
            }
            if let Some(at) = piece
                .iter()
                .position(|letter| index_of(letter) == NO_LETTER)
            {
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
        let most = (request.span().hi.max(0) as usize).saturating_add(MOST_STRAY);
        let mut text = self
            .scanner
            .rest_of_line(request.span().contains(0), most)?;
        let letters = |text: &[u8]| Vec::from_iter(text.iter().map(|&at| indices[usize::from(at)]));
        let fits = |text: &[u8]| {
            request.span().contains(text.len() as i128)
                && grammar.first_fault(&letters(text)).is_none()
        };
        if !fits(&text) {
            let words = text
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty());
            let tidied = [
                text.trim_ascii_end(),
                &words.collect::<Vec<_>>().join(&b' '),
            ]
            .map(Vec::from);
            if let Some(tidy) = tidied.into_iter().find(|tidy| fits(tidy)) {
                (text, self.scanner.stray_space) = (tidy, true);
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
            Some(Grammar::Pattern(pattern)) => {
                format!("`{name}` to match {}", printable_line(&pattern.text))
            }
            Some(Grammar::Balanced) => format!("the brackets of `{name}` to balance"),
            None => describe_letters(request.var.alphabet()),
        };
        self.scanner.place.1 += index;
        self.scanner
            .error(format!("expected {expected}, found {found}"))
    }
}

fn expected(request: &Request) -> String {
    format!(
        "{} for `{}`",
        describe(request.var, &request.domain),
        request.var.name
    )
}
