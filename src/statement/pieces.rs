//! A sentence as what its words and formulas mean, in whatever language it was.

use std::collections::HashSet;

use super::chains::{Chain, chains};
use super::formula::{List, Parser};
use super::term::{Name, Op, Term};
use super::tokens::{Gap, Kind, RELATIONS, Token, tokens};
use super::vocabulary::{self, Meaning, Property, Sense};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(Meaning),
    Property(Property),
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

impl Piece {
    pub fn noun(&self) -> Option<Meaning> {
        use Meaning::{Cases, Integer, Letter, Line, Queries, Real, Text};
        match *self {
            Self::Word(noun @ (Line | Cases | Queries | Integer | Real | Text | Letter)) => {
                Some(noun)
            }
            Self::Letters(_) => Some(Letter),
            _ => None,
        }
    }

    fn is_adjective(&self) -> bool {
        use Meaning::{Even, NonEmpty, NonNegative, NonZero, Odd, Positive, Spacing, Then};
        matches!(
            self,
            Self::Property(_)
                | Self::Word(
                    Spacing | Then | Positive | NonNegative | NonZero | NonEmpty | Odd | Even
                )
        )
    }

    fn lone_term(&self) -> Option<Term> {
        match self {
            Self::List(list) if list.terms.len() == 1 && !list.has_dots => {
                Some(list.terms[0].clone())
            }
            Self::Count(term) => Some(term.clone()),
            _ => None,
        }
    }
}

/// The last of the nouns that the pieces begin with, past adjectives: "strings" in "binary strings".
pub fn noun_ahead(pieces: &[Piece]) -> Option<(usize, Meaning)> {
    let mut unknown = 0;
    let is_passed = |piece: &&Piece| {
        unknown += usize::from(**piece == Piece::Prose);
        piece.is_adjective() || **piece == Piece::Prose && unknown == 1
    };
    let first = pieces.iter().take_while(is_passed).count();
    let nouns = pieces[first..].iter().map_while(Piece::noun);
    (first..).zip(nouns).last()
}

/// Whether a number before these pieces counts something.
pub fn is_counted(pieces: &[Piece]) -> bool {
    pieces.first() == Some(&Piece::Word(Meaning::Counter)) || noun_ahead(pieces).is_some()
}

pub fn pieces(tokens: &[Token], long_names: &HashSet<String>) -> Vec<Piece> {
    let (mut parser, mut pieces) = (Parser::new(tokens, Some(long_names)), Vec::new());
    while let Some(token) = parser.peek() {
        let is_name = parser.sees_name();
        let phrase =
            vocabulary::phrase(parser.rest()).filter(|(_, length)| !is_name || *length > 1);
        let piece = if let Some((sense, length)) = phrase {
            parser.at += length;
            match sense {
                Sense::Word(meaning) => Piece::Word(*meaning),
                Sense::Property(property) => Piece::Property(*property),
                Sense::Number(number) => Piece::Count(Term::Number(*number)),
                Sense::Letters(letters) => Piece::Letters(letters),
            }
        } else if let Some(query) = parser.attempt(numbered_query) {
            query
        } else if let Some(list) = parser.list() {
            match parser.eat("%") {
                Some(_) if list.terms.last() == Some(&Term::Number(100)) => {
                    Piece::Word(Meaning::AllTests)
                }
                Some(_) => Piece::Word(Meaning::Subtask),
                None => Piece::List(list),
            }
        } else {
            parser.at += 1;
            match token.kind {
                Kind::Quoted => quoted(&token.text, long_names),
                Kind::Sign => Piece::Sign(token.text.chars().next().unwrap_or(' ')),
                _ => Piece::Prose,
            }
        };
        pieces.push(piece);
    }
    with_bounds(&with_counts(with_chains(&without_ordinals(&pieces))))
}

/// A digit, and then names with only spaces between them.
fn numbered_query(parser: &mut Parser) -> Option<Piece> {
    let key = parser
        .peek()
        .filter(|it| it.kind == Kind::Number && it.text.len() == 1)?;
    let is_first = parser.at == 0;
    parser.at += 1;
    let names = spaced_names(parser);
    let is_term = parser
        .peek()
        .is_some_and(|it| it.is(RELATIONS) || it.is_spelled() || it.is("+×"));
    (!names.is_empty() && !is_term && (is_first || names.len() > 1))
        .then(|| Piece::Query(key.text.clone(), names))
}

fn spaced_names(parser: &mut Parser) -> Vec<Name> {
    let next = || {
        parser
            .peek()
            .filter(|it| it.gap > Gap::None)
            .and_then(|_| parser.name())
    };
    std::iter::from_fn(next).collect()
}

/// `add x` is a query, `u v` are names, and `abc` is only itself.
fn quoted(text: &str, long_names: &HashSet<String>) -> Piece {
    let tokens = tokens(&text.replace('$', ""));
    let mut parser = Parser::new(&tokens, Some(long_names));
    let key = text.split(' ').next().unwrap_or_default().replace('$', "");
    let is_name = parser.sees_name()
        && (key.starts_with(char::is_lowercase) || !text.contains(char::is_lowercase));
    if !is_name {
        parser.at = tokens
            .iter()
            .take_while(|it| it.source.start < key.len())
            .count();
    }
    let names = spaced_names(&mut parser);
    match (parser.peek(), names.len(), is_name) {
        (None, 2.., true) => Piece::List(List::of(names.into_iter().map(Term::Name).collect())),
        (None, 1.., false) => Piece::Query(key, names),
        _ => Piece::Quoted(text.to_owned()),
    }
}

/// "The i-th line" is just a line; but lines from one number to another are counted.
fn without_ordinals(mut rest: &[Piece]) -> Vec<Piece> {
    use Meaning::{AfterOrdinal, BeforeOrdinal, Counter, Filler, Line, Then, To};
    use Piece::{Count, List, Word};
    let span = |first: &Term, last: &Term| Count(last.clone().apply(Op::Subtract, first.plus(-1)));
    let mut pieces = Vec::new();
    loop {
        let (piece, length) = match rest {
            [] => return pieces,
            [Word(BeforeOrdinal), first, Word(To), last, ..]
            | [
                Word(BeforeOrdinal),
                first,
                Word(Line),
                Word(To),
                Word(BeforeOrdinal),
                last,
                ..,
            ] if first.lone_term().is_some() && last.lone_term().is_some() => {
                let ends = first.lone_term().zip(last.lone_term());
                (
                    ends.map_or(Piece::Prose, |it| span(&it.0, &it.1)),
                    if rest[2] == Word(To) { 4 } else { 6 },
                )
            }
            [Word(Line), List(lines), ..]
                if lines.has_dots
                    && lines.terms.len() == 2
                    && lines.terms[0].number().is_some() =>
            {
                pieces.push(span(&lines.terms[0], &lines.terms[1]));
                (Word(Line), 2)
            }
            [Word(BeforeOrdinal), List(_) | Count(_), Word(Counter), ..] => (Word(Filler), 3),
            [Word(BeforeOrdinal), place @ (List(_) | Count(_)), ..]
            | [place @ List(_), Word(AfterOrdinal), ..] => {
                let is_fixed = place.lone_term().is_some_and(|it| it.number().is_some());
                (Word(if is_fixed { Then } else { Filler }), 2)
            }
            // As in `n (≤ 100)`.
            [
                names @ List(_),
                Piece::Sign('('),
                Piece::Sign('≤' | '<'),
                ..,
            ] => (names.clone(), 2),
            [piece, ..] => (piece.clone(), 1),
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
}

fn with_chains(mut rest: &[Piece]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some((first, after)) = rest.split_first() {
        rest = after;
        let Piece::List(list) = first else {
            pieces.push(first.clone());
            continue;
        };
        let mut links = Vec::new();
        while let [Piece::Sign(sign), Piece::List(list), after @ ..] = rest
            && RELATIONS.contains(*sign)
        {
            links.push((*sign, list.clone()));
            rest = after;
        }
        let (before, chains, after) = chains(list.clone(), links);
        pieces.extend(before.map(Piece::List));
        pieces.extend(chains.into_iter().map(Piece::Chain));
        pieces.extend(after.map(Piece::List));
    }
    pieces
}

fn with_counts(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut counted = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let after = &pieces[at + 1..];
        match piece {
            Piece::List(list)
                if is_counted(after) && !list.has_dots && list.brackets.is_empty() =>
            {
                let mut list = list.clone();
                let count = list.terms.pop().map(Piece::Count);
                counted.extend((!list.terms.is_empty()).then_some(Piece::List(list)));
                counted.extend(count);
            }
            _ => counted.push(piece.clone()),
        }
    }
    counted
}

fn with_bounds(mut rest: &[Piece]) -> Vec<Piece> {
    use Meaning::{
        Above, And, AtLeast, AtMost, Below, Between, Exactly, Length, Multiple, OfLength, To,
    };
    let mut pieces = Vec::new();
    while let Some(first) = rest.first() {
        let term = |at: usize| rest.get(at).and_then(Piece::lone_term);
        let is = |at: usize, meaning| rest.get(at) == Some(&Piece::Word(meaning));
        let is_dash = |at: usize| rest.get(at) == Some(&Piece::Sign('-'));
        let sign = match first {
            Piece::Word(AtMost) => Some('≤'),
            Piece::Word(AtLeast) => Some('≥'),
            Piece::Word(Below) => Some('<'),
            Piece::Word(Above) => Some('>'),
            Piece::Word(Exactly | OfLength) => Some('='),
            Piece::Word(Multiple) => Some('|'),
            Piece::Sign(sign @ ('≤' | '<' | '≥' | '>')) => Some(*sign),
            _ => None,
        };
        pieces.extend(is(0, OfLength).then_some(Piece::Word(Length)));
        let is_between = is(0, Between);
        let (piece, length) = match (term(0), term(1), term(2), term(3), rest.get(1)) {
            (_, Some(low), _, Some(high), _) if is_between && (is(2, And) || is(2, To)) => {
                (Piece::Range(low, high), 4)
            }
            (.., Some(Piece::List(ends)))
                if is_between && ends.terms.len() == 2 && ends.brackets == "[]" =>
            {
                (
                    Piece::Range(ends.terms[0].clone(), ends.terms[1].clone()),
                    2,
                )
            }
            (Some(low), _, Some(high), ..) if is(1, To) || is_dash(1) => {
                (Piece::Range(low, high), 3)
            }
            (Some(Term::Number(low)), Some(Term::Number(high @ ..0)), ..) => {
                (Piece::Range(Term::Number(low), Term::Number(-high)), 2)
            }
            (_, Some(limit), ..) if sign.is_some() && !is(2, To) => {
                (Piece::Bound(sign.unwrap_or('='), limit), 2)
            }
            _ => (first.clone(), 1),
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
    pieces
}
