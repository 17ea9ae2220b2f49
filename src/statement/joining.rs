//! Joins neighbouring pieces into counts, chains, bounds and ranges, one kind in each pass.

use super::chains::{Chain, Link, chains};
use super::formula::List;
use super::pieces::Piece::{self, Adjective, Bound, Count, Range, Sign, Word};
use super::pieces::is_counted;
use super::term::Term;
use super::tokens::RELATIONS;
use super::vocabulary::Meaning::*;

/// How many pieces after a marker its "or" may come.
const FURTHEST_OR: usize = 4;

pub fn joined(mut pieces: Vec<Piece>) -> Vec<Piece> {
    for pass in [ordinals, relations, counts, bounds, markers] {
        let mut rest = &pieces[..];
        let mut joined = Vec::new();
        while let Some(first) = rest.first() {
            let (new, taken) = pass(rest).unwrap_or_else(|| (vec![first.clone()], 1));
            joined.extend(new);
            rest = &rest[taken..];
        }
        pieces = joined;
    }
    pieces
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

/// Lists with relations between them are chains.
fn relations(rest: &[Piece]) -> Joined {
    let first = rest[0].list()?;
    let more = rest[1..].chunks(2).map_while(|link| match link {
        [Sign(sign), Piece::List(list)] if RELATIONS.contains(*sign) => {
            Some(Link::new(*sign, list.clone()))
        }
        _ => None,
    });
    let links = Vec::from_iter([Link::new(' ', first.clone())].into_iter().chain(more));
    let piece = |mut it: Chain| match it.links.len() {
        1 => Piece::List(it.links.remove(0).list),
        _ => Piece::Chain(it),
    };
    let pieces = chains(&links).into_iter().map(piece);
    Some((pieces.collect(), 2 * links.len() - 1))
}

/// The last term before a noun counts it.
fn counts(rest: &[Piece]) -> Joined {
    let list = rest[0].list()?;
    let (count, others) = list.terms.split_last()?;
    let others = (!others.is_empty()).then(|| Piece::List(List::of(others.to_vec())));
    let is_count = is_counted(&rest[1..]) && !list.has_dots && list.brackets.is_empty();
    let pieces = others.into_iter().chain([Count(count.clone())]);
    is_count.then(|| (pieces.collect(), 1))
}

/// "Between 1 and n", "of length n", "at most 100".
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
    let or = (0..=FURTHEST_OR).find(|&at| rest.get(at) == Some(&Word(Or)))?;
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
        Piece::Chain(Chain { links }) if links[1].sign == '≤' => (
            Some(links[1].list.clone()),
            links[0].list.terms.first_mut()?,
        ),
        _ => return None,
    };
    let least = std::mem::replace(low, Term::Number(-1)).number();
    let least = least.filter(|it| (0..=1).contains(it))?;
    let hole = (least == 1).then_some(Adjective('≠', Term::Number(0)));
    let pieces = [Some(range), subject.map(Piece::List), hole];
    Some((pieces.into_iter().flatten().collect(), or + 2))
}
