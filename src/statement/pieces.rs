//! A sentence as what its words and formulas mean, in whatever language it was.

use std::collections::HashSet;

use super::chains::{Chain, chains};
use super::formula::{List, Parser};
use super::term::{Name, Term};
use super::tokens::{Gap, Kind, RELATIONS, Token, tokens};
use super::vocabulary::{self, Meaning, Meaning::*, Sense};
use Piece::{Adjective, Bound, Count, Property, Prose, Range, Sign, Word};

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

    fn term(&self) -> Option<Term> {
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

pub fn pieces(tokens: &[Token], long_names: &HashSet<String>) -> Vec<Piece> {
    let mut parser = Parser::new(tokens, Some(long_names));
    let mut pieces = Vec::new();
    while let Some(piece) = next(&mut parser, pieces.is_empty(), long_names) {
        pieces.push(piece);
    }
    let passes = [ordinals, relations, counts, bounds, markers];
    passes.into_iter().fold(pieces, |pieces, pass| {
        let mut rest = &pieces[..];
        let mut joined = Vec::new();
        while let Some(first) = rest.first() {
            let (new, taken) = pass(rest).unwrap_or_else(|| (vec![first.clone()], 1));
            joined.extend(new);
            rest = &rest[taken..];
        }
        joined
    })
}

fn next(parser: &mut Parser, is_first: bool, long_names: &HashSet<String>) -> Option<Piece> {
    let token = parser.rest.first()?;
    let is_name = parser.sees_name();
    let phrase = vocabulary::phrase(parser.rest).filter(|it| !is_name || it.1 > 1);
    if let Some((sense, length)) = phrase {
        parser.rest = &parser.rest[length..];
        return Some(match sense {
            Sense::Word(meaning) => Word(*meaning),
            Sense::Entry("numbers", key) => Count(Term::parsed(key)),
            Sense::Entry("letters", key) => Piece::Letters(key),
            Sense::Entry("properties", key) => Property(key),
            // Until `bounds` has found its right side.
            Sense::Entry("relations", key) => Bound(key.chars().next()?, Term::Number(0)),
            Sense::Entry(_, it) => Adjective(it.chars().next()?, Term::parsed(&it[it.len() - 1..])),
        });
    }
    let is_key = token.kind == Kind::Number && token.text.len() == 1;
    let goes_on = |it: &Token| it.is(RELATIONS) || it.kind == Kind::Spelled;
    let is_whole = |it: &Parser| !it.rest.first().is_some_and(goes_on);
    let numbered =
        |it: &mut Parser| query(it).filter(|found| is_whole(it) && (is_first || found.len() > 1));
    if let Some(names) = is_key.then(|| parser.attempt(numbered)).flatten() {
        return Some(Piece::Query(token.text.clone(), names));
    }
    Some(match (parser.list(), token.kind) {
        (Some(list), _) if parser.eat("%").is_some() => {
            Word([Subtask, AllTests][usize::from(list.terms.last() == Some(&Term::Number(100)))])
        }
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
    let first = { parser }.name().filter(|_| !is_mixed);
    match (first, query(&mut parser).filter(|_| parser.rest.is_empty())) {
        (Some(first), Some(rest)) => listed([vec![first], rest].concat()),
        (None, Some(names)) => Piece::Query(tokens[0].text.clone(), names),
        _ => Piece::Quoted(text.to_owned()),
    }
}

/// What takes the place of the first so many pieces.
type Joined = Option<(Vec<Piece>, usize)>;

/// "The i-th line" is just a line; but lines from one number to another are counted.
fn ordinals(rest: &[Piece]) -> Joined {
    let span = |first: Term, last: Term| Count(last.apply('-', first.plus(-1)));
    let place = |it: &Piece| Some(vec![Word(it.term()?.number().map_or(Filler, |_| Then))]);
    Some(match rest {
        [Word(BeforeOrdinal), first, Word(To), last, ..] => {
            (vec![span(first.term()?, last.term()?)], 4)
        }
        [lead @ Word(Line | BeforeOrdinal), Piece::List(it), ..] if it.has_dots => {
            let count = span(it.terms.first()?.clone(), it.terms.get(1)?.clone());
            let noun = (*lead == Word(Line)).then_some(Word(Line));
            ([count].into_iter().chain(noun).collect(), 2)
        }
        [Word(BeforeOrdinal), _, Word(Counter), ..] => (vec![Word(Filler)], 3),
        [Word(BeforeOrdinal), it, ..] | [it, Word(AfterOrdinal), ..] => (place(it)?, 2),
        // As in `n (≤ 100)`.
        [names @ Piece::List(_), Sign('('), Sign('≤' | '<'), ..] => (vec![names.clone()], 2),
        _ => return None,
    })
}

fn relations(rest: &[Piece]) -> Joined {
    let first = rest[0].list()?;
    let more = rest[1..].chunks(2).map_while(|link| match link {
        [Sign(sign), Piece::List(list)] if RELATIONS.contains(*sign) => Some((*sign, list.clone())),
        _ => None,
    });
    let links = Vec::from_iter([(' ', first.clone())].into_iter().chain(more));
    let piece = |mut it: Chain| match it.0.len() {
        1 => Piece::List(it.0.remove(0).1),
        _ => Piece::Chain(it),
    };
    let pieces = chains(&links).into_iter().map(piece);
    Some((pieces.collect(), 2 * links.len() - 1))
}

fn counts(rest: &[Piece]) -> Joined {
    let list = rest[0].list()?;
    let (count, others) = list.terms.split_last()?;
    let others = (!others.is_empty()).then(|| Piece::List(List::of(others.to_vec())));
    let is_count = is_counted(&rest[1..]) && !list.has_dots && list.brackets.is_empty();
    let pieces = others.into_iter().chain([Count(count.clone())]);
    is_count.then(|| (pieces.collect(), 1))
}

fn bounds(rest: &[Piece]) -> Joined {
    let limit = rest.get(1).and_then(Piece::term);
    let (piece, taken) = match rest {
        [Word(Between), low, Word(And | To), high, ..] => (Range(low.term()?, high.term()?), 4),
        [Word(Between), Piece::List(it), ..] if it.brackets == "[]" => {
            (Range(it.terms[0].clone(), it.terms[1].clone()), 2)
        }
        [Word(OfLength), ..] if limit.is_some() && rest.get(2) != Some(&Word(To)) => {
            return Some((vec![Word(Length), Bound('=', limit?)], 2));
        }
        [Word(OfLength), ..] => (Word(Length), 1),
        [Bound(sign, _), ..] if limit.is_some() => (Bound(*sign, limit?), 2),
        [Sign(sign), ..] if "≤<≥>".contains(*sign) => (Bound(*sign, limit?), 2),
        [Bound(..), ..] => (Word(Restriction), 1),
        [low, Word(To) | Sign('-'), high, ..] => (Range(low.term()?, high.term()?), 3),
        // As in `1 -100`.
        _ => {
            let high = limit?.number().filter(|&it| it < 0)?;
            (Range(rest[0].term()?, Term::Number(-high)), 2)
        }
    };
    Some((vec![piece], taken))
}

/// `x = -1 or 1 ≤ x ≤ n` is a range from -1, with a hole.
fn markers(rest: &[Piece]) -> Joined {
    let or = rest.iter().take(5).position(|it| *it == Word(Or))?;
    let is_marker = |piece: &Piece| match piece {
        Piece::Chain(chain) => chain.constant() == Some(-1),
        _ => piece.term() == Some(Term::Number(-1)),
    };
    let mut range = match (&rest[0], rest.get(or + 1)?) {
        (range, other) | (other, range) if is_marker(other) => range.clone(),
        _ => return None,
    };
    let (subject, low) = match &mut range {
        Range(low, _) => (None, low),
        Piece::Chain(Chain(it)) if it[1].0 == '≤' => {
            (Some(it[1].1.clone()), it[0].1.terms.first_mut()?)
        }
        _ => return None,
    };
    let least = std::mem::replace(low, Term::Number(-1)).number();
    let least = least.filter(|it| (0..=1).contains(it))?;
    let hole = (least == 1).then_some(Adjective('≠', Term::Number(0)));
    let pieces = [Some(range), subject.map(Piece::List), hole];
    Some((pieces.into_iter().flatten().collect(), or + 2))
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
