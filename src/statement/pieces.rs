//! A sentence as what its words and formulas mean, in whatever language it was.

use std::collections::HashSet;

use super::chains::Chain;
use super::formula::{List, Parser};
use super::term::{Name, Term};
use super::tokens::{Gap, Kind, RELATIONS, Token, tokens};
use super::vocabulary::{self, Meaning, Meaning::*, Sense};
use Piece::{Adjective, Bound, Count, Property, Prose, Sign, Word};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(Meaning),
    Property(&'static str),
    /// Such as "positive": a relation and its right side.
    Adjective(char, Term),
    /// Letters and ranges of them, with spaces between.
    Letters(&'static str),
    Quoted(String),
    List(List),
    Chain(Chain),
    /// So many of what the next noun names; or a number in words.
    Count(Term),
    /// A relation in words, and its right side: "at most 100".
    Bound(char, Term),
    /// "From 1 to n", which may say how things are numbered and bound nothing.
    Range(Term, Term),
    /// The form of a query: `1 l r`.
    Query(String, Vec<Name>),
    Sign(char),
    /// A word that means nothing to us.
    Prose,
}

/// A sentence about the input first announces values, and then explains them: "the next line holds
/// k, the length of s". Names and nouns in the explanation announce nothing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Zone {
    Opening,
    Announcing,
    Explaining,
    /// After "it is guaranteed".
    Promising,
}

impl Piece {
    pub fn noun(&self) -> Option<Meaning> {
        match *self {
            Word(noun) if noun <= Letter => Some(noun),
            Self::Letters(_) => Some(Letter),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&List> {
        let Self::List(list) = self else { return None };
        Some(list)
    }

    pub fn term(&self) -> Option<Term> {
        match self {
            Self::List(it) if it.terms.len() == 1 && !it.has_dots => it.terms.first().cloned(),
            Count(term) => Some(term.clone()),
            _ => None,
        }
    }
}

/// The last of the nouns that the pieces begin with, past adjectives: "strings" in "binary strings".
pub fn noun_ahead(pieces: &[Piece]) -> Option<Meaning> {
    let mut unknown = 0;
    let is_adjective = |piece: &&Piece| {
        unknown += usize::from(**piece == Prose);
        let is_known = matches!(piece, Property(_) | Adjective(..) | Word(Spacing | Then));
        is_known || **piece == Prose && unknown < 2
    };
    let first = pieces.iter().take_while(is_adjective).count();
    pieces[first..].iter().map_while(Piece::noun).last()
}

/// Whether a number before these pieces counts something.
pub fn is_counted(pieces: &[Piece]) -> bool {
    pieces.first() == Some(&Word(Counter)) || noun_ahead(pieces).is_some()
}

/// One for each word, phrase or formula. `joining` makes larger ones of them.
pub fn pieces(tokens: &[Token], long_names: &HashSet<String>) -> Vec<Piece> {
    let mut parser = Parser::new(tokens, Some(long_names));
    let mut pieces = Vec::new();
    while let Some(piece) = next(&mut parser, pieces.is_empty(), long_names) {
        pieces.push(piece);
    }
    pieces
}

fn next(parser: &mut Parser, is_first: bool, long_names: &HashSet<String>) -> Option<Piece> {
    let token = parser.rest.first()?;
    let is_name = parser.sees_name();
    let phrase = vocabulary::phrase(parser.rest).filter(|&(_, length)| !is_name || length > 1);
    if let Some((sense, length)) = phrase {
        parser.rest = &parser.rest[length..];
        return Some(match sense {
            Sense::Word(meaning) => Word(*meaning),
            Sense::Number(key) => Count(Term::parsed(key)),
            Sense::Letters(key) => Piece::Letters(key),
            Sense::Property(key) => Property(key),
            // Until `joining` has found its right side.
            Sense::Relation(key) => Bound(key.chars().next()?, Term::Number(0)),
            Sense::Adjective(key) => {
                let mut rest = key.chars();
                Adjective(rest.next()?, Term::parsed(rest.as_str()))
            }
        });
    }
    // As the 1 of the query `1 l r` is.
    let is_key = token.kind == Kind::Number && token.text.len() == 1;
    let goes_on = |it: &Token| it.is(RELATIONS) || it.kind == Kind::Spelled;
    let is_whole = |it: &Parser| !it.rest.first().is_some_and(goes_on);
    let numbered =
        |it: &mut Parser| query(it).filter(|found| is_whole(it) && (is_first || found.len() > 1));
    if let Some(names) = is_key.then(|| parser.attempt(numbered)).flatten() {
        return Some(Piece::Query(token.text.clone(), names));
    }
    Some(match (parser.list(), token.kind) {
        // As in "for 30% of the tests".
        (Some(list), _) if parser.eat("%").is_some() => match list.terms.last() {
            Some(Term::Number(100)) => Word(AllTests),
            _ => Word(Subtask),
        },
        (Some(list), _) => Piece::List(list),
        (None, Kind::Quoted) => quoted(&parser.take()?.text, long_names),
        (None, Kind::Sign) => Sign(parser.take()?.text.chars().next()?),
        (None, _) => parser.take().map(|_| Prose)?,
    })
}

/// The names after a key, with only spaces between them.
fn query(parser: &mut Parser) -> Option<Vec<Name>> {
    parser.take()?;
    let next = || (parser.rest.first()?.gap > Gap::None).then(|| parser.name())?;
    Some(Vec::from_iter(std::iter::from_fn(next))).filter(|it| !it.is_empty())
}

/// `add x` is a query, `u v` are names, and `abc` is only itself.
fn quoted(text: &str, long_names: &HashSet<String>) -> Piece {
    let tokens = tokens(text);
    let mut parser = Parser::new(&tokens, Some(long_names));
    let listed = |it: Vec<Name>| Piece::List(List::of(it.into_iter().map(Term::Name).collect()));
    let is_mixed = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let first = parser.clone().name().filter(|_| !is_mixed);
    match (first, query(&mut parser).filter(|_| parser.rest.is_empty())) {
        (Some(first), Some(rest)) => listed([vec![first], rest].concat()),
        (None, Some(names)) => Piece::Query(tokens[0].text.clone(), names),
        _ => Piece::Quoted(text.to_owned()),
    }
}

/// The zone of each piece.
pub fn zones(pieces: &[Piece]) -> Vec<Zone> {
    use Zone::{Announcing, Explaining, Opening, Promising};
    let announces = |it: &Piece| matches!(it, Count(_) | Word(Line));
    let next = |zone: &mut Zone, at: usize| {
        *zone = match (&pieces[at..], *zone) {
            ([Word(Promise), ..], _) | ([Word(Sum), ..], Opening) => Promising,
            ([Word(Condition), Piece::Chain(it), ..], Explaining) if !it.is_order() => Opening,
            ([Word(Then), rest @ ..], _) if rest.iter().take(3).any(announces) => Announcing,
            ([Word(Explains | Maybe) | Sign('—' | '-'), ..], Opening | Announcing) => Explaining,
            ([Word(Line | Contains), ..], Opening) => Announcing,
            // "The next n lines describe the tree, each line two integers."
            ([Word(Line), Count(_), ..], Explaining) => Announcing,
            ([Count(_), rest @ ..], Opening) if is_counted(rest) => Announcing,
            (_, same) => same,
        };
        Some(*zone)
    };
    (0..pieces.len()).scan(Opening, next).collect()
}
